// The page's language, and phrases in it.
// The server makes this module from the files in the package's folder phrases/.
import SHARED_PHRASES from "../phrases/shared.js";
import { recall, redraw, remember } from "./browser.js";

const ALL = Object.keys(SHARED_PHRASES);
export let languages = ALL;
export let language = "en";

export function startLanguage(wanted, offered = ALL) {
  languages = offered;
  const wishes = [recall("language"), wanted, ...navigator.languages.map((tag) => tag.slice(0, 2))];
  language = document.documentElement.lang = wishes.find((wish) => offered.includes(wish)) ?? offered[0];
}

export function switchLanguage(wanted) {
  language = document.documentElement.lang = remember("language", wanted);
  redraw();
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

export function phrases(table) {
  const column = (index) => Object.fromEntries(Object.entries(table).map(([key, texts]) => [key, texts[index]]));
  return phrasesOf({ en: column(0), de: column(1) });
}

/** From `{en: ..., de: ...}`, the page's language or else any. */
export function localized(texts) {
  return texts[language] ?? Object.values(texts)[0];
}

/** These of a game's rules in words, as far as the variant has them. */
export function ruleText({ texts }, ...keys) {
  return keys.filter((key) => key in texts).map((key) => localized(texts[key])).join(" ");
}

export function errorText(error) {
  return `error ${error.code}` in SHARED_PHRASES[language] ? t(`error ${error.code}`) : error.message;
}
