// Stepping through a game, with what an agent would have preferred at each move.
import { request } from "../core/api.js";
import { fragment } from "../core/browser.js";
import { classes, fill, h, range, select } from "../core/dom.js";
import { loadKit } from "../core/kits.js";
import { language, t } from "../core/language.js";
import { scrolling } from "../core/scrolling.js";
import { recall, remember } from "../core/storage.js";
import { signButton } from "./controls.js";
import { homeLink } from "./lobby/lobby.js";
import { currentGame } from "./lobby/my_games.js";
import { seatNames } from "./seats.js";
import { Stage } from "./stage.js";

const KEPT_PLACES = 50; // The browser remembers the step in so many games.

/**
 * Show "Look back": the finished game that the address names, from the player's own seat.
 * @param {object} server
 * @param {AbortSignal} signal
 */
export function showOwnReplay(server, signal) {
  return showReplay("seat/replay", { token: currentGame().token, signal }, homeLink);
}

/**
 * Show the viewer of `logikato play --replay`, at the game that the address names.
 * @param {object} server
 * @param {AbortSignal} signal
 */
export async function showRecords(server, signal) {
  const access = { token: fragment().get("key"), signal };
  const number = Math.max(0, parseInt(fragment().get("game")) || 0);
  const listing = await request(`records?around=${number}`, access);
  const menu = select(recordOptions(listing), number, {
    id: "record",
    "aria-label": t("game number"),
    onchange: () => (location.hash = `key=${access.token}&game=${menu.value}`),
  });
  await showReplay(`records/${number}`, access, () => menu);
}

/** The listed games by name, and one option for each other batch of games. */
function recordOptions({ count, first, batch, games }) {
  const listed = games.map(({ config, names, finished }, index) => {
    const number = first + index;
    const remark = finished ? "" : ` (${t("not finished")})`;
    return [number, `${number + 1}. ${config}: ${names.join(", ")}${remark}`];
  });
  const batchStarts = range(Math.ceil(count / batch)).map((index) => index * batch);
  return batchStarts.flatMap((start) => {
    if (start === first) return listed;
    const last = Math.min(count, start + batch);
    return [[start, t("games from", { first: start + 1, last })]];
  });
}

async function showReplay(path, access, heading) {
  const overview = await request(path, access);
  const kit = await loadKit(overview.materials.rules.game);
  access.signal.throwIfAborted();
  const replay = new Replay(path, access, overview, kit, heading(kit, overview.materials.rules));
  await replay.goTo(replay.step);
}

class Replay {
  isLoading = false;

  constructor(path, access, overview, kit, heading) {
    this.path = path;
    this.access = access;
    this.steps = overview.steps;
    this.gameKey = `${access.token.slice(0, 8)} ${path}`;
    this.step = new Map(recall("places", [])).get(this.gameKey) ?? 0;

    this.adviser = this.adviserMenu(overview);
    this.advice = scrolling(h("ol", { class: "advice" }));
    this.slider = h("input", {
      type: "range",
      max: this.steps,
      "aria-label": t("replay"),
      oninput: () => this.goTo(Number(this.slider.value)),
    });
    const adviserLabel = h("label", {}, h("h2", {}, t("adviser")), this.adviser);
    this.stage = new Stage({
      kit,
      materials: overview.materials,
      signal: access.signal,
      me: overview.viewer,
      heading,
      panel: h("section", { class: "advising" }, adviserLabel, this.advice),
      footer: this.stepper(),
    });
    this.stage.element.classList.add("replay");
    const seats = overview.names.map((name) => ({ name }));
    this.stage.names = seatNames(seats, overview.viewer);

    // The keys step wherever the focus is, so they are taken before a menu or the board gets them.
    const listening = { signal: access.signal, capture: true };
    addEventListener("keydown", (event) => this.stepByKey(event), listening);
  }

  adviserMenu({ agents, favourite }) {
    const options = agents.map((name) => [name, name]);
    const chosen = [recall("adviser"), favourite, "baseline"].find((name) => agents.includes(name));
    const onchange = (event) => {
      remember("adviser", event.target.value);
      this.goTo(this.step);
    };
    return select(options, chosen, { id: "adviser", onchange });
  }

  stepper() {
    return h(
      "div",
      { class: "stepper" },
      signButton("first", "«", t("first"), () => this.goTo(0)),
      signButton("previous", "‹", t("previous"), () => this.goTo(this.step - 1)),
      this.slider,
      signButton("next", "›", t("next"), () => this.goTo(this.step + 1)),
      signButton("last", "»", t("last"), () => this.goTo(this.steps)),
    );
  }

  stepByKey(event) {
    const targets = {
      ArrowLeft: this.step - 1,
      ArrowRight: this.step + 1,
      Home: 0,
      End: this.steps,
    };
    if (!(event.key in targets)) return;
    if (event.altKey || event.metaKey || event.target.closest("dialog")) return;
    event.preventDefault();
    event.stopPropagation();
    this.goTo(targets[event.key]);
  }

  /** There is one request at a time, so a dragged slider skips the steps between. */
  async goTo(step) {
    this.step = Math.max(0, Math.min(this.steps, step));
    this.slider.value = this.step;
    this.rememberPlace();
    if (this.isLoading) return;
    this.isLoading = true;
    let shownQuery;
    while (shownQuery !== this.query()) {
      shownQuery = this.query();
      this.draw(await request(`${this.path}/step?${shownQuery}`, this.access));
    }
    this.isLoading = false;
  }

  query() {
    return new URLSearchParams({ step: this.step, agent: this.adviser.value }).toString();
  }

  rememberPlace() {
    const otherPlaces = recall("places", []).filter(([gameKey]) => gameKey !== this.gameKey);
    remember("places", [[this.gameKey, this.step], ...otherPlaces].slice(0, KEPT_PLACES));
  }

  /** `next` is the event that follows the position; at the end, there is none. */
  draw({ step, view, events, next, advice }) {
    // The move that was played is listed even if the adviser gives it no rank.
    const marks = (advice ?? []).map((entry) => ({ ...entry, rank: entry.rank ?? "•" }));
    const status = next
      ? this.nextMoveLine(step, next, view)
      : this.stage.result(view, events.at(-1));
    this.stage.draw(view, events, { status, marks });
    const entries = marks.map((mark) => this.adviceEntry(mark, view));
    const isOthersMove = next && !advice;
    fill(this.advice, entries, isOthersMove && h("li", { class: "none" }, t("own moves only")));
  }

  nextMoveLine(step, next, view) {
    const count = h("small", {}, t("move of", { step: step + 1, steps: this.steps }));
    return [count, " ", this.stage.eventLine(next, view)];
  }

  adviceEntry({ move, probability, played, rank }, view) {
    const percent = new Intl.NumberFormat(language, { style: "percent" });
    const { board } = this.stage;
    const description = board.propose?.(move, view) ?? board.describe(move, {}, view);
    return h(
      "li",
      { class: classes("", { played }), vars: { share: probability } },
      h("span", { class: "rank" }, rank),
      h("span", {}, description, played && h("em", {}, ` ${t("played")}`)),
      h("b", {}, percent.format(probability)),
    );
  }
}
