// The seats that this browser holds. Their tokens stay out of the address, which people pass on.
import { fragment } from "../../core/browser.js";
import { recall, remember } from "../../core/storage.js";

/**
 * @typedef {object} MyGame
 * @property {string} id What the address calls the game.
 * @property {string} token The token of this browser's seat.
 * @property {string[]} [invitations] Those that this browser was given to pass on.
 */

/** @returns {MyGame[]} Newest first. */
export function myGames() {
  return recall("games", []);
}

/**
 * Remember a seat.
 * @param {string} token
 * @returns {string} The game's address.
 */
export function addGame(token) {
  let game = myGames().find((known) => known.token === token);
  if (!game) {
    game = { id: token.slice(0, 12), token };
    remember("games", [game, ...myGames()]);
  }
  return `#game=${game.id}`;
}

/** @returns {MyGame | {}} The game that the address names, if this browser holds it. */
export function currentGame() {
  return myGames().find((game) => game.id === fragment().get("game")) ?? {};
}

/**
 * Remember a game's invitations, so that this browser never uses up one that it should pass on.
 * @param {string} id
 * @param {Array<{invitation: string | null}>} seats
 */
export function noteInvitations(id, seats) {
  const games = myGames();
  const game = games.find((known) => known.id === id);
  const open = seats.map((seat) => seat.invitation).filter(Boolean);
  game.invitations = [...new Set([...(game.invitations ?? []), ...open])];
  remember("games", games);
}
