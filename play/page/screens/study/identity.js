// Who is at this browser. Several people may use it in turn, even in one tab, and each of them
// may come back.
//
// The browser keeps a pass, {id, token}, for everyone who has enrolled in it. A freshly loaded page
// goes by an id without asking in two cases only:
//   - a link that holds the id was opened;
//   - the page was reloaded, and nobody else has come to the study in this browser meanwhile.
// A participant's address always holds their id, after a # if the link did not. That is how a
// reload differs from the same link opened again, which browsers report as a reload too.
import { fragment } from "../../core/browser.js";
import { recall, recallAll, remember, rememberedKey } from "../../core/storage.js";

/** What one loaded page knows about the person in front of it. */
export class Identity {
  /** The participant id that the page goes by. Null for a newcomer, and until someone has said. */
  id = null;

  /** If there are any, the person must first say which of these ids is theirs, or that none is. */
  candidates = [];

  /** Whether the person has refused their consent. */
  hasDeclined = false;

  /** @param {object} study The server's answer to /api/start. */
  constructor(study) {
    this.study = study;
    this.prefix = `study ${study.id}`;

    const fragmentId = fragment().get("as");
    const claimedId = this.passOf(fragmentId) ? fragmentId : this.linkedId;
    if (claimedId && this.isCertainly(claimedId)) this.id = claimedId;
    else this.doubt(claimedId);
  }

  /** The pass of the page's participant, if this browser has it. */
  get pass() {
    return this.passOf(this.id);
  }

  /**
   * The key for the next enrolment. With the same key, the server repeats an answer that got lost.
   * It also makes up the same id, so each key serves one person only.
   */
  get key() {
    return rememberedKey(`${this.prefix}/key`);
  }

  /** The key for a link of `study readmit`. With it, the link works again in this browser. */
  keyForReturn(code) {
    return rememberedKey(`${this.prefix}/return ${code}`);
  }

  /** Where the browser keeps this participant's answers until they are sent. */
  get draftKey() {
    return `${this.prefix}/answers ${this.id}`;
  }

  get linkedId() {
    const id = new URLSearchParams(location.search).get(this.study.id_parameter);
    return id?.trim() || null;
  }

  /** Where the browser keeps the pass of whoever is using it now. */
  get currentPassKey() {
    return `${this.prefix} `;
  }

  passOf(id) {
    return id ? recall(`${this.prefix} ${id}`) : undefined;
  }

  isCertainly(id) {
    const [navigation] = performance.getEntriesByType("navigation");
    if (navigation?.type === "navigate") return id === this.linkedId;
    if (navigation?.type !== "reload") return false;
    return !this.passOf(id) || recall(this.currentPassKey)?.id === id;
  }

  /** Have the person say who they are. `likeliestId` is offered first. */
  doubt(likeliestId = this.id) {
    const passes = recallAll(`${this.prefix} `);
    passes.sort((first, second) => (second.usedAt ?? 0) - (first.usedAt ?? 0));
    const ids = new Set([likeliestId, ...passes.map((pass) => pass.id)]);
    ids.delete(null);
    // Where people can type their id, there is no need to show them everyone else's.
    this.candidates = this.study.ask_for_id ? [...ids].slice(0, 1) : [...ids];
    this.id = null;
  }

  /** Go by the id that the person has chosen or typed. Null stands for a newcomer. */
  adopt(id) {
    this.id = id;
    this.candidates = [];
    this.hasDeclined = false;
    this.writeAddress();
  }

  /** Keep the pass that the server has just issued. */
  keep(pass) {
    remember(`${this.prefix} ${pass.id}`, { ...pass, usedAt: Date.now() });
    remember(`${this.prefix}/key`, null);
  }

  /** The server has accepted the pass, so from now on a reload resumes without asking. */
  markPresent() {
    const pass = { ...this.pass, usedAt: Date.now() };
    remember(`${this.prefix} ${this.id}`, pass);
    remember(this.currentPassKey, pass);
    this.writeAddress();
  }

  /** Someone is at the study's door, and it may not be whoever was here before. */
  markAbsent() {
    remember(this.currentPassKey, null);
  }

  /** Delete the participant's pass, as when the server no longer accepts it. */
  dropPass() {
    remember(`${this.prefix} ${this.id}`, null);
    this.markAbsent();
  }

  /** Leave nothing of the participant in this browser. */
  signOut() {
    this.dropPass();
    remember(this.draftKey, null);
    remember(`${this.prefix}/key`, null);
    this.adopt(null);
    this.doubt();
  }

  writeAddress() {
    let address = location.pathname;
    if (this.id && this.id === this.linkedId) address += location.search;
    else if (this.id) address += `#${new URLSearchParams({ as: this.id })}`;
    history.replaceState(history.state, "", address);
  }
}
