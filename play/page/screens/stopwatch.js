// Measures how long a person thinks about a move.
import { recall, remember } from "../core/storage.js";

const LONGEST_SECONDS = 1e7; // The server accepts no more.

/** The browser remembers the start, so that a reload or another language does not reset it. */
export class Stopwatch {
  /** @param {string} token The token of the seat whose moves are timed. */
  constructor(token) {
    this.key = `thinking ${token.slice(0, 12)}`;
  }

  /** Start timing the move at this step, unless that has begun already. */
  start(step) {
    const earlier = recall(this.key);
    this.startedAt = earlier?.step === step ? earlier.startedAt : Date.now();
    remember(this.key, { step, startedAt: this.startedAt });
  }

  /** The seconds since the start, or null if the computer's clock was changed to make nonsense. */
  seconds() {
    const seconds = (Date.now() - this.startedAt) / 1000;
    return seconds >= 0 && seconds <= LONGEST_SECONDS ? seconds : null;
  }

  /** The game is over, so nothing needs to be remembered. */
  discard() {
    remember(this.key, null);
  }
}
