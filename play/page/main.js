// Chooses the screen from the server's mode and the address, and draws it anew when either
// the address or the language changes.
import { request } from "./core/api.js";
import { fragment } from "./core/browser.js";
import { h } from "./core/dom.js";
import { errorText, startLanguage, t } from "./core/language.js";
import { buttonRow, linkButton } from "./screens/controls.js";
import { showSheet } from "./screens/frame.js";
import { showJoin } from "./screens/lobby/join.js";
import { showLobby, showLobbyGame } from "./screens/lobby/lobby.js";
import { showOwnReplay, showRecords } from "./screens/replay.js";
import { showStudy } from "./screens/study/study.js";

let server; // The answer to /api/start: the server's mode, and what it offers.
let currentScreen; // Aborting it ends the screen's requests and removes its listeners.

function screenFor(mode) {
  if (mode === "study") return showStudy;
  if (mode === "replay") return showRecords;
  if (fragment().has("join")) return showJoin;
  if (fragment().has("replay")) return showOwnReplay;
  if (fragment().has("game")) return showLobbyGame;
  return showLobby;
}

async function draw() {
  currentScreen?.abort();
  currentScreen = new AbortController();
  const { signal } = currentScreen;
  try {
    if (!server) {
      server = await request("start", { signal });
      startLanguage(server.language, server.languages);
    }
    const showScreen = screenFor(server.mode);
    await showScreen(server, signal);
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

function showFailure(error) {
  currentScreen.abort();
  // A participant has been deleted, or readmitted in another browser. The study's door says so.
  if (server?.mode === "study" && error.code === "unknown_token") return draw();
  // Every failure that we expect has a code. Anything else is a bug.
  if (!error.code) console.error(error);
  // The lobby needs every game's files, so it is no way out if one of them is missing.
  const hasLobby = server?.mode === "play" && error.code !== "not_loaded";
  const tryAgain = {
    id: "try-again",
    class: hasLobby ? "" : "primary",
    onclick: () => location.reload(), // Only this makes a browser fetch a failed script again.
  };
  showSheet(
    "logikato",
    h("h1", {}, t("sorry")),
    h("p", { id: "failure" }, errorText(error)),
    buttonRow(h("button", tryAgain, t("try again")), hasLobby && linkButton("#", t("new game"))),
  );
}

addEventListener("hashchange", draw);
addEventListener("redraw", draw);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason?.name !== "AbortError") showFailure(event.reason);
});
if (!document.documentElement.classList.contains("incomplete")) draw(); // See loading.js.
