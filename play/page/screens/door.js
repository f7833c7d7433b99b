// The way into a study. Whatever would keep someone out is said before they are asked to consent.
import { request } from "../core/api.js";
import { fragment, redraw } from "../core/browser.js";
import { h, paragraphs } from "../core/dom.js";
import { language, localized } from "../core/language.js";
import { form } from "./frame.js";
import { say } from "./study_words.js";

const REFUSALS = ["bad_id", "wrong_id", "enrolled", "closed", "bad_return"];

export class Door {
  /** `sheet(...content)` shows a page of the study. */
  constructor(study, enrolment, sheet, signal) {
    Object.assign(this, { study, enrolment, sheet, signal });
  }

  async open() {
    const { study, enrolment } = this;
    if (fragment().has("return")) return this.readmission(fragment().get("return"));
    if (!enrolment.id && enrolment.latest) return this.whoIsIt();
    const pass = await this.ask("visits", { id: enrolment.id });
    if (!pass) return;
    if (pass.token) return this.enter(pass);
    if (!enrolment.id && study.ask_for_id) return this.show(h("p", {}, say("no id")), this.idForm());
    if (enrolment.visit.declined) return this.declined();
    this.consent();
  }

  /** The server's answer; for a refusal, nothing but its page. */
  async ask(path, body) {
    try {
      return await request(`study/${path}`, { body: { ...body, key: this.enrolment.key }, signal: this.signal });
    } catch (error) {
      if (!REFUSALS.includes(error.code)) throw error;
      this.refusal(error.code);
    }
  }

  enter(pass) {
    if (!pass) return;
    this.enrolment.enter(pass);
    redraw();
  }

  settle(changes) {
    this.enrolment.settle(changes);
    redraw();
  }

  show(...content) {
    this.sheet(h("h1", {}, localized(this.study.title)), content);
  }

  /** It takes a click, so that a mail scanner that opens the link does not use it up. */
  readmission(code) {
    const go = async () => this.enter(await this.ask("readmissions", { code }));
    this.show(h("p", {}, say("return link")), form(go, buttons(submit("return", say("continue")))));
  }

  whoIsIt() {
    const { enrolment } = this;
    const other = () => {
      enrolment.makeRoom();
      redraw();
    };
    this.show(h("p", {}, say("is it you")), buttons(
      action("someone-else", say("someone else"), other),
      action("it-is-me", say("it is me"), () => this.enter(enrolment.latest))));
  }

  consent(notice) {
    const { study, enrolment } = this;
    const enrol = async () => {
      try {
        this.enter(await this.ask("participants", { id: enrolment.id, language, consent_version: study.consent_version }));
      } catch (error) {
        if (error.code !== "reworded") throw error;
        Object.assign(study, await request("start", { signal: this.signal }));
        this.consent(say("reworded"));
      }
    };
    this.show(
      notice && h("p", { class: "problem", role: "alert" }, notice),
      paragraphs(localized(study.consent)),
      form(enrol,
        h("label", { class: "check" }, h("input", { type: "checkbox", id: "agree", required: true }), say("agree")),
        buttons(action("decline", say("decline"), () => this.settle({ declined: true })), submit("begin", say("begin")))));
  }

  declined() {
    this.show(h("p", { id: "declined" }, say("declined")), buttons(
      action("reconsider", say("reconsider"), () => this.settle({ declined: false })),
      link(this.study.declined_url, say("leave"))));
  }

  refusal(code) {
    const { study, enrolment } = this;
    const hint = { enrolled: "other id", closed: "began before" }[code];
    const asksForId = code.endsWith("_id") || (hint && study.ask_for_id);
    this.show(
      h("p", { id: "refusal", class: "problem", role: "alert" }, say(code, { id: enrolment.id?.slice(0, 80) })),
      study.contact && paragraphs(localized(study.contact)),
      code === "closed" && study.full_url && buttons(link(study.full_url, say("leave"))),
      asksForId && [hint && h("p", {}, say(hint)), this.idForm()]);
  }

  idForm() {
    const field = h("input", { name: "id", required: true, maxlength: 200, autocomplete: "off", autocapitalize: "off" });
    return form(async (fields) => this.settle({ id: fields.get("id").trim() || null }),
      h("label", { class: "field" }, say("your id"), field),
      buttons(submit("identify", say("continue"))));
  }
}

export function buttons(...content) {
  return h("div", { class: "buttons" }, content);
}

export function submit(id, text) {
  return h("button", { class: "primary", id }, text);
}

export function action(id, text, onclick) {
  return h("button", { type: "button", id, onclick }, text);
}

export function link(href, text) {
  return href && h("a", { class: "button primary", href }, text);
}
