// A game in progress: sends this seat's moves, and shows the others' one by one.
import { request } from "../core/api.js";
import { sleep } from "../core/browser.js";
import { h, notify } from "../core/dom.js";
import { focusIsFree, leadFocus } from "../core/keys.js";
import { loadKit } from "../core/kits.js";
import { language, localized, t } from "../core/language.js";
import { dwell, isInstant, speedChoice } from "../core/pace.js";
import { invitations } from "./invitations.js";
import { Stage } from "./stage.js";

const KEPT_EVENTS = 80;
const ENDING_MILLISECONDS = 2600;

/** `afterwards()` gives the buttons under the result; `label(name)` words an agent's name. */
export async function showGame({ token, signal, heading, afterwards, label = (name) => name }) {
  const ask = (path, body) => request(`seat${path}`, { token, signal, body });
  const [materials, report] = await Promise.all([ask("/materials"), ask("")]);
  const kit = await loadKit(materials.rules.game);
  signal.throwIfAborted();
  await new Game({ ask, kit, materials, heading, afterwards, label, signal }, report).follow();
}

class Game {
  constructor({ ask, kit, materials, heading, afterwards, label, signal }, report) {
    Object.assign(this, { ask, afterwards, label, signal });
    this.me = report.view.seat;
    this.stage = new Stage({
      kit,
      materials,
      signal,
      me: this.me,
      heading: heading(kit, materials.rules),
      tools: report.view.players > 1 && speedChoice(),
      play: (move) => this.play(move),
      search: (text) => ask("/typing", { text, language }),
    });
    this.latest = report; // what the server last said
    this.view = report.view; // what is on the screen, which may lag behind
    this.events = report.events;
    this.unshown = [];
    this.isShowing = this.isSending = false;
    this.nameSeats();
    this.settle();
  }

  async follow() {
    while (this.latest.view.phase !== "over") {
      const { step, legal, seats, agent_failed } = this.latest;
      if (legal.length > 0 && !seats.some((seat) => seat.is_empty)) {
        // Nothing can happen until this player moves.
        await new Promise((resolve) => (this.onNews = resolve));
      } else {
        if (agent_failed) await sleep(2000);
        this.receive(await this.ask(`?after=${step}`));
      }
    }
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
        this.receive(await this.ask(`?after=${step}`));
      } else {
        throw error;
      }
    } finally {
      if (!this.offered || this.offered.step === step) this.isSending = false;
    }
  }

  receive(report) {
    const known = this.latest;
    const summary = ({ step, seats, agent_failed }) => JSON.stringify([step, seats, agent_failed]);
    if (report.step < known.step || summary(report) === summary(known)) return;
    this.unshown.push(...report.events.filter((event) => event.step > known.step));
    if (report.step > known.step) [this.offered, this.isSending] = [null, false];
    this.latest = report;
    this.onNews?.();
    this.nameSeats();
    if (!this.isShowing) this.catchUp();
  }

  async catchUp() {
    this.isShowing = true;
    while (this.unshown.length > 0) {
      const event = this.unshown.shift();
      if (event.seat !== this.me) await dwell(this.stage.board.pause(this.events.at(-1)));
      this.signal.throwIfAborted();
      this.events = [...this.events.slice(1 - KEPT_EVENTS), event];
      const ending = this.stage.board.ending(this.view, event);
      if (ending && !isInstant()) {
        this.stage.draw(ending.view, this.events, { status: "" });
        this.stage.announce(h("h2", {}, ending.text));
        await dwell(ENDING_MILLISECONDS);
        this.stage.announce();
      }
      this.view = event.view;
      if (this.unshown.length > 0 && !isInstant()) this.stage.draw(this.view, this.events);
    }
    this.isShowing = false;
    this.settle();
  }

  /** Show the present position, with what the player may do in it. */
  settle() {
    const { view, legal, facts, step, seats, agent_failed } = this.latest;
    if (legal.length > 0) this.offered ??= { step, since: performance.now() };
    this.stage.draw(view, this.events, { legal, facts, status: agent_failed ? t("agent failed") : null });
    if (view.phase !== "over") return this.stage.announce(...invitations(seats));
    const buttons = h("div", { class: "buttons" }, this.afterwards());
    this.stage.announce(h("h2", { id: "result" }, this.stage.result(view)), buttons);
    if (focusIsFree(this.stage.element)) leadFocus(buttons.querySelector(".primary"));
  }

  nameSeats() {
    const { seats } = this.latest;
    this.stage.absent = seats.map((seat) => seat.is_empty);
    this.stage.name(seats.map(({ name, is_agent }, seat) => {
      if (seat === this.me) return t("you");
      return is_agent ? this.label(name) : name || t("player", { number: seat + 1 });
    }));
  }
}
