// Unikato's board: the table, the supply beside it and the player's hand below.
// screens/stage.js says what a board's methods are for.
import { fill, h, range } from "../../core/dom.js";
import { focusIsFree, leadFocus } from "../../core/keys.js";
import { localized } from "../../core/language.js";
import { ignoreRepeatedPress } from "../../core/repeats.js";
import { resultLines } from "../../core/results.js";
import { Hand } from "./hand.js";
import { allows, chainLength, eventsOfRound, meaningOfEnd, movesOf, recentTiles } from "./moves.js";
import { say } from "./phrases.js";
import { Supply } from "./supply.js";
import { Table } from "./table.js";
import { tilePicture } from "./tiles.js";

const PAUSE_MILLISECONDS = 750;

/**
 * @param {object} options What the stage gives every board.
 * @returns {Board}
 */
export function createBoard(options) {
  return new Board(options);
}

class Board {
  constructor({ materials, me, nameOf, bySeat, play, signal }) {
    const nameOfTile = (tile) => localized(materials.tiles[tile]);
    this.nameOfTile = nameOfTile;
    this.wording = { say, me, nameOf, bySeat };
    this.play = play;
    this.chosen = null; // The rack tile that the player has lifted.
    this.table = new Table({
      nameOfTile,
      relatives: materials.relatives,
      onCell: (x, y) => this.lay(x, y),
      signal,
    });
    this.supply = new Supply({
      nameOfTile,
      idleLimit: materials.idle_limit,
      onChoose: (move) => this.receive(move),
    });
    this.hand = new Hand({
      rackSize: materials.rules.rack_size,
      nameOfTile,
      onChoose: (tile) => this.choose(tile),
      play,
    });
    this.main = this.table.element;
    this.side = this.supply.element;
    this.tray = this.hand.element;
    this.badges = h("div", { class: "turn-badges" });
    addEventListener("keydown", (event) => event.key === "Escape" && this.putBack(), { signal });
  }

  // What the stage calls.

  show(view, { legal, events, marks }) {
    const takesFocus = legal.length > 0 && focusIsFree(this.table.targets, this.side, this.tray);
    this.view = view;
    this.legal = legal;
    this.marks = marks;
    this.chosen = null;
    // While the stage dwells on a round's end, the last event is the one that ended it.
    const thisRound =
      view.phase === "over"
        ? [...eventsOfRound(events.slice(0, -1)), ...events.slice(-1)]
        : eventsOfRound(events);
    this.table.show(view, recentTiles(thisRound, view.players), marks);
    fill(this.badges, view.phase !== "over" && turnBadges(view, chainLength(thisRound)));
    this.showChoices();
    if (takesFocus) {
      leadFocus(this.side.querySelector(".open") ?? this.hand.find(".fits", "#end", "button"));
    }
  }

  prompt({ phase, take_blocked }, legal) {
    if (legal.length === 0) return "";
    if (phase === "chain") return say(allows(legal, "place") ? "do chain" : "do chain stuck");
    if (allows(legal, "take")) return say(allows(legal, "draw") ? `do ${phase}` : "do take");
    if (allows(legal, "draw")) return say(take_blocked ? "do draw closed" : "do draw");
    const possible = ["place", "give"].filter((kind) => allows(legal, kind));
    return say(["do", phase, ...possible].join(" "));
  }

  standing(view, seat) {
    const count = view.rack_sizes[seat];
    const known = seat === view.seat ? [] : view.known[seat];
    const backs = range(count - known.length).map(() => h("i"));
    const faces = known.map((tile) => {
      return tilePicture(tile, say("known", { tiles: this.nameOfTile(tile) }));
    });
    return [
      h("span", { class: "backs" }, backs, faces),
      h("span", {}, say("tiles", { count })),
      view.points ? pointsOf(view, seat) : view.rounds > 1 && penaltiesOf(view, seat),
    ];
  }

  describe(move, outcome) {
    const words = say(`did ${move.move}`, { tile: this.pictureOf(move) });
    return [words, outcome.bonus && [" ", bonusBadge()]];
  }

  propose(move, view) {
    const key = move.move === "end" ? meaningOfEnd(view) : move.move;
    return say(`move ${key}`, { ...move, tile: this.pictureOf(move) });
  }

  results({ outcome }) {
    return resultLines(outcome, this.wording);
  }

  /** The next round is already dealt, so the old one's last position is made up from `before`. */
  ending(before, { move, outcome, view }) {
    if (!outcome.tiles_left) return null;
    const laid = move.move === "place" ? [move] : [];
    const isStillHeld = (tile) => tile !== move.tile;
    return {
      ...before,
      phase: "over",
      to_move: null,
      penalties: view.penalties,
      points: view.points,
      table: [...before.table, ...laid],
      rack: before.rack.filter(isStillHeld),
      rack_sizes: outcome.tiles_left,
      known: before.known.map((tiles) => tiles.filter(isStillHeld)),
    };
  }

  summary(view) {
    return say("solo result", { count: view.points[0] });
  }

  refused(move) {
    if (move.move === "place") this.table.blame(move);
  }

  pause() {
    return PAUSE_MILLISECONDS;
  }

  // What the player does.

  /** Lift a rack tile, or put it back if it is the lifted one. */
  choose(tile) {
    this.chosen = tile === this.chosen ? null : tile;
    this.showChoices();
    ignoreRepeatedPress();
    if (this.chosen !== null) leadFocus(this.table.targets.firstChild ?? this.hand.find("#swap"));
  }

  putBack() {
    const tile = this.chosen;
    if (tile === null) return;
    this.choose(tile);
    leadFocus(this.hand.find(`[data-key="rack ${tile}"]`));
  }

  lay(x, y) {
    if (this.chosen === null || !this.table.isOpen(x, y)) return;
    this.play({ move: "place", tile: this.chosen, x, y });
  }

  /** Take or draw. With a rack tile lifted, that tile is given first, which makes a whole swap. */
  async receive(move) {
    const isAvailable = move.move === "draw" ? this.view.bag > 0 : !this.view.take_blocked;
    if (this.isSwapping() && isAvailable) {
      const tile = this.chosen;
      await this.play({ move: "give", tile });
      // The game may have gone on in another tab instead.
      if (!this.view.given.includes(tile)) return;
    }
    this.play(move);
  }

  isSwapping() {
    return allows(this.legal, "give", this.chosen);
  }

  showChoices() {
    const { view, legal, marks, chosen } = this;
    this.supply.show(view, { legal, marks, isSwapping: this.isSwapping() });
    this.hand.show(view, { legal, marks, chosen });
    this.table.offer(movesOf(legal, "place", chosen));
  }

  pictureOf({ tile }) {
    return tile !== undefined && tilePicture(tile, this.nameOfTile(tile));
  }
}

function pointsOf(view, seat) {
  const hasTurnsLeft = view.players === 1 && view.phase !== "over";
  return [
    hasTurnsLeft &&
      h("span", { class: "turns-left" }, say("turns left", { count: view.turns_left })),
    h("span", { class: "points" }, say("points", { count: view.points[seat] })),
  ];
}

function penaltiesOf(view, seat) {
  const count = view.penalties[seat];
  const attributes = { class: "penalties", title: say("penalties", { count }) };
  return h("span", attributes, count > 0 ? `−${count}` : "0");
}

function turnBadges({ phase, bonus_earned, in_bonus }, chain) {
  const isLongChain = phase === "chain" && chain > 1;
  return [
    isLongChain && h("span", { class: "tag" }, say("chain", { count: chain })),
    (bonus_earned || in_bonus) && bonusBadge(),
  ];
}

function bonusBadge() {
  return h("span", { class: "tag gold" }, `★ ${say("bonus")}`);
}
