// A game in progress: sends this seat's moves, and shows the others' one by one.
//
// The server answers with reports (see play/server/room.py). The screen may lag behind the latest
// report, because it dwells on each of the others' moves.
import { request } from "../core/api.js";
import { sleep } from "../core/browser.js";
import { h, notify } from "../core/dom.js";
import { focusIsFree, leadFocus } from "../core/keys.js";
import { loadKit } from "../core/kits.js";
import { language, localized, t } from "../core/language.js";
import { dwell, isInstant, speedMenu } from "../core/pace.js";
import { ignoreRepeatedPress } from "../core/repeats.js";
import { buttonRow, signButton } from "./controls.js";
import { openDialog } from "./frame.js";
import { Invitations } from "./invitations.js";
import { SeatNotes } from "./seat_notes.js";
import { seatNames } from "./seats.js";
import { isResignation, RESIGN, Stage } from "./stage.js";

const KEPT_EVENTS = 80;
const MILLISECONDS_PER_RESULT = 2400;
const MILLISECONDS_UNTIL_LATE = 1000;
const MILLISECONDS_AFTER_AGENT_FAILED = 2000;

/**
 * Show a game from one seat, and keep it up to date until it is over.
 * @param {object} options
 * @param {string} options.token The seat's token.
 * @param {AbortSignal} options.signal
 * @param {(kit: object, rules: object) => *} options.heading Makes what the bar says.
 * @param {() => *} options.finalButtons Makes the buttons under the result.
 * @param {boolean} options.offersResigning
 * @param {(name: string) => string} [options.nameAgent] Turns an agent's name into what is shown.
 * @param {(seats: object[]) => void} [options.onSeats] Hears who is at the table.
 */
export async function showGame(options) {
  const { token, signal } = options;
  const ask = (path, body) => request(`seat${path}`, { token, signal, body });
  const [materials, report] = await Promise.all([ask("/materials"), ask("")]);
  const kit = await loadKit(materials.rules.game);
  signal.throwIfAborted();
  const game = new Game({ ...options, ask, kit, materials }, report);
  await game.follow();
}

class Game {
  report; // What the server said last.
  shownView;
  shownEvents;
  unshownEvents = [];
  offeredStep = null; // The step at which the board offers a move, if it does.
  isSending = false;
  isAnswerLate = false; // Whether the server is slow to confirm the move that is being sent.
  isCatchingUp = false;
  onReport = () => {};

  constructor(options, report) {
    const { kit, materials, signal } = options;
    this.options = options;
    this.ask = options.ask;
    this.me = report.view.seat;
    this.notes = new SeatNotes(options.token);
    this.invitations = new Invitations();
    this.resignButton = signButton("resign", "⚑", t("resign"), () => this.askBeforeResigning());
    this.resignButton.hidden = !options.offersResigning;
    this.stage = new Stage({
      kit,
      materials,
      signal,
      me: this.me,
      heading: options.heading(kit, materials.rules),
      tools: [report.view.players > 1 && speedMenu(), this.resignButton],
      panel: this.invitations.element,
      emptySeat: (seat) => this.emptySeat(seat),
      notes: this.notes,
      play: (move) => this.play(move),
      search: (text) => this.ask("/typing", { text, language }),
    });
    this.jumpTo(report);
    document.addEventListener("visibilitychange", () => this.refresh(), { signal });
  }

  /** Ask for news for as long as there can be any. */
  async follow() {
    while (!hasEnded(this.report)) {
      const { step, legal, seats, agent_failed } = this.report;
      const empty = seats.filter((seat) => seat.is_empty).length;
      if (legal.length > 0 && empty === 0) {
        // Nothing can happen until this player moves.
        await new Promise((resolve) => (this.onReport = resolve));
        continue;
      }
      if (agent_failed) await sleep(MILLISECONDS_AFTER_AGENT_FAILED);
      const known = new URLSearchParams({ after: step, empty, agent_failed });
      this.receive(await this.ask(`?${known}`));
    }
  }

  /** The same seat may have been played in another tab while this one was hidden. */
  async refresh() {
    const step = this.offeredStep;
    if (document.hidden || step === null) return;
    const report = await this.ask("");
    const hasMovedHere = this.offeredStep !== step || this.isSending;
    if (report.step > step && !hasMovedHere) this.jumpTo(report);
  }

  /** Send a move. The promise resolves once the answer is on the screen. */
  async play(move) {
    const step = this.offeredStep;
    if (this.isAnswerLate) notify(t("one move at a time"));
    if (step === null || this.isSending) return;
    this.isSending = true;
    notify();
    // If the board offers another step meanwhile, the flags belong to a later move.
    const isStillOffered = () => this.offeredStep === step;
    const markLate = () => isStillOffered() && this.showLateAnswer(true);
    const lateTimer = setTimeout(markLate, MILLISECONDS_UNTIL_LATE);
    try {
      this.receive(await this.ask("/moves", { step, move, seconds: this.notes.seconds }));
    } catch (error) {
      await this.explainRefusal(error, move);
    } finally {
      clearTimeout(lateTimer);
    }
    if (isStillOffered()) {
      this.isSending = false;
      this.showLateAnswer(false);
    }
    await this.catchingUp;
  }

  showLateAnswer(isLate) {
    this.isAnswerLate = isLate;
    this.showPresent();
  }

  askBeforeResigning() {
    const mayResignNow = this.report.may_resign && !this.isSending;
    const content = [
      h("p", {}, t("resigning ends it", { count: this.report.view.players })),
      !mayResignNow && h("p", {}, t("resigning waits")),
    ];
    const action = () => {
      this.notes.isResigning = true;
      if (!this.isCatchingUp) this.showPresent();
    };
    openDialog(t("resign?"), content, { text: t("resign"), action });
  }

  async explainRefusal(error, move) {
    if (error.code === "rule") {
      notify(h("b", {}, t("rule", error)), " ", localized(error.texts));
      this.stage.board.refused(move);
    } else if (error.code === "stale") {
      this.jumpTo(await this.ask(""));
      notify(t("stale"));
    } else {
      throw error;
    }
  }

  /** Show a report's position without the moves that led to it. */
  jumpTo(report) {
    this.shownView = report.view;
    this.shownEvents = report.events;
    this.unshownEvents = [];
    this.withdrawOffer();
    this.adopt(report);
  }

  /** Show a report's new moves one by one. Answers may arrive twice, or out of order. */
  receive(report) {
    const knownStep = this.report.step;
    if (report.step < knownStep || newsIn(report) === newsIn(this.report)) return;
    this.unshownEvents.push(...report.events.filter((event) => event.step > knownStep));
    if (report.step > knownStep) this.withdrawOffer();
    this.adopt(report);
  }

  withdrawOffer() {
    this.offeredStep = null;
    this.isSending = false;
    if (this.isAnswerLate) notify();
    this.isAnswerLate = false;
  }

  adopt(report) {
    const { seats } = report;
    const seatsChanged = JSON.stringify(seats) !== JSON.stringify(this.report?.seats);
    this.report = report;
    if (seatsChanged) {
      this.stage.isEmpty = seats.map((seat) => seat.is_empty);
      this.stage.names = seatNames(seats, this.me, this.options.nameAgent);
      this.invitations.show(seats);
      this.options.onSeats?.(seats);
    }
    this.onReport();
    if (!this.isCatchingUp) this.catchingUp = this.catchUp();
  }

  async catchUp() {
    this.isCatchingUp = true;
    while (this.unshownEvents.length > 0) {
      const event = this.unshownEvents[0];
      if (event.seat !== this.me) await dwell(this.stage.board.pause(this.shownEvents.at(-1)));
      this.options.signal.throwIfAborted();
      const hasJumpedMeanwhile = event !== this.unshownEvents[0];
      if (hasJumpedMeanwhile) continue;

      const endOfRound = !isResignation(event) && this.stage.board.ending(this.shownView, event);
      this.unshownEvents.shift();
      this.shownEvents = [...this.shownEvents, event].slice(-KEPT_EVENTS);
      this.shownView = event.view;
      if (isInstant()) continue;
      if (endOfRound) await this.dwellOnEndOfRound(endOfRound, event);
      if (this.unshownEvents.length > 0) this.stage.draw(this.shownView, this.shownEvents);
    }
    this.isCatchingUp = false;
    this.showPresent();
  }

  async dwellOnEndOfRound(view, event) {
    const results = this.stage.results(event);
    this.stage.draw(view, this.shownEvents, { status: "" });
    this.stage.announce({ lines: results });
    await dwell(MILLISECONDS_PER_RESULT * results.length);
    this.stage.announce();
  }

  /** Show the latest position, with what the player may do in it. */
  showPresent() {
    const { view, legal, facts, cautions, step, may_resign } = this.report;
    const options = { legal, facts, cautions, isBusy: this.isAnswerLate, status: this.trouble() };
    if (this.offeredStep === null) {
      if (legal.length > 0) {
        this.offeredStep = step;
        this.notes.startMove(step);
      }
      this.stage.draw(view, this.shownEvents, options);
      ignoreRepeatedPress();
    } else {
      this.stage.drawSurroundings(view, this.shownEvents, options);
    }
    if (hasEnded(this.report)) this.showResult();
    else if (this.notes.isResigning && may_resign && !this.isSending) this.play(RESIGN);
  }

  /** What replaces the usual status line, or null if nothing does. */
  trouble() {
    const { view, legal, agent_failed, given_up } = this.report;
    if (given_up) return "";
    if (agent_failed) return t("agent failed");
    if (this.isAnswerLate) return t("sending");
    const isWaiting = view.phase !== "over" && legal.length === 0;
    return isWaiting && this.notes.isResigning ? t("will resign") : null;
  }

  showResult() {
    this.notes.discard();
    this.resignButton.hidden = true;
    const buttons = buttonRow(this.options.finalButtons());
    if (this.report.given_up) {
      this.stage.announce({ lines: h("p", { id: "result" }, t("given up")), buttons });
    } else {
      const lastEvent = this.shownEvents.at(-1);
      const headline = h("h2", { id: "result" }, this.stage.result(this.report.view, lastEvent));
      this.stage.announce({ headline, lines: this.stage.results(lastEvent), buttons });
    }
    if (focusIsFree(this.stage.element)) leadFocus(buttons.querySelector(".primary"));
  }

  /** Only whoever opened the game is sent its invitations. */
  emptySeat(seat) {
    return this.report.seats[seat].invitation ? this.invitations.opener(seat) : t("empty");
  }
}

function hasEnded({ view, given_up }) {
  return given_up || view.phase === "over";
}

/** Two reports that are equal in this say the same. */
function newsIn({ step, seats, agent_failed, given_up }) {
  return JSON.stringify([step, seats, agent_failed, given_up]);
}
