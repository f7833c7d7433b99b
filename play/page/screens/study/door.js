// The way into a study. Whatever would keep someone out is said before they are asked to consent.
import { request } from "../../core/api.js";
import { fragment, redraw } from "../../core/browser.js";
import { h, paragraphs } from "../../core/dom.js";
import { language, localized, t } from "../../core/language.js";
import { hasLastingStorage } from "../../core/storage.js";
import { actionButton, buttonRow, form, primaryButton, problem } from "../controls.js";
import { showSheet } from "../frame.js";
import { studyLink } from "./links.js";

const REFUSALS = ["bad_id", "wrong_id", "enrolled", "closed", "bad_return"];
// After these refusals, a study that asks for ids offers to take another one.
const ID_FORM_HINTS = { enrolled: "other id", closed: "began before" };

/** All pages that someone sees until the server knows them as a participant. */
export class Door {
  /**
   * @param {object} study The server's answer to /api/start.
   * @param {import("./identity.js").Identity} identity
   * @param {AbortSignal} signal
   */
  constructor(study, identity, signal) {
    this.study = study;
    this.identity = identity;
    this.signal = signal;
    this.key = identity.key;
  }

  /** Show the page that is due. */
  async open() {
    const { study, identity } = this;
    identity.markAbsent();
    if (fragment().has("return")) return this.showReadmission(fragment().get("return"));
    if (identity.candidates.length > 0) return this.showWhoIsIt();

    const pass = await this.post("visits", { id: identity.id });
    if (!pass) return;
    if (pass.token) return this.recognise(pass);
    if (!identity.id && study.ask_for_id) return this.show(h("p", {}, t("no id")), this.idForm());
    if (identity.hasDeclined) return this.showDeclined();
    this.showConsent();
  }

  /** The server's answer. After a refusal, its page is shown and the result is null. */
  async post(path, fields) {
    try {
      const body = { key: this.key, ...fields };
      return await request(`study/${path}`, { body, signal: this.signal });
    } catch (error) {
      if (!REFUSALS.includes(error.code)) throw error;
      this.showRefusal(error.code);
      return null;
    }
  }

  /** The server knows the browser's key. Without an id, that says nothing about who is here now. */
  recognise(pass) {
    this.identity.keep(pass);
    if (!this.identity.id) this.identity.doubt(pass.id);
    redraw();
  }

  async enter(path, fields) {
    const pass = await this.post(path, fields);
    if (!pass) return;
    this.identity.keep(pass);
    this.goOnAs(pass.id);
  }

  goOnAs(id) {
    this.identity.adopt(id);
    redraw();
  }

  setDeclined(hasDeclined) {
    this.identity.hasDeclined = hasDeclined;
    redraw();
  }

  show(...content) {
    const title = localized(this.study.title);
    showSheet(title, h("h1", {}, title), content);
  }

  /** It takes a click, so that a mail scanner that opens the link does not use it up. */
  showReadmission(code) {
    const readmit = () =>
      this.enter("readmissions", { code, key: this.identity.keyForReturn(code) });
    this.show(
      h("p", {}, t("return link")),
      storageWarning(),
      form(readmit, buttonRow(primaryButton("return", t("continue")))),
    );
  }

  showWhoIsIt() {
    const { candidates } = this.identity;
    const question = t("who is it", { count: candidates.length, id: h("b", {}, candidates[0]) });
    const answers = candidates.map((id) => this.candidateButton(id));
    answers[0].id = "it-is-me";
    const someoneElse = actionButton("someone-else", t("someone else"), () => this.goOnAs(null));
    this.show(h("p", {}, question), h("div", { class: "people" }, answers, someoneElse));
  }

  /** People may not know a made-up id by heart, but they know when they were here. */
  candidateButton(id) {
    const usedAt = this.identity.passOf(id)?.usedAt;
    const format = { dateStyle: "medium", timeStyle: "short" };
    const time = usedAt && new Date(usedAt).toLocaleString(language, format);
    return h(
      "button",
      { "data-id": id, onclick: () => this.goOnAs(id) },
      h("span", {}, t("it is me", { id })),
      time && h("small", {}, t("last here", { time })),
    );
  }

  showConsent(notice) {
    const agreeBox = h("input", { type: "checkbox", id: "agree", required: true });
    const consentForm = form(
      () => this.enrol(),
      h("label", { class: "check" }, agreeBox, t("agree")),
      buttonRow(
        actionButton("decline", t("decline"), () => this.setDeclined(true)),
        primaryButton("begin", t("begin")),
      ),
    );
    this.show(notice, storageWarning(), paragraphs(localized(this.study.consent)), consentForm);
  }

  async enrol() {
    const { study, identity } = this;
    const anotherTabHasEnrolled = identity.key !== this.key;
    if (!identity.id && anotherTabHasEnrolled) {
      identity.doubt();
      return redraw();
    }
    try {
      const fields = { id: identity.id, language, consent_version: study.consent_version };
      await this.enter("participants", fields);
    } catch (error) {
      if (error.code !== "reworded") throw error;
      Object.assign(study, await request("start", { signal: this.signal }));
      this.showConsent(problem("reworded", t("reworded")));
    }
  }

  showDeclined() {
    this.show(
      h("p", { id: "declined" }, t("declined")),
      buttonRow(
        actionButton("reconsider", t("reconsider"), () => this.setDeclined(false)),
        studyLink(this.study.declined_url, this.identity.id, t("leave")),
      ),
    );
  }

  showRefusal(code) {
    const { study, identity } = this;
    const hint = study.ask_for_id && ID_FORM_HINTS[code];
    const isIdFaulty = code === "bad_id" || code === "wrong_id";
    this.show(
      problem("refusal", t(code, { id: identity.id?.slice(0, 80) })),
      study.contact && paragraphs(localized(study.contact)),
      code === "closed" && buttonRow(studyLink(study.full_url, identity.id, t("leave"))),
      hint && h("p", {}, t(hint)),
      (hint || isIdFaulty) && this.idForm(),
    );
  }

  idForm() {
    const input = h("input", {
      name: "id",
      required: true,
      maxlength: 200,
      autocomplete: "off",
      autocapitalize: "off",
    });
    return form(
      () => this.goOnAs(input.value.trim() || null),
      h("label", { class: "field" }, t("your id"), input),
      buttonRow(primaryButton("identify", t("continue"))),
    );
  }
}

function storageWarning() {
  return !hasLastingStorage() && problem("no-storage", t("no storage"));
}
