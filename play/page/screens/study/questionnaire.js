// A study's closing questions. The browser keeps what is typed until it is sent.
import { redraw } from "../../core/browser.js";
import { fill, h, range } from "../../core/dom.js";
import { localized, t } from "../../core/language.js";
import { recall, remember } from "../../core/storage.js";
import { actionButton, buttonRow, form, primaryButton, problem } from "../controls.js";

const LONGEST_ANSWER = 2000;
const VISIBLE_CHARACTER = /[^\p{Z}\p{C}]/u;

/**
 * @param {object[]} questions As the server sends them.
 * @param {string} draftKey Where the browser keeps the answers so far.
 * @param {(answers: Object<string, string | number>) => Promise} send Sends them, by question id.
 * @returns {HTMLFormElement}
 */
export function questionnaire(questions, draftKey, send) {
  const draft = new Map(recall(draftKey, []));
  const ending = h("div", {}, buttonRow(primaryButton("send", t("send"))));

  async function sendAnswers(fields) {
    try {
      await send(answersIn(fields, questions));
      redraw();
    } catch (error) {
      if (error.code !== "answered") throw error;
      const continueButton = actionButton("continue", t("continue"), redraw);
      fill(ending, problem("answered", t("answered")), buttonRow(continueButton));
    }
    remember(draftKey, null);
  }

  function saveDraft({ target }) {
    draft.set(target.name, target.value);
    remember(draftKey, [...draft]);
  }

  const fieldsets = questions.map((question) => fieldset(question, draft.get(question.id)));
  const element = form(sendAnswers, fieldsets, ending);
  element.oninput = saveDraft;
  return element;
}

function answersIn(fields, questions) {
  const answers = {};
  for (const { id, type } of questions) {
    const value = fields.get(id);
    if (!value) continue;
    answers[id] = type === "text" ? value.replaceAll("\r\n", "\n") : Number(value);
  }
  return answers;
}

function fieldset(question, draftValue) {
  const optionalMark = !question.required && h("small", {}, ` ${t("optional")}`);
  const legend = h("legend", {}, localized(question.text), optionalMark);
  const inputs = { text: textBox, scale, choice: options, agent: options }[question.type];
  return h("fieldset", {}, legend, inputs(question, draftValue));
}

/** It has no `maxlength`, because that would cut off a pasted text without a word. */
function textBox({ id, required, text }, draftValue) {
  const attributes = { name: id, required, rows: 3, "aria-label": localized(text) };
  const box = h("textarea", attributes, draftValue);
  const validate = () => box.setCustomValidity(faultOf(box.value, required));
  box.addEventListener("input", validate);
  validate();
  return box;
}

function faultOf(answer, isRequired) {
  const count = [...answer].length;
  if (count > LONGEST_ANSWER) return t("too long", { count, limit: LONGEST_ANSWER });
  return isRequired && !VISIBLE_CHARACTER.test(answer) ? t("blank") : "";
}

function options(question, draftValue) {
  return question.options.map((option, index) =>
    radio(question, index + 1, localized(option), draftValue),
  );
}

function scale(question, draftValue) {
  const points = range(question.points).map((index) =>
    radio(question, index + 1, index + 1, draftValue),
  );
  const ends = [question.low, question.high].map((end) => h("small", {}, end && localized(end)));
  return [h("div", { class: "scale" }, points), h("div", { class: "anchors" }, ends)];
}

function radio({ id, required }, value, label, draftValue) {
  const checked = draftValue === String(value);
  const input = h("input", { type: "radio", name: id, value, required, checked });
  return h("label", { class: "check" }, input, label);
}
