// Stepping through a game, with what an agent would have preferred at each move.
import { request } from "../core/api.js";
import { fragment, recall, remember } from "../core/browser.js";
import { classes, fill, h, range, select } from "../core/dom.js";
import { loadKit } from "../core/kits.js";
import { language, t } from "../core/language.js";
import { homeLink } from "./lobby.js";
import { currentGame } from "./my_games.js";
import { seatNames } from "./seats.js";
import { Stage } from "./stage.js";

const KEPT_PLACES = 50;

export function showOwnReplay(start, signal) {
  return showReplay("seat/replay", { token: currentGame().token, signal }, homeLink);
}

export async function showRecords(start, signal) {
  const access = { token: fragment().get("key"), signal };
  const number = Math.max(0, parseInt(fragment().get("game")) || 0);
  const listing = await request(`records?around=${number}`, access);
  const onchange = (event) => (location.hash = `key=${access.token}&game=${event.target.value}`);
  const choice = select(recordOptions(listing), number, { id: "record", "aria-label": t("game number"), onchange });
  await showReplay(`records/${number}`, access, () => choice);
}

async function showReplay(path, access, heading) {
  const { steps, names, agents, favourite, materials } = await request(path, access);
  const kit = await loadKit(materials.rules.game);
  access.signal.throwIfAborted();
  const game = `${access.token.slice(0, 8)} ${path}`;
  let step = new Map(recall("places", [])).get(game) ?? 0;
  let isLoading = false;

  const usual = agents.includes(recall("adviser")) ? recall("adviser") : favourite;
  const adviser = select(agents.map((name) => [name, name]), usual, {
    id: "adviser",
    onchange: () => remember("adviser", adviser.value) && go(step),
  });
  const advice = h("ol", { class: "advice" });
  const slider = h("input", { type: "range", max: steps, "aria-label": t("replay"), oninput: () => go(Number(slider.value)) });
  const button = (id, sign, target) =>
    h("button", { id, "aria-label": t(id), title: t(id), onclick: () => go(target()) }, sign);
  const stage = new Stage({
    kit,
    materials,
    signal: access.signal,
    me: null,
    heading: heading(kit, materials.rules),
    panel: h("section", { class: "advising" }, h("label", {}, h("h2", {}, t("adviser")), adviser), advice),
    footer: h("div", { class: "stepper" },
      button("first", "«", () => 0), button("previous", "‹", () => step - 1), slider,
      button("next", "›", () => step + 1), button("last", "»", () => steps)),
  });
  stage.element.classList.add("replay");
  stage.names = seatNames(names.map((name) => ({ name })), null);

  /** One request at a time; a dragged slider skips the steps between. */
  async function go(wanted) {
    step = slider.value = Math.max(0, Math.min(steps, wanted));
    remember("places", [[game, step], ...recall("places", []).filter(([other]) => other !== game)].slice(0, KEPT_PLACES));
    if (isLoading) return;
    isLoading = true;
    const query = () => String(new URLSearchParams({ step, agent: adviser.value }));
    for (let shown; shown !== query(); ) {
      shown = query();
      draw(await request(`${path}/step?${shown}`, access));
    }
    isLoading = false;
  }

  function draw({ step, view, events, next, advice: ranking }) {
    const marks = (ranking ?? []).map((entry) => ({ ...entry, rank: entry.rank ?? "•" }));
    const status = next
      ? [h("small", {}, t("move of", { step: step + 1, steps })), " ", stage.eventLine(next, view)]
      : stage.result(view);
    stage.draw(view, events, { status, marks });
    const percent = new Intl.NumberFormat(language, { style: "percent" });
    fill(advice,
      marks.map(({ move, probability, played, rank }) =>
        h("li", { class: classes("", { played }), vars: { share: probability } },
          h("span", { class: "rank" }, rank),
          h("span", {}, stage.board.describe(move, {}, view), played && h("em", {}, ` ${t("played")}`)),
          h("b", {}, percent.format(probability)))),
      next && !ranking && h("li", { class: "none" }, t("own moves only")));
  }

  // These keys step wherever the focus is, so they are taken before a menu or the board gets them.
  addEventListener("keydown", (event) => {
    const target = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: steps }[event.key];
    if (target === undefined || event.altKey || event.metaKey || event.target.closest("dialog")) return;
    event.preventDefault();
    event.stopPropagation();
    go(target);
  }, { signal: access.signal, capture: true });
  await go(step);
}

/** The games from `first` on by name, and the others in batches as long as this one. */
function recordOptions({ count, first, batch, games }) {
  const named = games.map(({ config, names, finished }, index) =>
    [first + index, `${first + index + 1}. ${config}: ${names.join(", ")}${finished ? "" : ` (${t("not finished")})`}`]);
  return range(Math.ceil(count / batch)).map((index) => index * batch).flatMap((start) =>
    (start === first ? named : [[start, t("games from", { first: start + 1, last: Math.min(count, start + batch) })]]));
}
