// A study's closing questions.
import { h, range } from "../core/dom.js";
import { localized, t } from "../core/language.js";
import { form } from "./frame.js";

const LONGEST_ANSWER = 2000;
const draft = new Map(); // outlives a change of language

export function questionnaire(questions, send, buttons) {
  const submit = (fields) => send(Object.fromEntries(
    questions
      .filter(({ id }) => fields.get(id))
      .map(({ id, type }) => [id, type === "text" ? fields.get(id).replaceAll("\r\n", "\n") : Number(fields.get(id))])));
  const element = form(submit, questions.map(field), buttons);
  element.oninput = ({ target }) => draft.set(target.name, target.value);
  return element;
}

function field(question) {
  const { id, type, required, text } = question;
  const legend = h("legend", {}, localized(text), !required && h("small", {}, ` ${t("optional")}`));
  const radio = (value, label) => h("label", { class: "check" },
    h("input", { type: "radio", name: id, value, required, checked: draft.get(id) === String(value) }), label);
  const inputs = {
    text: () => h("textarea", { name: id, required, rows: 3, maxlength: LONGEST_ANSWER, "aria-label": localized(text) }, draft.get(id)),
    choice: () => question.options.map((option, index) => radio(index + 1, localized(option))),
    scale: () => [
      h("div", { class: "scale" }, range(question.points).map((index) => radio(index + 1, index + 1))),
      h("div", { class: "anchors" }, [question.low, question.high].map((end) => h("small", {}, end && localized(end)))),
    ],
  };
  return h("fieldset", {}, legend, inputs[type]());
}
