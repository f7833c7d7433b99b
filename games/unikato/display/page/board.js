// Unikato's board: table, pool and bag, rack. screens/stage.js says what its methods are for.
import { classes, fill, h, range } from "../../core/dom.js";
import { focusIsFree, leadFocus, steerByArrows } from "../../core/keys.js";
import { localized } from "../../core/language.js";
import { ignoreRepeatedPress } from "../../core/repeats.js";
import { Table } from "./table.js";
import { tilePicture } from "./tiles.js";
import { say } from "./words.js";

const WARNED_TURNS_EACH = 3; // before a stalemate

export function createBoard(options) {
  return new Board(options);
}

class Board {
  constructor({ materials, me, nameOf, bySeat, play, signal }) {
    Object.assign(this, { materials, me, nameOf, bySeat, play, chosen: null, legal: [] });
    this.table = new Table({
      nameOfTile: (tile) => this.nameOfTile(tile),
      relatives: materials.relatives,
      onCell: (x, y) => this.lay(x, y),
      signal,
    });
    this.rack = h("div", { class: "rack", role: "group", "aria-label": say("rack"), vars: { slots: materials.rules.rack_size } });
    this.actions = h("div", { class: "actions" });
    this.main = this.table.element;
    this.side = h("section", { class: "supply" });
    this.tray = h("div", { class: "hand" }, this.rack, this.actions);
    steerByArrows(this.rack, "button");
    steerByArrows(this.side, "button");
    addEventListener("keydown", (event) => event.key === "Escape" && this.putBack(), { signal });
  }

  show(view, { legal, events, marks }) {
    const takesFocus = legal.length > 0 && focusIsFree(this.table.targets, this.side, this.tray);
    const fresh = this.view ? view.rack.filter((tile) => !this.view.rack.includes(tile)) : [];
    Object.assign(this, { view, legal, marks, chosen: null });
    const recent = recentTiles(events, view);
    this.table.show(view, recent, marks);
    this.drawBadges(events);
    this.drawSupply();
    this.drawHand(fresh);
    if (takesFocus) leadFocus(this.firstChoice());
  }

  /** It offers only what is legal. */
  prompt({ phase, take_blocked }, legal) {
    const can = (kind) => legal.some(({ move }) => move === kind);
    if (legal.length === 0) return "";
    if (phase === "chain") return say(can("place") ? "do chain" : "do chain stuck");
    if (can("take")) return say(can("draw") ? `do ${phase}` : "do take");
    if (can("draw")) return say(take_blocked ? "do draw closed" : "do draw");
    return say(["do", phase, ...["place", "give"].filter(can)].join(" "));
  }

  standing(view, seat) {
    const count = view.rack_sizes[seat];
    const known = seat === view.seat ? [] : view.known[seat];
    return [
      h("span", { class: "backs" },
        range(count - known.length).map(() => h("i")),
        known.map((tile) => tilePicture(tile, `${say("known")}: ${this.nameOfTile(tile)}`))),
      h("span", {}, say(count === 1 ? "one tile" : "tiles", { count })),
      view.rounds > 1 && h("span", { class: "penalties", title: say("penalties", { count: view.penalties[seat] }) },
        view.penalties[seat] ? `−${view.penalties[seat]}` : "0"),
    ];
  }

  describe({ move, tile }, { bonus }) {
    const picture = tile !== undefined && tilePicture(tile, this.nameOfTile(tile));
    return [say(move, { tile: picture }), bonus && [" ", h("span", { class: "tag gold" }, `★ ${say("bonus")}`)]];
  }

  results({ seat, outcome: { ended } }) {
    if (!ended) return [];
    const { round, is_stalemate, is_tie_broken, left, penalties, winners } = ended;
    const cause = is_stalemate
      ? [say("stalemate", { count: this.materials.idle_limit }), is_tie_broken && [" ", say("tie broken")]]
      : say(seat === this.me ? "you went out" : "went out", { name: this.nameOf(seat) });
    const names = winners.map(this.nameOf).join(", ");
    return [
      [cause, " ", say("left", { counts: this.bySeat(left) })],
      ...(this.materials.rules.rounds > 1 ? [say("round won", { round: round + 1, names, points: this.bySeat(penalties) })] : []),
    ];
  }

  ending(before, { move, outcome, view }) {
    if (!outcome.round_over) return null;
    const last = { ...before, phase: "over", to_move: null, penalties: view.penalties };
    last.rack_sizes = outcome.ended.left;
    last.known = before.known.map((tiles) => tiles.filter((tile) => tile !== move.tile));
    if (move.move === "place") {
      last.table = [...before.table, move];
      last.rack = before.rack.filter((tile) => tile !== move.tile);
    }
    return last;
  }

  pause() {
    return 750;
  }

  refused(move) {
    if (move.move === "place") this.table.blame(move);
  }

  nameOfTile(tile) {
    return localized(this.materials.tiles[tile]);
  }

  moves(kind, tile) {
    return this.legal.filter((move) => move.move === kind && (tile === undefined || move.tile === tile));
  }

  choose(tile) {
    this.chosen = tile === this.chosen ? null : tile;
    this.drawHand();
    ignoreRepeatedPress();
    if (this.chosen !== null) leadFocus(this.table.targets.firstChild ?? this.actions.querySelector("#swap:enabled"));
  }

  putBack() {
    const tile = this.chosen;
    if (tile === null) return;
    this.choose(tile);
    leadFocus(this.rack.querySelector(`[data-key="rack ${tile}"]`));
  }

  lay(x, y) {
    if (this.chosen !== null && this.table.isOpen(x, y)) this.play({ move: "place", tile: this.chosen, x, y });
  }

  firstChoice() {
    return this.side.querySelector(".open") ?? this.rack.querySelector(".fits")
      ?? this.actions.querySelector("#end") ?? this.rack.querySelector("button");
  }

  rank(kinds, tile) {
    const mark = this.marks.find(({ move }) => kinds.includes(move.move) && move.tile === tile);
    return mark && h("span", { class: "rank" }, mark.rank);
  }

  drawBadges(events) {
    const { phase, bonus_earned, in_bonus } = this.view;
    const count = events.length - 1 - events.findLastIndex(({ move, outcome }) => move.move !== "place" || outcome.round_over);
    fill(this.table.badge, phase !== "over" && [
      phase === "chain" && count > 1 && h("span", { class: "tag" }, say("chain", { count })),
      (bonus_earned || in_bonus) && h("span", { class: "tag gold" }, `★ ${say("bonus")}`),
    ]);
  }

  drawSupply() {
    const { pool, bag, given, take_blocked } = this.view;
    const disabled = this.legal.length === 0;
    const receiving = this.moves("take").length + this.moves("draw").length > 0;
    const poolTile = (tile) => h("button", {
      class: classes("piece", { open: this.moves("take", tile).length, barred: take_blocked || given.includes(tile) }),
      "data-key": `pool ${tile}`,
      disabled,
      tabindex: receiving ? 0 : -1,
      onclick: () => this.play({ move: "take", tile }),
    }, tilePicture(tile, this.nameOfTile(tile)), this.rank(["take"], tile));
    fill(this.side,
      h("div", {}, h("h2", {}, say("bag name")), h("button", {
        class: classes("piece bag", { open: this.moves("draw").length, empty: bag === 0 }),
        "data-key": "bag",
        "aria-label": say("bag", { count: bag }),
        disabled,
        tabindex: receiving ? 0 : -1,
        onclick: () => this.play({ move: "draw" }),
      }, h("b", {}, bag), this.rank(["draw"]))),
      h("div", {}, h("h2", {}, say("pool")), h("div", { class: "pool" }, pool.map(poolTile))),
      this.stalemateWarning());
  }

  stalemateWarning() {
    const { phase, idle, active, bag, players, take_blocked } = this.view;
    const count = this.materials.idle_limit - idle;
    if (phase === "over" || (!take_blocked && (active || count > WARNED_TURNS_EACH * players))) return null;
    const key = take_blocked ? "pool closed" : `${bag > 0 ? "closes" : "ends"} ${count === 1 ? "now" : "soon"}`;
    return h("p", { class: "stalling", role: "status" }, say(key, { count, idle }));
  }

  drawHand(fresh = []) {
    const { view, chosen } = this;
    const mayChoose = this.legal.length > 0 && !["swap", "refill"].includes(view.phase);
    const rackTile = (tile) => {
      const fits = this.moves("place", tile).length > 0;
      const name = this.nameOfTile(tile);
      return h("button", {
        class: classes("piece", { fits, fresh: fresh.includes(tile) }),
        "data-key": `rack ${tile}`,
        "aria-label": fits ? say("fits", { name }) : name,
        "aria-pressed": String(tile === chosen),
        disabled: !mayChoose,
        onclick: () => this.choose(tile),
      }, tilePicture(tile, name), this.rank(["place", "give"], tile));
    };
    fill(this.rack, view.rack.map(rackTile));
    this.table.offer(this.moves("place", chosen));
    const canLay = this.moves("place").length > 0;
    fill(this.actions,
      this.moves("give").length > 0 && h("button", {
        id: "swap",
        class: canLay ? "" : "primary",
        disabled: chosen === null,
        onclick: () => this.play({ move: "give", tile: chosen }),
      }, `⇄ ${say("swap")}`),
      this.moves("end").length > 0 && h("button", {
        id: "end",
        class: canLay || view.phase === "bonus" ? "" : "primary",
        onclick: () => this.play({ move: "end" }),
      }, say(meaningOfEnd(view))));
  }
}

function meaningOfEnd({ phase, bonus_earned }) {
  if (phase === "chain") return bonus_earned ? "to bonus" : "end turn";
  return phase === "bonus" ? "decline" : "pass";
}

/** The tiles that each seat laid in its latest turn of this round, with that seat. */
function recentTiles(events, view) {
  const recent = new Map();
  const met = new Set();
  let previous;
  for (const { seat, move, outcome } of [...events].reverse()) {
    if ((outcome.round_over && view.phase !== "over") || (seat !== previous && met.has(seat))) break;
    met.add((previous = seat));
    if (move.move === "place") recent.set(move.tile, seat);
  }
  return recent;
}
