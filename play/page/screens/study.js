// A participant's way through a study. The server says where they are; nothing is decided here.
import { request } from "../core/api.js";
import { browserKey, recall, redraw, remember } from "../core/browser.js";
import { h, paragraphs } from "../core/dom.js";
import { loadKit } from "../core/kits.js";
import { language, localized, t } from "../core/language.js";
import { bar, form, howTo, show } from "./frame.js";
import { showGame } from "./game.js";
import { questionnaire } from "./questionnaire.js";

export async function showStudy(study, signal) {
  const linkedId = new URLSearchParams(location.search).get(study.id_parameter)?.trim();
  const enrolment = `study ${study.id} ${linkedId ?? ""}`;
  const sheet = (...content) =>
    show("page", bar(localized(study.title)), h("main", { class: "sheet" }, content));
  const ask = (path, body) => request(`study${path}`, { token: recall(enrolment)?.token, signal, body });
  document.title = localized(study.title);

  const progress = recall(enrolment) && (await ask("").catch((error) => {
    if (error.code !== "unknown_token") throw error;
  }));
  if (!progress) {
    return sheet(consent(study, linkedId, async (id) => {
      remember(enrolment, await ask("/participants", { id, key: browserKey(), language }));
      redraw();
    }));
  }
  const { stage, number } = progress;
  const title = number === 0 ? t("practice") : t("game of", { number, games: study.games });
  if (stage === "game") {
    return showGame({
      token: progress.seat_token,
      signal,
      heading: () => title,
      label: (letter) => (number === 0 ? t("practice opponent") : t(study.competitive ? "opponent" : "partner", { letter })),
      afterwards: () => h("button", { class: "primary", id: "continue", onclick: redraw }, t("continue")),
    });
  }
  if (stage === "ready") {
    const kit = await loadKit(study.rules.game);
    const isFirst = number === (study.has_practice ? 0 : 1);
    return sheet(
      isFirst && [h("h1", {}, `${kit.title}: ${t("how to play")}`), howTo(kit, study.rules)],
      h(isFirst ? "h2" : "h1", {}, title),
      h("p", {}, t(number === 0 ? "practice first" : "counts")),
      h("small", {}, t("your id is", recall(enrolment))),
      form(() => ask("/games", { number }).then(redraw), submit("deal", t("start"))),
    );
  }
  if (stage === "questionnaire") {
    const send = (answers) => ask("/answers", { answers }).then(redraw);
    return sheet(h("h1", {}, t("questionnaire")), questionnaire(progress.questions, send, submit("send", t("send"))));
  }
  sheet(completion(progress));
}

function submit(id, text) {
  return h("div", { class: "buttons" }, h("button", { class: "primary", id }, text));
}

function consent(study, linkedId, enrol) {
  const idField = h("input", { name: "id", required: true, maxlength: 64, autocomplete: "off" });
  return [
    h("h1", {}, localized(study.title)),
    paragraphs(localized(study.consent)),
    form((fields) => enrol(linkedId || fields.get("id")?.trim() || null),
      !linkedId && study.ask_for_id && h("label", { class: "field" }, t("your id"), idField),
      h("label", { class: "check" }, h("input", { type: "checkbox", id: "agree", required: true }), t("agree")),
      submit("begin", t("begin"))),
  ];
}

function completion({ code, completion_url, debriefing, participant }) {
  return [
    h("h1", {}, t("thanks")),
    h("p", { class: "code" }, t("code"), h("b", { id: "code" }, code)),
    debriefing && paragraphs(localized(debriefing)),
    h("p", {}, t("your id is", { id: h("b", {}, participant) })),
    completion_url && h("div", { class: "buttons" }, h("a", { class: "button primary", href: completion_url }, t("hand in"))),
  ];
}
