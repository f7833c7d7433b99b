// A participant's way through a study. The server says where they are; nothing is decided here.
import { request } from "../core/api.js";
import { fragment, redraw } from "../core/browser.js";
import { h, paragraphs } from "../core/dom.js";
import { loadKit } from "../core/kits.js";
import { localized, t } from "../core/language.js";
import { action, buttons, Door, link, submit } from "./door.js";
import { Enrolment } from "./enrolment.js";
import { bar, form, howTo, show } from "./frame.js";
import { showGame } from "./game.js";
import { questionnaire } from "./questionnaire.js";
import { say } from "./study_words.js";

export async function showStudy(study, signal) {
  const enrolment = new Enrolment(study);
  const pass = !fragment().has("return") && enrolment.pass;
  const sheet = (...content) =>
    show("page", bar(localized(study.title)), h("main", { class: "sheet" }, content));
  const ask = (path, body) => request(`study${path}`, { token: pass.token, signal, body });
  document.title = localized(study.title);

  const progress = pass && (await ask("").catch((error) => {
    if (error.code !== "unknown_token") throw error;
  }));
  if (!progress) return new Door(study, enrolment, sheet, signal).open();
  enrolment.enter(pass);
  const { stage, number } = progress;
  const title = number === 0 ? say("practice") : say("game of", { number, games: study.games });
  if (stage === "game") {
    return showGame({
      token: progress.seat_token,
      signal,
      heading: () => title,
      label: (letter) => (number === 0 ? t("practice opponent") : t(study.competitive ? "opponent" : "partner", { letter })),
      afterwards: () => h("button", { class: "primary", id: "continue", onclick: redraw }, say("continue")),
    });
  }
  if (stage === "ready") {
    const kit = await loadKit(study.rules.game);
    const isFirst = number === (study.has_practice ? 0 : 1);
    return sheet(
      isFirst && [h("h1", {}, `${kit.title}: ${t("how to play")}`), howTo(kit, study.rules)],
      h(isFirst ? "h2" : "h1", {}, title),
      h("p", {}, say(number === 0 ? "practice first" : "counts")),
      h("small", {}, say("your id is", pass)),
      form(() => ask("/games", { number }).then(redraw), buttons(submit("deal", t("start")))),
    );
  }
  if (stage === "questionnaire") {
    const send = (answers) => ask("/answers", { answers });
    return sheet(h("h1", {}, say("questionnaire")), questionnaire(progress.questions, enrolment.draftName, send));
  }
  sheet(completion(progress, () => {
    enrolment.signOut();
    redraw();
  }));
}

function completion({ code, completion_url, debriefing, participant }, signOut) {
  return [
    h("h1", {}, say("thanks")),
    h("p", { class: "code" }, say("code"), h("b", { id: "code" }, code)),
    debriefing && paragraphs(localized(debriefing)),
    h("p", {}, say("your id is", { id: h("b", {}, participant) })),
    h("small", {}, say("shared computer")),
    buttons(action("sign-out", say("sign out"), signOut), link(completion_url, say("hand in"))),
  ];
}
