// The screen around a board, for games and replays alike.
//
// A board has the elements `main`, `side` and `tray`, and these methods:
//   show(view, {legal, facts, events, marks}) draw; `events` led here, `marks` are moves to point out
//   prompt(view, legal)                       what the player should do now
//   standing(view, seat)                      a seat's pieces and points
//   describe(move, outcome, view)             a move in words and pictures
//   ending(before, event)                     if the event ends a round: {view, text} to dwell on
//   summary(view)                             the result of a game that has no winner
//   refused(move)                             point out what stood in a move's way
//   pause(event)                              milliseconds to dwell on an event before the next
import { classes, fill, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { bar, openHowTo, show } from "./frame.js";

export class Stage {
  /** `names` are by seat; `me` is the person's seat, or null for an onlooker. */
  constructor({ kit, materials, heading, tools = [], panel, footer, me, ...boardOptions }) {
    this.me = me;
    this.names = [];
    this.absent = [];
    this.board = kit.createBoard({ materials, me, nameOf: (seat) => this.names[seat], ...boardOptions });
    this.round = h("span", { class: "round" });
    this.seats = h("ul", { class: "seats" });
    this.status = h("div", { class: "status", role: "status" });
    this.latest = h("div", { class: "latest", "aria-live": "polite" });
    this.log = h("ol", { class: "log", tabindex: 0, "aria-label": t("moves") });
    this.banner = h("div", { class: "banner-place" });
    const help = h("button", {
      id: "help",
      "aria-label": t("how to play"),
      title: t("how to play"),
      onclick: () => openHowTo(kit, materials.rules),
    }, "?");
    this.element = h("main", { class: `stage ${materials.rules.game}` },
      this.seats,
      h("div", { class: "news" }, this.status, this.latest),
      h("div", { class: "board" }, this.board.main, this.banner),
      h("div", { class: "side" },
        panel,
        this.board.side,
        h("section", { class: "history" }, h("h2", {}, t("moves")), this.log)),
      h("div", { class: "tray" }, this.board.tray, footer));
    show("game", bar([heading, this.round], tools, help), this.element,
      kit.credit && h("p", { class: "credit" }, kit.credit));
  }

  /** Equal names get their seat's number. */
  name(names) {
    this.names = names.map((name, seat) =>
      names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${seat + 1})`);
  }

  draw(view, events, { legal = [], status, ...more } = {}) {
    this.board.show(view, { legal, events, marks: [], ...more });
    fill(this.round, view.rounds > 1 && t("round", { round: view.round + 1, rounds: view.rounds }));
    fill(this.seats, this.names.map((name, seat) => this.seatCard(view, name, seat)));
    fill(this.status, status ?? this.statusText(view, legal));
    fill(this.latest, events.length > 0 && this.eventLine(events.at(-1), view));
    fill(this.log, events.map((event) => h("li", {}, this.eventLine(event, view))).reverse());
    this.element.dataset.phase = view.phase;
    this.element.dataset.step = events.at(-1)?.step ?? 0;
    this.element.classList.toggle("my-turn", legal.length > 0);
  }

  announce(...content) {
    fill(this.banner, content.length > 0 && h("div", { class: "banner" }, content));
  }

  result(view) {
    const { winners } = view;
    if (winners.length === 0) return this.board.summary(view);
    if (winners.length > 1) return t("shared", { names: winners.map((seat) => this.names[seat]).join(", ") });
    return winners[0] === this.me ? t("you win") : t("wins", { name: this.names[winners[0]] });
  }

  statusText(view, legal) {
    if (view.phase === "over") return t("game over");
    if (view.to_move === this.me) return this.board.prompt(view, legal);
    return t(this.absent[view.to_move] ? "waiting for" : "to move", { name: this.names[view.to_move] });
  }

  seatCard(view, name, seat) {
    const marks = { active: seat === view.to_move, winner: view.winners.includes(seat) };
    return h("li", { class: classes(`seat-${seat}`, marks), "aria-current": marks.active && "true" },
      h("span", { class: "pawn" }),
      h("b", { class: "name", title: name }, name),
      h("span", { class: "standing" }, this.absent[seat] ? t("empty") : this.board.standing(view, seat)));
  }

  eventLine({ seat, move, outcome }, view) {
    return [
      h("b", { class: `who seat-${seat}` }, this.names[seat]),
      " ",
      this.board.describe(move, outcome, view),
    ];
  }
}
