// The screen around a board, for games and replays alike.
//
// Every part has a cell of its own in a grid, so none can cover another. A part that has more to
// show than fits scrolls.
//
// A kit's `createBoard` gets {materials, me, nameOf, bySeat, notes, play, search, signal}. The board
// that it returns has the elements `main` and `side`, perhaps a `tray` below them and `badges` for
// the status line, and these methods:
//   show(view, {legal, facts, cautions, events, marks})
//                                   draw; `events` led here, `marks` are moves to point out
//   prompt(view, legal)             what the player should do now
//   standing(view, seat)            a seat's pieces and points
//   describe(move, outcome, view)   a move that was made, in words and pictures
//   propose(move, view)             optional: a move that could be made, for a replay's advice
//   results(event)                  lines on what the move settled for the table: a vote, a round
//   ending(before, event)           if the event ends a round, the view to dwell on
//   summary(view)                   the result of a game that has no winner
//   refused(move)                   point out what stood in a move's way
//   pause(event)                    milliseconds to dwell on an event before the next
//
// An event is {step, seat, move, outcome}: a move as one seat saw it, and what came of it.
// Resigning is the same in every game, so boards never hear of it.
import { classes, fill, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { isRepeatedToggle } from "../core/repeats.js";
import { scrolling } from "../core/scrolling.js";
import { signButton } from "./controls.js";
import { bar, credit, notices, openDialog, openHowTo, show } from "./frame.js";
import { winnersText } from "./seats.js";

/** The move by which a player gives up. */
export const RESIGN = { move: "resign" };

/**
 * @param {object} [event]
 * @returns {boolean} Whether someone gave up with it.
 */
export function isResignation(event) {
  return event?.move.move === RESIGN.move;
}

/** The seats, the status line, the board and the list of moves. Making one shows it. */
export class Stage {
  /** What each seat is called. Set it before drawing. */
  names = [];

  /** For each seat, whether its guest has yet to join. */
  isEmpty = [];

  /**
   * @param {object} options Those that are not listed here go to the board.
   * @param {import("../core/kits.js").Kit} options.kit
   * @param {object} options.materials The rules and the pieces, as the server sends them.
   * @param {number | null} options.me The player's seat, or null for an onlooker.
   * @param {*} options.heading What the bar says.
   * @param {*} [options.tools] More buttons for the bar.
   * @param {HTMLElement} [options.panel] Goes beside the board.
   * @param {HTMLElement} [options.footer] Goes below the board.
   * @param {(seat: number) => *} [options.emptySeat] Fills the card of a seat that is empty.
   */
  constructor({ kit, materials, me, heading, tools, panel, footer, emptySeat, ...boardOptions }) {
    this.me = me;
    this.emptySeat = emptySeat;
    this.board = kit.createBoard({
      materials,
      me,
      nameOf: (seat) => this.names[seat],
      bySeat: (numbers) => this.numbersBySeat(numbers),
      ...boardOptions,
    });

    this.round = h("span", { class: "round" });
    this.seats = h("ul", { class: "seats" });
    this.status = h("div", { class: "status", role: "status" });
    this.latestMove = h("div", { class: "latest", "aria-live": "polite" });
    this.recentResults = scrolling(h("section", { class: "settled", "aria-live": "polite" }));
    this.log = scrolling(h("ol", { class: "log", tabindex: 0, "aria-label": t("moves") }));
    this.banner = h("section", { class: "banner" });
    const news = h("div", { class: "news" }, this.status, this.latestMove, this.board.badges);
    const history = h("section", { class: "history" }, h("h2", {}, t("moves")), this.log);
    const sections = [this.banner, panel, this.recentResults, this.board.side, history];
    this.side = scrolling(h("div", { class: "side" }, sections));
    this.element = h(
      "main",
      { class: `stage ${materials.rules.game}` },
      this.seats,
      news,
      h("div", { class: "board" }, this.board.main, notices),
      this.side,
      h("div", { class: "tray" }, this.board.tray, footer),
    );

    const copyOfLog = () => h("ol", { class: "log" }, [...this.log.cloneNode(true).children]);
    const openLog = () => openDialog(t("moves"), copyOfLog());
    const logButton = signButton("moves", "☰", t("moves"), openLog);
    const helpButton = signButton("help", "?", t("how to play"), () =>
      openHowTo(kit, materials.rules),
    );
    show(
      "game",
      bar([heading, this.round], tools, logButton, helpButton),
      this.element,
      credit(kit),
    );
  }

  /**
   * Draw a position.
   * @param {object} view
   * @param {object[]} events The latest moves, which led to it.
   * @param {object} [options] For the board's `show`. A `status` replaces the usual status line,
   *   and `isBusy` says that the board takes no move just now.
   */
  draw(view, events, { legal = [], status, isBusy, ...boardOptions } = {}) {
    const moves = events.filter((event) => !isResignation(event));
    this.board.show(view, { legal, events: moves, marks: [], ...boardOptions });
    this.drawSurroundings(view, events, { legal, status, isBusy });
  }

  /** Like `draw`, but leave the board alone, with what the player has typed or chosen on it. */
  drawSurroundings(view, events, { legal, status, isBusy = false }) {
    const latest = events.at(-1);
    const recent = view.phase === "over" ? [] : this.recentEvents(events);
    const seatCards = this.names.map((name, seat) => this.seatCard(view, name, seat));
    const recentResults = recent.map((event) => this.results(event));
    const logEntries = events.flatMap((event) =>
      this.logEntries(event, view, recent.includes(event)),
    );

    fill(this.round, view.rounds > 1 && t("round", { round: view.round + 1, rounds: view.rounds }));
    fill(this.seats, seatCards);
    fill(this.status, status ?? this.statusText(view, legal));
    fill(this.latestMove, latest && this.eventLine(latest, view));
    fill(this.recentResults, recentResults);
    fill(this.log, logEntries.reverse());
    this.element.dataset.phase = view.phase;
    this.element.dataset.step = latest?.step ?? 0;
    this.element.classList.toggle("my-turn", legal.length > 0 && !isBusy);
    this.element.classList.toggle("busy", isBusy);
  }

  /**
   * Show a result beside the board. Without one, remove it.
   * @param {{headline?: HTMLElement, lines: *, buttons?: HTMLElement}} [result]
   */
  announce(result) {
    this.element.classList.toggle("announcing", Boolean(result));
    fill(this.banner, result && bannerContent(result));
    this.side.scrollTop = 0;
  }

  /** Who has won, or how a game without a winner went. `lastEvent` is the one that ended it. */
  result(view, lastEvent) {
    if (view.phase !== "over") return t("breaks off");
    const isMatch = view.rounds > 1;
    if (view.winners.length > 0) return winnersText(view.winners, this.names, this.me, isMatch);
    return isResignation(lastEvent) ? t("game over") : this.board.summary(view);
  }

  /** What an event settled for the whole table, as paragraphs. */
  results(event) {
    if (isResignation(event)) return [h("p", {}, this.eventLine(event))];
    return this.board.results(event).map((line) => h("p", {}, line));
  }

  /** Who moved, and how. */
  eventLine(event, view) {
    const mover = h("span", { class: "mover" }, this.colouredName(event.seat));
    if (isResignation(event)) return [mover, " ", t("resigned")];
    return [mover, " ", this.board.describe(event.move, event.outcome, view)];
  }

  /** The player's latest move and all since. For an onlooker, the latest move. */
  recentEvents(events) {
    if (this.me === null) return events.slice(-1);
    const myLatest = events.findLastIndex(({ seat }) => seat === this.me);
    return events.slice(Math.max(0, myLatest));
  }

  logEntries(event, view, isRecent) {
    const results = isResignation(event) ? [] : this.board.results(event);
    const resultEntry = (line) => h("li", { class: classes("result", { fresh: isRecent }) }, line);
    return [h("li", {}, this.eventLine(event, view)), ...results.map(resultEntry)];
  }

  statusText(view, legal) {
    if (view.phase === "over") return t("game over");
    if (view.to_move === this.me) return this.board.prompt(view, legal);
    const name = this.names[view.to_move];
    return t(this.isEmpty[view.to_move] ? "waiting for" : "to move", { name });
  }

  seatCard(view, name, seat) {
    const active = seat === view.to_move;
    const winner = view.winners.includes(seat);
    const standing = this.isEmpty[seat] ? this.emptySeat(seat) : this.board.standing(view, seat);
    return h(
      "li",
      { class: classes(`seat-${seat}`, { active, winner }), "aria-current": active && "true" },
      h("span", { class: "pawn" }),
      h("b", { class: "name", title: name }, name),
      h("span", { class: "standing" }, standing),
    );
  }

  colouredName(seat) {
    return h("b", { class: `who seat-${seat}` }, this.names[seat]);
  }

  /** Such as "You (3) · Ada (5)". */
  numbersBySeat(numbers) {
    return numbers.map((number, seat) => [
      seat > 0 && " · ",
      h("span", { class: "unbroken" }, this.colouredName(seat), ` (${number})`),
    ]);
  }
}

/** The lines under a headline can be folded away, which gives a phone's board more room. */
function bannerContent({ headline, lines, buttons }) {
  const details = scrolling(h("div", { class: "details" }, lines));
  const foldButton = signButton("fold", "", t("details"), () => {
    if (!isRepeatedToggle(foldButton)) unfold(details.hidden);
  });

  function unfold(isOpen) {
    details.hidden = !isOpen;
    foldButton.setAttribute("aria-expanded", isOpen);
    fill(foldButton, isOpen ? "×" : "…");
  }

  unfold(true);
  const header = headline && h("header", {}, headline, details.hasChildNodes() && foldButton);
  return [header, details, buttons];
}
