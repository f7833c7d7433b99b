// Words the sentences that a game's host has chosen. play/hosts.py describes their form.

/**
 * Word what a move has settled for the whole table.
 * @param {object} outcome An event's outcome.
 * @param {object} wording
 * @param {Function} wording.say The game's phrases.
 * @param {?number} wording.me The reader's seat, or null for an onlooker.
 * @param {(seat: number) => string} wording.nameOf A seat's name.
 * @param {(numbers: number[]) => Array} wording.bySeat Shows a number for each seat.
 * @param {Object<string, Function>} [wording.fields] Shows each of the game's own fields, by name.
 * @returns {Array[]} The content of each line.
 */
export function resultLines(outcome, { say, me, nameOf, bySeat, fields = {} }) {
  const showField = (name, value) => {
    if (name === "player") return nameOf(value);
    if (name.endsWith("_by_seat")) return bySeat(value);
    return name in fields ? fields[name](value) : value;
  };
  const word = ({ phrase, ...values }) => {
    const key = values.player === me ? `${phrase} (you)` : phrase;
    const shown = Object.entries(values).map(([name, value]) => [name, showField(name, value)]);
    return say(key, Object.fromEntries(shown));
  };
  const lines = outcome.results ?? [];
  return lines.map((line) => line.map((sentence, index) => [index > 0 && " ", word(sentence)]));
}
