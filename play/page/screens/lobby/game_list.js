// The lobby's list of this browser's games, as the server knows them now.
import { request } from "../../core/api.js";
import { classes, fill, h } from "../../core/dom.js";
import { language, t } from "../../core/language.js";
import { ignoreRepeatedPress } from "../../core/repeats.js";
import { buttonRow } from "../controls.js";
import { seatNames, winnersText } from "../seats.js";
import { myGames } from "./my_games.js";

const GAMES_PER_REQUEST = 50;
const GROUPS = ["unfinished", "finished", "unavailable"];

/**
 * @param {(config: string) => string} titleOf Names a config that is on offer.
 * @param {AbortSignal} signal
 * @returns {HTMLElement} The list. It stays hidden until the server has answered.
 */
export function gameList(titleOf, signal) {
  const element = h("section", { class: "sheet game-list", hidden: true });
  const unlisted = myGames();
  const listed = [];

  async function listMore() {
    const batch = unlisted.splice(0, GAMES_PER_REQUEST);
    if (batch.length === 0) return;
    const body = { tokens: batch.map((game) => game.token) };
    const { seats: summaries } = await request("seats", { body, signal });
    for (const [index, summary] of summaries.entries()) {
      // A token of another data file has no summary.
      if (summary) listed.push({ ...summary, id: batch[index].id });
    }
    draw();
  }

  function draw() {
    const onclick = () => listMore().then(ignoreRepeatedPress);
    const olderButton = h("button", { "data-key": "older", onclick }, t("older games"));
    fill(element, GROUPS.map(group), unlisted.length > 0 && buttonRow(olderButton));
    element.hidden = !element.hasChildNodes();
  }

  function group(name) {
    const games = listed.filter((game) => groupOf(game) === name);
    if (games.length === 0) return null;
    const entries = games.map((game) => h("li", {}, gameLink(game, titleOf)));
    return [h("h2", {}, t(name)), h("ul", { class: name }, entries)];
  }

  listMore();
  return element;
}

function groupOf({ view }) {
  if (!view) return "unavailable";
  return view.phase === "over" ? "finished" : "unfinished";
}

function gameLink(game, titleOf) {
  const { id, config, seat, seats, view, step, resigned, created_at } = game;
  const names = seatNames(seats, seat);
  const format = { dateStyle: "medium", timeStyle: "medium" };
  const started = new Date(1000 * created_at).toLocaleString(language, format);
  const details = [names.join(", "), t("some moves", { count: step }), started];
  if (resigned) details.push(t("ended by resignation"));
  const tagClass = classes("tag", { gold: view?.to_move === seat });
  return h(
    "a",
    { href: `#game=${id}` },
    h("b", {}, view ? titleOf(config) : config),
    view && h("span", { class: tagClass }, stateText(game, names)),
    h("small", {}, details.join(" · ")),
  );
}

function stateText({ view, seat: me, seats }, names) {
  const { phase, winners, to_move } = view;
  if (phase === "over")
    return winners.length > 0 ? winnersText(winners, names, me) : t("game over");
  if (to_move === me) return t("your move");
  return t(seats[to_move].is_empty ? "waiting for" : "to move", { name: names[to_move] });
}
