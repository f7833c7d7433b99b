// Loads a game's part of the page: games/<game>/kit.js and style.css.
import { watched } from "./api.js";
import { h } from "./dom.js";

/**
 * What a game's kit.js exports. `rules` is the config, with its rules in words for `ruleText`.
 * @typedef {object} Kit
 * @property {string} title
 * @property {() => string} blurb One sentence about the game, for the lobby.
 * @property {() => HTMLElement} cover The picture on the game's box.
 * @property {(rules: object) => string} variantName
 * @property {(rules: object) => Array<{picture: *, heading: string, text: string}>} howTo
 * @property {(options: object) => object} createBoard screens/stage.js says what a board offers.
 * @property {string} [firstConfig] The config with which a newcomer starts, if it is on offer.
 * @property {string} [credit] Who made the pictures.
 * @property {() => string} [factsLabel] The lobby's offer to show what agents are told.
 */

const kits = new Map();

/**
 * @param {string} game The game's name.
 * @returns {Promise<Kit>} The game's kit, once its style has loaded too.
 * @throws {Error} With the code "not_loaded". Browsers then try that script only after a reload.
 */
export function loadKit(game) {
  if (!kits.has(game)) kits.set(game, watched(load(game)));
  return kits.get(game);
}

async function load(game) {
  const style = new Promise((onload, onerror) => {
    const href = `games/${game}/style.css`;
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
  try {
    const [kit] = await Promise.all([import(`../games/${game}/kit.js`), style]);
    return kit;
  } catch (cause) {
    console.warn(cause);
    throw Object.assign(new Error(`${game} did not load`), { code: "not_loaded" });
  }
}
