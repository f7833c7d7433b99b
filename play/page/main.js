// Chooses the screen from the server's mode and the address, and draws it anew when either
// the address or the language changes.
import { request } from "./core/api.js";
import { fragment } from "./core/browser.js";
import { h } from "./core/dom.js";
import { errorText, startLanguage, t } from "./core/language.js";
import { showSheet } from "./screens/frame.js";
import { showJoin } from "./screens/join.js";
import { showLobby, showLobbyGame } from "./screens/lobby.js";
import { showOwnReplay, showRecords } from "./screens/replay.js";
import { showStudy } from "./screens/study.js";

let start, leaving;

function screenFor(mode) {
  if (mode === "study") return showStudy;
  if (mode === "replay") return showRecords;
  if (fragment().has("join")) return showJoin;
  if (fragment().has("replay")) return showOwnReplay;
  return fragment().has("game") ? showLobbyGame : showLobby;
}

async function draw() {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  try {
    if (!start) {
      start = await request("start", { signal });
      startLanguage(start.language, start.languages);
    }
    await screenFor(start.mode)(start, signal);
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

function showFailure(error) {
  leaving.abort();
  if (!error.code) console.error(error);
  const home = start?.mode === "play";
  showSheet(
    h("h1", {}, t("sorry")),
    h("p", { id: "failure" }, errorText(error)),
    h("div", { class: "buttons" },
      h("button", { class: home ? "" : "primary", onclick: draw }, t("try again")),
      home && h("a", { class: "button primary", href: "#" }, t("new game"))),
  );
}

addEventListener("hashchange", draw);
addEventListener("redraw", draw);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason?.name !== "AbortError") showFailure(event.reason);
});
draw();
