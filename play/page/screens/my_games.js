// The seats that this browser holds. Tokens stay out of the address, which people pass on.
import { fragment, recall, remember } from "../core/browser.js";

const KEPT = 50;

export function myGames() {
  return recall("games", []);
}

export function enterGame(token) {
  const id = token.slice(0, 6);
  remember("games", [{ id, token }, ...myGames().filter((game) => game.id !== id)].slice(0, KEPT));
  location.hash = `game=${id}`;
}

export function currentGame() {
  return myGames().find((game) => game.id === fragment().get("game")) ?? {};
}

export function noteGame(id, notes) {
  remember("games", myGames().map((game) => (game.id === id ? { ...game, ...notes } : game)));
}
