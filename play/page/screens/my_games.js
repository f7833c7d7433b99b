// The seats that this browser holds, newest first. Tokens stay out of the address, which people
// pass on.
import { fragment, recall, remember } from "../core/browser.js";

export function myGames() {
  return recall("games", []);
}

/** Returns the game's address. */
export function addGame(token) {
  const id = token.slice(0, 12);
  const known = myGames().find((game) => game.token === token);
  if (!known) remember("games", [{ id, token }, ...myGames()]);
  return `#game=${known?.id ?? id}`;
}

export function currentGame() {
  return myGames().find((game) => game.id === fragment().get("game")) ?? {};
}

/** So that this browser never uses up an invitation that it was meant to pass on. */
export function noteInvitations(id, seats) {
  const add = (game) => {
    const invitations = new Set([...(game.invitations ?? []), ...seats.flatMap((seat) => seat.invitation ?? [])]);
    return { ...game, invitations: [...invitations] };
  };
  remember("games", myGames().map((game) => (game.id === id ? add(game) : game)));
}
