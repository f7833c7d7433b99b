// Who is at this browser. Several people may use it in turn, and one person may come by any link.
import { browserKey, newKey, recall, remember } from "../core/browser.js";

export class Enrolment {
  constructor(study) {
    this.prefix = `study ${study.id}`;
    this.linkedId = new URLSearchParams(location.search).get(study.id_parameter)?.trim() || null;
  }

  /** What this visit has settled. It outlives a reload, but not opening the link again. */
  get visit() {
    return history.state?.[this.prefix] ?? {};
  }

  settle(changes) {
    const address = location.pathname + location.search;
    history.replaceState({ [this.prefix]: { ...this.visit, ...changes } }, "", address);
  }

  get id() {
    return this.visit.id ?? this.linkedId;
  }

  /** The id and token of this visit's participant, if this browser has them. */
  get pass() {
    return this.id && recall(`${this.prefix} ${this.id}`);
  }

  /** Those of whoever took part here last. */
  get latest() {
    return recall(`${this.prefix} `);
  }

  get key() {
    return recall(`${this.prefix}/key`) ?? browserKey();
  }

  get draftName() {
    return `${this.prefix}/answers ${this.id}`;
  }

  enter(pass) {
    remember(`${this.prefix} `, remember(`${this.prefix} ${pass.id}`, pass));
    this.settle({ id: pass.id });
  }

  /** A made-up id follows from the key, so the next person needs another. */
  makeRoom() {
    remember(`${this.prefix} `, null);
    remember(`${this.prefix}/key`, newKey());
  }

  signOut() {
    for (const name of [`${this.prefix} ${this.id}`, this.draftName]) remember(name, null);
    this.makeRoom();
    this.linkedId = null;
    history.replaceState(null, "", location.pathname);
  }
}
