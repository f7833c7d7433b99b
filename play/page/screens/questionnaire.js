// A study's closing questions. The browser keeps what is typed until it is sent.
import { recall, redraw, remember } from "../core/browser.js";
import { fill, h, range } from "../core/dom.js";
import { localized } from "../core/language.js";
import { action, buttons, submit } from "./door.js";
import { form } from "./frame.js";
import { say } from "./study_words.js";

const LONGEST_ANSWER = 2000;
const VISIBLE = /[^\p{Z}\p{C}]/u;

export function questionnaire(questions, draftName, send) {
  const draft = () => new Map(recall(draftName, []));
  const ending = h("div", {}, buttons(submit("send", say("send"))));
  const sendAll = async (fields) => {
    try {
      await send(Object.fromEntries(questions
        .filter(({ id }) => fields.get(id))
        .map(({ id, type }) => [id, type === "text" ? fields.get(id).replaceAll("\r\n", "\n") : Number(fields.get(id))])));
      redraw();
    } catch (error) {
      if (error.code !== "answered") throw error;
      fill(ending,
        h("p", { id: "answered", class: "problem", role: "alert" }, say("answered")),
        buttons(action("continue", say("continue"), redraw)));
    }
    remember(draftName, null);
  };
  const element = form(sendAll, questions.map((question) => field(question, draft().get(question.id))), ending);
  const refuseBlanks = () => {
    for (const box of element.querySelectorAll("textarea[required]")) box.setCustomValidity(VISIBLE.test(box.value) ? "" : say("blank"));
  };
  element.oninput = ({ target }) => {
    remember(draftName, [...draft().set(target.name, target.value)]);
    refuseBlanks();
  };
  refuseBlanks();
  return element;
}

function field(question, given) {
  const { id, type, required, text } = question;
  const legend = h("legend", {}, localized(text), !required && h("small", {}, ` ${say("optional")}`));
  const radio = (value, label) => h("label", { class: "check" },
    h("input", { type: "radio", name: id, value, required, checked: given === String(value) }), label);
  const options = () => question.options.map((option, index) => radio(index + 1, localized(option)));
  const inputs = {
    text: () => h("textarea", { name: id, required, rows: 3, maxlength: LONGEST_ANSWER, "aria-label": localized(text) }, given),
    choice: options,
    agent: options,
    scale: () => [
      h("div", { class: "scale" }, range(question.points).map((index) => radio(index + 1, index + 1))),
      h("div", { class: "anchors" }, [question.low, question.high].map((end) => h("small", {}, end && localized(end)))),
    ],
  };
  return h("fieldset", {}, legend, inputs[type]());
}
