// What the browser remembers about one seat, so that neither a reload nor another language loses it.
import { recall, remember } from "../core/storage.js";

const LONGEST_SECONDS = 1e7; // The server accepts no more.

/** The thinking time and the `draft` of the move that is due, and a wish to resign. */
export class SeatNotes {
  /** @param {string} token The seat's token. */
  constructor(token) {
    this.key = `thinking ${token.slice(0, 12)}`;
    this.notes = recall(this.key, {});
  }

  /** Start on the move at this step, unless that has begun already. */
  startMove(step) {
    if (this.notes.step !== step) this.update({ step, startedAt: Date.now(), draft: null });
  }

  /** The seconds since the start, or null if the computer's clock was changed to make nonsense. */
  get seconds() {
    const seconds = (Date.now() - this.notes.startedAt) / 1000;
    return seconds >= 0 && seconds <= LONGEST_SECONDS ? seconds : null;
  }

  /** What the player has typed or marked for this move so far, in the board's own form, or null. */
  get draft() {
    return this.notes.draft ?? null;
  }

  set draft(draft) {
    this.update({ draft });
  }

  /** Whether the player has chosen to resign, and waits for their turn to do so. */
  get isResigning() {
    return Boolean(this.notes.isResigning);
  }

  set isResigning(isResigning) {
    this.update({ isResigning });
  }

  /** The game is over, so nothing needs to be remembered. */
  discard() {
    remember(this.key, null);
  }

  update(changes) {
    Object.assign(this.notes, changes);
    remember(this.key, this.notes);
  }
}
