// The page's language, and phrases in it.
// The server makes this module from the files in the package's folder phrases/.
import SHARED_PHRASES from "../phrases/shared.js";
import { redraw } from "./browser.js";
import { recall, remember } from "./storage.js";

/** The codes of the languages on offer. */
export let languages = Object.keys(SHARED_PHRASES);

/** The code of the page's language. */
export let language = "en";

/**
 * Choose the first language: the one chosen here before, else the server's, else the browser's.
 * @param {string | null} serversChoice
 * @param {string[]} [offered] The languages on offer, if not all are.
 */
export function startLanguage(serversChoice, offered = languages) {
  languages = offered;
  const browsersChoices = navigator.languages.map((tag) => tag.slice(0, 2));
  const wishes = [recall("language"), serversChoice, ...browsersChoices];
  setLanguage(wishes.find((wish) => offered.includes(wish)) ?? offered[0]);
}

/**
 * Change the language, and draw the screen in it.
 * @param {string} chosen
 */
export function switchLanguage(chosen) {
  remember("language", chosen);
  setLanguage(chosen);
  redraw();
}

function setLanguage(chosen) {
  language = chosen;
  document.documentElement.lang = chosen;
}

/**
 * Make the function that words the phrases of one phrasebook in the page's language.
 * @param {Object<string, Object<string, string>>} book The phrases by language and key.
 * @returns {(key: string, fields?: object) => string | Array} It puts each field in the place of
 *   its `{name}`. If a field is an element, the result is a list of texts and elements.
 */
export function phrasesOf(book) {
  return (key, fields = {}) => {
    const templates = book[language];
    const singular = fields.count === 1 && templates[`${key} (one)`];
    // The split leaves the fields' names at the odd places.
    const pieces = (singular || templates[key]).split(/\{(\w+)\}/);
    const filled = pieces.map((piece, index) => (index % 2 === 1 ? fields[piece] : piece));
    const hasElements = filled.some((piece) => typeof piece === "object");
    return hasElements ? filled : filled.join("");
  };
}

/** Word a phrase that no game owns. */
export const t = phrasesOf(SHARED_PHRASES);

/**
 * @param {Object<string, string>} texts One text by language, such as `{en: "Bag", de: "Beutel"}`.
 * @returns {string} The text in the page's language, or else the first one.
 */
export function localized(texts) {
  return texts[language] ?? Object.values(texts)[0];
}

/**
 * @param {{texts: object}} rules A config, as the server sends it.
 * @param {...string} keys Rules by their numbers. Those that the config lacks are skipped.
 * @returns {string} These rules in words.
 */
export function ruleText({ texts }, ...keys) {
  const present = keys.filter((key) => key in texts);
  return present.map((key) => localized(texts[key])).join(" ");
}

/**
 * @param {Error} error
 * @returns {string} The phrase for the error's `code` if there is one, else its English message.
 */
export function errorText(error) {
  const key = `error ${error.code}`;
  return key in SHARED_PHRASES[language] ? t(key) : error.message;
}
