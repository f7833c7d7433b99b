// A game in progress: sends this seat's moves, and shows the others' one by one.
import { request } from "../core/api.js";
import { sleep } from "../core/browser.js";
import { h, notify } from "../core/dom.js";
import { focusIsFree, leadFocus } from "../core/keys.js";
import { loadKit } from "../core/kits.js";
import { language, localized, t } from "../core/language.js";
import { dwell, isInstant, speedChoice } from "../core/pace.js";
import { ignoreRepeatedPress } from "../core/repeats.js";
import { Invitations } from "./invitations.js";
import { seatNames } from "./seats.js";
import { Stage } from "./stage.js";

const KEPT_EVENTS = 80;
const MILLISECONDS_A_RESULT = 2400;

/**
 * `afterwards()` gives the buttons under the result; `label(name)` words an agent's name;
 * `onSeats(seats)` hears who is at the table.
 */
export async function showGame({ token, signal, ...options }) {
  const ask = (path, body) => request(`seat${path}`, { token, signal, body });
  const [materials, report] = await Promise.all([ask("/materials"), ask("")]);
  const kit = await loadKit(materials.rules.game);
  signal.throwIfAborted();
  await new Game({ ask, kit, materials, signal, ...options }, report).follow();
}

const hasEnded = ({ view, given_up }) => given_up || view.phase === "over";

class Game {
  constructor({ ask, kit, materials, heading, afterwards, label, onSeats, signal }, report) {
    Object.assign(this, { ask, afterwards, label, onSeats, signal });
    this.me = report.view.seat;
    this.invitations = new Invitations();
    this.stage = new Stage({
      kit,
      materials,
      signal,
      me: this.me,
      heading: heading(kit, materials.rules),
      tools: report.view.players > 1 && speedChoice(),
      panel: this.invitations.element,
      vacancy: (seat) => (this.latest.seats[seat].invitation ? this.invitations.opener(seat) : t("empty")),
      play: (move) => this.play(move),
      search: (text) => ask("/typing", { text, language }),
    });
    this.isShowing = false;
    this.jumpTo(report);
    document.addEventListener("visibilitychange", () => !document.hidden && this.refresh(), { signal });
  }

  async follow() {
    while (!hasEnded(this.latest)) {
      const { step, legal, seats, agent_failed } = this.latest;
      const empty = seats.filter((seat) => seat.is_empty).length;
      if (legal.length > 0 && empty === 0) {
        // Nothing can happen until this player moves.
        await new Promise((resolve) => (this.onNews = resolve));
      } else {
        if (agent_failed) await sleep(2000);
        this.receive(await this.ask(`?${new URLSearchParams({ after: step, empty, agent_failed })}`));
      }
    }
  }

  /** The same seat may have been played on in another tab. */
  async refresh() {
    const waiting = this.offered;
    const report = waiting && (await this.ask(""));
    if (report && waiting === this.offered && !this.isSending && report.step > waiting.step) this.jumpTo(report);
  }

  async play(move) {
    if (!this.offered || this.isSending) return;
    const { step, since } = this.offered;
    const seconds = Math.round(performance.now() - since) / 1000;
    this.isSending = true;
    notify();
    try {
      this.receive(await this.ask("/moves", { step, move, seconds }));
    } catch (error) {
      if (error.code === "rule") {
        notify(h("b", {}, t("rule", error)), " ", localized(error.texts));
        this.stage.board.refused(move);
      } else if (error.code === "stale") {
        this.jumpTo(await this.ask(""));
        notify(t("stale"));
      } else {
        throw error;
      }
    } finally {
      if (!this.offered || this.offered.step === step) this.isSending = false;
    }
  }

  /** Show this report's position without the moves that led to it. */
  jumpTo(report) {
    this.view = report.view; // what is on the screen, which may lag behind
    this.events = report.events;
    this.unshown = [];
    [this.offered, this.isSending] = [null, false];
    this.take(report);
  }

  receive(report) {
    const known = this.latest;
    const summary = ({ step, seats, agent_failed, given_up }) => JSON.stringify([step, seats, agent_failed, given_up]);
    if (report.step < known.step || summary(report) === summary(known)) return;
    this.unshown.push(...report.events.filter((event) => event.step > known.step));
    if (report.step > known.step) [this.offered, this.isSending] = [null, false];
    this.take(report);
  }

  take(report) {
    const { seats } = (this.latest = report); // what the server last said
    this.stage.absent = seats.map((seat) => seat.is_empty);
    this.stage.names = seatNames(seats, this.me, this.label);
    if (JSON.stringify(seats) !== this.seating) {
      this.seating = JSON.stringify(seats);
      this.invitations.show(seats);
      this.onSeats?.(seats);
    }
    this.onNews?.();
    if (!this.isShowing) this.catchUp();
  }

  async catchUp() {
    this.isShowing = true;
    while (this.unshown.length > 0) {
      const event = this.unshown[0];
      if (event.seat !== this.me) await dwell(this.stage.board.pause(this.events.at(-1)));
      this.signal.throwIfAborted();
      if (event !== this.unshown[0]) continue; // the page has jumped meanwhile
      this.unshown.shift();
      const ending = this.stage.board.ending(this.view, event);
      this.events = [...this.events.slice(1 - KEPT_EVENTS), event];
      this.view = event.view;
      if (isInstant()) continue;
      if (ending) await this.dwellOn(ending, this.stage.results(event));
      if (this.unshown.length > 0) this.stage.draw(this.view, this.events);
    }
    this.isShowing = false;
    this.settle();
  }

  async dwellOn(ending, results) {
    this.stage.draw(ending, this.events, { status: "" });
    this.stage.announce(results);
    await dwell(MILLISECONDS_A_RESULT * results.length);
    this.stage.announce();
  }

  /** Show the present position, with what the player may do in it. */
  settle() {
    const { view, legal, facts, cautions, step, agent_failed, given_up } = this.latest;
    const options = { legal, facts, cautions, status: given_up ? "" : agent_failed ? t("agent failed") : null };
    if (this.offered) return this.stage.drawSurroundings(view, this.events, options);
    if (legal.length > 0) this.offered = { step, since: performance.now() };
    this.stage.draw(view, this.events, options);
    ignoreRepeatedPress();
    if (!hasEnded(this.latest)) return;
    const buttons = h("div", { class: "buttons" }, this.afterwards());
    if (given_up) this.stage.announce(h("p", { id: "result" }, t("given up")), buttons);
    else this.stage.announce(h("h2", { id: "result" }, this.stage.result(view)), this.stage.results(this.events.at(-1)), buttons);
    if (focusIsFree(this.stage.element)) leadFocus(buttons.querySelector(".primary"));
  }
}
