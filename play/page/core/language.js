// The page's language, and phrases in it.
import { recall, redraw, remember } from "./browser.js";
import { WORDS } from "./words.js";

const ALL = ["en", "de"]; // the order of each phrase's texts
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

/** `{name}` in a phrase stands for a field. If a field is an element, the result is a list. */
export function phrases(table) {
  return (key, fields = {}) => {
    const parts = table[key][ALL.indexOf(language)]
      .split(/\{(\w+)\}/)
      .map((part, index) => (index % 2 ? fields[part] : part));
    return parts.some((part) => typeof part === "object") ? parts : parts.join("");
  };
}

export const t = phrases(WORDS);

/** From `{en: ..., de: ...}`, the page's language or else any. */
export function localized(texts) {
  return texts[language] ?? Object.values(texts)[0];
}

/** These of a game's rules in words, as far as the variant has them. */
export function ruleText({ texts }, ...keys) {
  return keys.filter((key) => key in texts).map((key) => localized(texts[key])).join(" ");
}

export function errorText(error) {
  return `error ${error.code}` in WORDS ? t(`error ${error.code}`) : error.message;
}
