// What the people and agents at a table are called.
import { t } from "../core/language.js";

/**
 * @param {Array<{name: string, is_agent?: boolean}>} seats
 * @param {number | null} me The reader's seat, which is called "You".
 * @param {(name: string) => string} [nameAgent] Turns an agent's name into what is shown.
 * @returns {string[]} A name for each seat. Equal names get their seat's number.
 */
export function seatNames(seats, me, nameAgent = (name) => name) {
  const names = seats.map(({ name, is_agent }, seat) => {
    if (seat === me) return t("you");
    if (is_agent) return nameAgent(name);
    return name || t("player", { number: seat + 1 });
  });
  return names.map((name, seat) => {
    const isUnique = names.indexOf(name) === names.lastIndexOf(name);
    return isUnique ? name : `${name} (${seat + 1})`;
  });
}

/**
 * @param {number[]} winners At least one seat.
 * @param {string[]} names By seat.
 * @param {number | null} me The reader's seat.
 * @param {boolean} [ofMatch] Whether to name the match, since its last round has a result too.
 * @returns {string} Who has won, such as "You win!".
 */
export function winnersText(winners, names, me, ofMatch = false) {
  const winnersNames = winners.map((seat) => names[seat]);
  const say = (key, fields) => t(ofMatch ? `${key} match` : key, fields);
  if (winners.length > 1) return say("shared", { names: winnersNames.join(", ") });
  return winners[0] === me ? say("you win") : say("wins", { name: winnersNames[0] });
}
