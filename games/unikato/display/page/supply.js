// The bag and the pool, and the warning before a stalemate.
import { classes, fill, h } from "../../core/dom.js";
import { steerByArrows } from "../../core/keys.js";
import { scrolling } from "../../core/scrolling.js";
import { allows } from "./moves.js";
import { say } from "./phrases.js";
import { rankBadge, tilePicture } from "./tiles.js";

const WARNED_TURNS_PER_PLAYER = 3;

/** Shows where new tiles come from. Its `element` goes beside the table. */
export class Supply {
  /**
   * @param {object} options
   * @param {(tile: number) => string} options.nameOfTile
   * @param {number} options.idleLimit After so many idle turns the pool closes or the round ends.
   * @param {(move: object) => void} options.onChoose Gets the move `take` or `draw` of a click.
   */
  constructor({ nameOfTile, idleLimit, onChoose }) {
    this.nameOfTile = nameOfTile;
    this.idleLimit = idleLimit;
    this.onChoose = onChoose;
    this.bag = h("div");
    this.pool = scrolling(h("div", { class: "pool" }));
    this.warning = h("p", { class: "stalling", role: "status" });
    const headings = [h("h2", {}, say("bag")), h("h2", {}, say("pool"))];
    this.element = h("section", { class: "supply" }, headings, this.bag, this.pool, this.warning);
    steerByArrows(this.element, "button");
  }

  /** Draw `view`. `isSwapping` says that a rack tile is chosen which a click would swap. */
  show(view, { legal, marks, isSwapping }) {
    const isReceiving = allows(legal, "take") || allows(legal, "draw");
    // A piece that cannot be taken stays enabled, so that a click on it is answered with the rule.
    const piece = (move, isAvailable, attributes, content) => {
      const state = {
        bag: move.move === "draw",
        barred: !isAvailable,
        open: allows(legal, move.move, move.tile),
        swappable: isSwapping && isAvailable,
      };
      const button = {
        class: classes("piece", state),
        disabled: legal.length === 0,
        tabindex: isReceiving || isSwapping ? 0 : -1,
        onclick: () => this.onChoose(move),
        ...attributes,
      };
      return h("button", button, content, rankBadge(marks, [move.move], move.tile));
    };
    const bagLabel = say("label bag", { count: view.bag });
    const bagAttributes = { "data-key": "bag", "aria-label": bagLabel };
    const bag = piece({ move: "draw" }, view.bag > 0, bagAttributes, h("b", {}, view.bag));
    const pool = view.pool.map((tile) => {
      const isAvailable = !view.take_blocked && !view.given.includes(tile);
      const picture = tilePicture(tile, this.nameOfTile(tile));
      return piece({ move: "take", tile }, isAvailable, { "data-key": `pool ${tile}` }, picture);
    });
    fill(this.bag, bag);
    fill(this.pool, pool);
    fill(this.warning, this.stalemateWarning(view));
  }

  stalemateWarning({ phase, idle, active, bag, players, take_blocked }) {
    if (phase === "over") return null;
    if (take_blocked) return say("pool closed", { count: idle });
    const turnsLeft = this.idleLimit - idle;
    if (active || turnsLeft > WARNED_TURNS_PER_PLAYER * players) return null;
    return say(bag > 0 ? "pool closes" : "round ends", { count: turnsLeft });
  }
}
