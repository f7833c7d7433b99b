// Reading moves: those that are legal, and those that were made.

/**
 * @param {object[]} legal The player's legal moves.
 * @param {string} kind Such as "place".
 * @param {?number} [tile] If it is left out, any tile will do.
 * @returns {object[]} The legal moves of that kind with that tile.
 */
export function movesOf(legal, kind, tile) {
  return legal.filter((move) => move.move === kind && (tile === undefined || move.tile === tile));
}

/** @returns {boolean} Whether `movesOf` finds any move for the same arguments. */
export function allows(legal, kind, tile) {
  return movesOf(legal, kind, tile).length > 0;
}

/**
 * @param {object} view The mover's view.
 * @returns {string} What the move `end` does there, as the phrases' keys name it.
 */
export function meaningOfEnd({ phase, bonus_earned }) {
  if (phase === "chain") return bonus_earned ? "to bonus" : "end turn";
  return phase === "bonus" ? "decline" : "pass";
}

/**
 * @param {object[]} events The latest moves, the oldest first.
 * @returns {object[]} Those since the last deal.
 */
export function eventsOfRound(events) {
  return events.slice(events.findLastIndex(({ outcome }) => outcome.tiles_left) + 1);
}

/**
 * @param {object[]} events The moves of this round.
 * @param {number} players How many seats there are.
 * @returns {Map<number, number>} The tiles laid in each seat's latest turn, with that seat.
 */
export function recentTiles(events, players) {
  const seatByTile = new Map();
  // Alone, the seat never changes, and all that is recent is the player's own doing.
  if (players === 1) return seatByTile;
  const seatsMet = new Set();
  let laterSeat = null;
  for (const { seat, move } of [...events].reverse()) {
    if (seat !== laterSeat && seatsMet.has(seat)) break;
    seatsMet.add(seat);
    laterSeat = seat;
    if (move.move === "place") seatByTile.set(move.tile, seat);
  }
  return seatByTile;
}

/**
 * @param {object[]} events The moves of this round.
 * @returns {number} How many tiles have just been laid in a row.
 */
export function chainLength(events) {
  const endsChain = ({ move, outcome }) => move.move !== "place" || outcome.results;
  return events.length - 1 - events.findLastIndex(endsChain);
}
