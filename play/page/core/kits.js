// Loads a game's part of the page: games/<game>/kit.js and style.css.
//
// A kit exports `title`, `blurb()`, `cover()`, `variantName(rules)`, `howTo(rules)` and
// `createBoard(options)`, and may export `credit` and `factsLabel()`. screens/stage.js says what
// a board offers. The rules come in words from the game's wording.py: see `ruleText`.
import { h } from "./dom.js";

const kits = new Map();

export function loadKit(game) {
  if (!kits.has(game)) {
    const styled = new Promise((settle) => {
      const href = `games/${game}/style.css`;
      document.head.append(h("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
    });
    kits.set(game, styled.then(() => import(`../games/${game}/kit.js`)));
  }
  return kits.get(game);
}
