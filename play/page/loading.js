// What to do when a file fails to load. This is no module, so it runs even if one of them is missing.
"use strict";

const PICTURE_RETRY_MILLISECONDS = 2000;

function onLoadingError({ target }) {
  if (target instanceof HTMLImageElement) {
    setTimeout(() => target.setAttribute("src", target.src), PICTURE_RETRY_MILLISECONDS);
  } else if (target instanceof HTMLElement) {
    // A style sheet or a script. main.js then leaves the screen of index.html alone.
    document.documentElement.classList.add("incomplete");
    offerReload();
  }
}

function offerReload() {
  const button = document.querySelector(".incomplete #loading #try-again");
  if (!button) return;
  button.hidden = false;
  button.onclick = () => location.reload();
}

addEventListener("error", onLoadingError, { capture: true });
addEventListener("DOMContentLoaded", offerReload);
