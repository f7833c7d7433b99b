// A participant's way through a study. The server says where they are; nothing is decided here.
import { request } from "../../core/api.js";
import { fragment, redraw } from "../../core/browser.js";
import { fill, h, paragraphs } from "../../core/dom.js";
import { loadKit } from "../../core/kits.js";
import { language, localized, t } from "../../core/language.js";
import { actionButton, buttonRow, form, primaryButton } from "../controls.js";
import { howTo, openDialog, show, showSheet } from "../frame.js";
import { showGame } from "../game.js";
import { Door } from "./door.js";
import { Identity } from "./identity.js";
import { studyLink } from "./links.js";
import { questionnaire } from "./questionnaire.js";

const PRACTICE = 0; // The number of the practice game.

let identity; // It lasts as long as the loaded page, through all redraws.

/**
 * Show the page of the study that is due for whoever is at this browser.
 * @param {object} study The server's answer to /api/start.
 * @param {AbortSignal} signal
 */
export async function showStudy(study, signal) {
  identity ??= identify(study);
  document.title = localized(study.title);
  const isReadmission = fragment().has("return");
  showParticipant(isReadmission ? null : identity.id);

  const course = new Course(study, signal);
  const progress = !isReadmission && identity.pass && (await course.progress());
  if (!progress) return new Door(study, identity, signal).open();
  identity.markPresent();
  return course.show(progress);
}

function identify(study) {
  // Back may bring this page out of the browser's cache as it was left, to somebody else.
  addEventListener("pagehide", () => {
    show("page");
    showParticipant(null);
  });
  addEventListener("pageshow", (event) => event.persisted && askWhoItIs());
  return new Identity(study);
}

function askWhoItIs() {
  identity.doubt();
  redraw();
}

/** The line above every screen that says whose study it is. */
function showParticipant(id) {
  const line = id && [
    h("span", {}, t("participant", { id: h("b", {}, id) })),
    actionButton("not-you", t("not you"), askWhoItIs),
  ];
  fill(document.getElementById("participant"), line);
}

/** The pages of someone who has enrolled. */
class Course {
  constructor(study, signal) {
    this.study = study;
    this.signal = signal;
    this.token = identity.pass?.token;
  }

  ask(path, body) {
    return request(`study${path}`, { token: this.token, signal: this.signal, body });
  }

  /** Where the participant stands. Null if they were deleted, or readmitted in another browser. */
  async progress() {
    try {
      return await this.ask("");
    } catch (error) {
      if (error.code !== "unknown_token") throw error;
      identity.dropPass();
      return null;
    }
  }

  show(progress) {
    if (progress.stage === "ready") return this.showReady(progress);
    if (progress.stage === "game") return this.showGame(progress);
    if (progress.stage === "questionnaire") return this.showQuestionnaire(progress);
    return this.showCompletion(progress);
  }

  showSheet(...content) {
    showSheet(localized(this.study.title), content);
  }

  gameTitle(number) {
    return number === PRACTICE ? t("practice") : t("game of", { number, games: this.study.games });
  }

  async showReady({ number }) {
    const { rules, has_practice } = this.study;
    const kit = await loadKit(rules.game);
    this.signal.throwIfAborted();
    const isFirstGame = number === (has_practice ? PRACTICE : 1);
    const deal = () => this.ask("/games", { number }).then(redraw);
    this.showSheet(
      isFirstGame && [h("h1", {}, `${kit.title}: ${t("how to play")}`), howTo(kit, rules)],
      h(isFirstGame ? "h2" : "h1", {}, this.gameTitle(number)),
      h("p", {}, t(number === PRACTICE ? "practice first" : "counts")),
      h("small", {}, t("your id is", { id: identity.id })),
      form(deal, buttonRow(primaryButton("deal", t("start")))),
    );
  }

  showGame({ number, seat_token }) {
    const role = this.study.competitive ? "opponent" : "partner";
    return showGame({
      token: seat_token,
      signal: this.signal,
      heading: () => this.gameTitle(number),
      offersResigning: this.study.may_resign,
      nameAgent: (letter) => (number === PRACTICE ? t("practice opponent") : t(role, { letter })),
      finalButtons: () => primaryButton("continue", t("continue"), redraw),
    });
  }

  showQuestionnaire({ questions }) {
    const send = (answers) => this.ask("/answers", { answers, language });
    this.showSheet(
      h("h1", {}, t("questionnaire")),
      questionnaire(questions, identity.draftKey, send),
    );
  }

  showCompletion({ code, completion_url, debriefing }) {
    this.showSheet(
      h("h1", {}, t("thanks")),
      h("p", { class: "code" }, t("code"), h("b", { id: "code" }, code)),
      debriefing && paragraphs(localized(debriefing)),
      h("p", {}, t("your id is", { id: h("b", {}, identity.id) })),
      h("small", {}, t("shared computer")),
      buttonRow(
        actionButton("sign-out", t("sign out"), () => this.askBeforeSigningOut(code)),
        studyLink(completion_url, identity.id, t("hand in")),
      ),
    );
  }

  askBeforeSigningOut(code) {
    const { contact, resume_by_id } = this.study;
    const fields = { id: h("b", {}, identity.id), code: h("b", {}, code) };
    const content = [
      h("p", {}, t("note before signing out", fields)),
      h("p", {}, t(resume_by_id ? "get back by id" : "get back by link")),
      contact && paragraphs(localized(contact)),
    ];
    const action = () => {
      identity.signOut();
      redraw();
    };
    openDialog(t("sign out?"), content, { text: t("sign out"), action });
  }
}
