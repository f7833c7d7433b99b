// The screen around a board, for games and replays alike.
//
// A board has the elements `main`, `side` and `tray`, and these methods:
//   show(view, {legal, facts, cautions, events, marks})
//                                   draw; `events` led here, `marks` are moves to point out
//   prompt(view, legal)             what the player should do now
//   standing(view, seat)            a seat's pieces and points
//   describe(move, outcome, view)   a move in words and pictures
//   results(event)                  lines on what the move settled for the table: a vote, a round
//   ending(before, event)           if the event ends a round, the view to dwell on
//   summary(view)                   the result of a game that has no winner
//   refused(move)                   point out what stood in a move's way
//   pause(event)                    milliseconds to dwell on an event before the next
import { classes, fill, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { bar, openDialog, openHowTo, show } from "./frame.js";
import { winnersText } from "./seats.js";

export class Stage {
  /** `me` is the person's seat, or null for an onlooker. `vacancy(seat)` fills an empty seat's card. */
  constructor({ kit, materials, heading, tools = [], panel, footer, me, vacancy, ...boardOptions }) {
    Object.assign(this, { me, vacancy, names: [], absent: [] });
    const nameOf = (seat) => this.names[seat];
    const bySeat = (numbers) => numbers.map((number, seat) => [seat > 0 && " · ", this.who(seat), `\u00a0(${number})`]);
    this.board = kit.createBoard({ materials, me, nameOf, bySeat, ...boardOptions });
    this.round = h("span", { class: "round" });
    this.seats = h("ul", { class: "seats" });
    this.status = h("div", { class: "status", role: "status" });
    this.latest = h("div", { class: "latest", "aria-live": "polite" });
    this.settled = h("section", { class: "settled", "aria-live": "polite" });
    this.log = h("ol", { class: "log", tabindex: 0, "aria-label": t("moves") });
    this.banner = h("div", { class: "banner-place" });
    const tool = (id, key, sign, onclick) => h("button", { id, "aria-label": t(key), title: t(key), onclick }, sign);
    const moves = tool("moves", "moves", "☰", () => openDialog(t("moves"), this.log.cloneNode(true)));
    const help = tool("help", "how to play", "?", () => openHowTo(kit, materials.rules));
    this.element = h("main", { class: `stage ${materials.rules.game}` },
      this.seats,
      h("div", { class: "news" }, this.status, this.latest),
      h("div", { class: "board" }, this.board.main, this.banner),
      h("div", { class: "side" },
        panel,
        this.settled,
        this.board.side,
        h("section", { class: "history" }, h("h2", {}, t("moves")), this.log)),
      h("div", { class: "tray" }, this.board.tray, footer));
    show("game", bar([heading, this.round], tools, moves, help), this.element,
      kit.credit && h("p", { class: "credit" }, kit.credit));
  }

  draw(view, events, { legal = [], status, ...more } = {}) {
    this.board.show(view, { legal, events, marks: [], ...more });
    this.drawSurroundings(view, events, { legal, status });
  }

  /** All but the board, which keeps what the player has typed or chosen. */
  drawSurroundings(view, events, { legal, status }) {
    fill(this.round, view.rounds > 1 && t("round", { round: view.round + 1, rounds: view.rounds }));
    fill(this.seats, this.names.map((name, seat) => this.seatCard(view, name, seat)));
    fill(this.status, status ?? this.statusText(view, legal));
    fill(this.latest, events.length > 0 && this.eventLine(events.at(-1), view));
    const fresh = view.phase === "over" ? [] : this.freshEvents(events);
    fill(this.settled, fresh.map((event) => this.results(event)));
    fill(this.log, events.flatMap((event) => [
      h("li", {}, this.eventLine(event, view)),
      ...this.board.results(event).map((line) => h("li", { class: classes("result", { fresh: fresh.includes(event) }) }, line)),
    ]).reverse());
    this.element.dataset.phase = view.phase;
    this.element.dataset.step = events.at(-1)?.step ?? 0;
    this.element.classList.toggle("my-turn", legal.length > 0);
  }

  /** This player's latest move and all since; for an onlooker, the latest move. */
  freshEvents(events) {
    return events.slice(this.me === null ? -1 : Math.max(0, events.findLastIndex(({ seat }) => seat === this.me)));
  }

  results(event) {
    return this.board.results(event).map((line) => h("p", {}, line));
  }

  announce(...content) {
    fill(this.banner, content.length > 0 && h("div", { class: "banner" }, content));
  }

  result(view) {
    if (view.phase !== "over") return t("breaks off");
    return view.winners.length > 0 ? winnersText(view.winners, this.names, this.me) : this.board.summary(view);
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
      h("span", { class: "standing" }, this.absent[seat] ? this.vacancy(seat) : this.board.standing(view, seat)));
  }

  who(seat) {
    return h("b", { class: `who seat-${seat}` }, this.names[seat]);
  }

  eventLine({ seat, move, outcome }, view) {
    return [h("span", { class: "mover" }, this.who(seat)), " ", this.board.describe(move, outcome, view)];
  }
}
