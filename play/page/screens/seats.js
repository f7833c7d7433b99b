// What the people and agents at a table are called.
import { t } from "../core/language.js";

/** `label(name)` words an agent's name. Equal names get their seat's number. */
export function seatNames(seats, me, label = (name) => name) {
  const names = seats.map(({ name, is_agent }, seat) => {
    if (seat === me) return t("you");
    return is_agent ? label(name) : name || t("player", { number: seat + 1 });
  });
  return names.map((name, seat) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${seat + 1})`);
}

export function winnersText(winners, names, me) {
  if (winners.length > 1) return t("shared", { names: winners.map((seat) => names[seat]).join(", ") });
  return winners[0] === me ? t("you win") : t("wins", { name: names[winners[0]] });
}
