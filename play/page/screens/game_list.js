// The lobby's list of this browser's games, as the server knows them now.
import { request } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { ignoreRepeatedPress } from "../core/repeats.js";
import { myGames } from "./my_games.js";
import { seatNames, winnersText } from "./seats.js";

const AT_ONCE = 50;

/** The element fills itself. `titleOf(config)` names a config that is on offer. */
export function gameList(titleOf, signal) {
  const element = h("section", { class: "sheet game-list", hidden: true });
  const [unread, games] = [myGames(), []];

  async function readMore() {
    const asked = unread.splice(0, AT_ONCE);
    const { seats } = await request("seats", { body: { tokens: asked.map(({ token }) => token) }, signal });
    // A token of another data file opens nothing here.
    games.push(...seats.flatMap((summary, index) => (summary ? [{ ...summary, id: asked[index].id }] : [])));
    const group = (key, members) => members.length > 0 && [
      h("h2", {}, t(key)),
      h("ul", { class: key }, members.map((game) => h("li", {}, row(game, titleOf)))),
    ];
    fill(element,
      group("unfinished", games.filter((game) => game.view && game.view.phase !== "over")),
      group("finished", games.filter((game) => game.view?.phase === "over")),
      group("unavailable", games.filter((game) => !game.view)),
      unread.length > 0 && h("div", { class: "buttons" }, h("button", { "data-key": "older", onclick: older }, t("older games"))));
    element.hidden = !element.hasChildNodes();
  }

  function older() {
    if (unread.length > 0) readMore().then(ignoreRepeatedPress);
  }

  if (unread.length > 0) readMore();
  return element;
}

function row({ id, config, seat, seats, view, step, created_at }, titleOf) {
  const names = seatNames(seats, seat);
  const begun = new Date(1000 * created_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" });
  return h("a", { href: `#game=${id}` },
    h("b", {}, view ? titleOf(config) : config),
    view && h("span", { class: view.to_move === seat ? "tag gold" : "tag" }, state(view, seat, seats, names)),
    h("small", {}, [names.join(", "), t(step === 1 ? "one move" : "some moves", { count: step }), begun].join(" · ")));
}

function state({ phase, winners, to_move }, me, seats, names) {
  if (phase === "over") return winners.length > 0 ? winnersText(winners, names, me) : t("game over");
  if (to_move === me) return t("your move");
  return t(seats[to_move].is_empty ? "waiting for" : "to move", { name: names[to_move] });
}
