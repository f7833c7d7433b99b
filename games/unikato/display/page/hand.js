// The player's rack, and the buttons beside it.
import { classes, fill, h } from "../../core/dom.js";
import { steerByArrows } from "../../core/keys.js";
import { allows, meaningOfEnd } from "./moves.js";
import { say } from "./phrases.js";
import { rankBadge, tilePicture } from "./tiles.js";

/** Shows the player's own tiles. Its `element` goes below the table. */
export class Hand {
  /**
   * @param {object} options
   * @param {number} options.rackSize How many tiles a full rack holds.
   * @param {(tile: number) => string} options.nameOfTile
   * @param {(tile: number) => void} options.onChoose Hears a click on a rack tile.
   * @param {(move: object) => void} options.play Plays the move of a button.
   */
  constructor({ rackSize, nameOfTile, onChoose, play }) {
    this.nameOfTile = nameOfTile;
    this.onChoose = onChoose;
    this.play = play;
    this.shownTiles = null;
    this.rack = h("div", {
      class: "rack",
      role: "group",
      "aria-label": say("rack"),
      vars: { slots: rackSize, "slots-in-two-rows": Math.ceil(rackSize / 2) },
    });
    this.actions = h("div", { class: "actions" });
    this.element = h("div", { class: "hand" }, this.rack, this.actions);
    steerByArrows(this.rack, "button");
  }

  /** Draw the rack of `view`. `chosen` is the tile that the player has lifted, or null. */
  show(view, { legal, marks, chosen }) {
    const mayChoose = legal.length > 0 && !["swap", "refill"].includes(view.phase);
    const buttons = view.rack.map((tile) => {
      const name = this.nameOfTile(tile);
      const fits = allows(legal, "place", tile);
      const fresh = this.shownTiles !== null && !this.shownTiles.includes(tile);
      const attributes = {
        class: classes("piece", { fits, fresh }),
        "data-key": `rack ${tile}`,
        "aria-label": fits ? say("label fits", { tile: name }) : name,
        "aria-pressed": String(tile === chosen),
        disabled: !mayChoose,
        onclick: () => this.onChoose(tile),
      };
      const badge = rankBadge(marks, ["place", "give"], tile);
      return h("button", attributes, tilePicture(tile, name), badge);
    });
    this.shownTiles = view.rack;
    fill(this.rack, buttons);
    this.showActions(view, legal, chosen);
  }

  showActions(view, legal, chosen) {
    const canLay = allows(legal, "place");
    const swap = {
      id: "swap",
      class: canLay ? "" : "primary",
      disabled: chosen === null,
      onclick: () => this.play({ move: "give", tile: chosen }),
    };
    const end = {
      id: "end",
      class: canLay || view.phase === "bonus" ? "" : "primary",
      onclick: () => this.play({ move: "end" }),
    };
    fill(
      this.actions,
      allows(legal, "give") && h("button", swap, `⇄ ${say("button swap")}`),
      allows(legal, "end") && h("button", end, say(`button ${meaningOfEnd(view)}`)),
    );
  }

  /** @returns {?HTMLElement} The first element that fits one of the selectors, tried in order. */
  find(...selectors) {
    return selectors.map((selector) => this.element.querySelector(selector)).find(Boolean);
  }
}
