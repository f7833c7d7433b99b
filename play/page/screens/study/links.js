// The links that lead from a study back to whoever recruited the participant.
import { linkButton } from "../controls.js";

// A browser's address bar may have encoded the braces before the link was copied.
const ID_PLACEHOLDER = /\{id\}|%7Bid%7D/gi;

/**
 * @param {string | null} url A link from the study's file, in which `{id}` stands for the id.
 * @param {string | null} id The participant's id. Someone who has none gets an empty one.
 * @param {string} text
 * @returns {HTMLAnchorElement | null} A button, if the study has this link.
 */
export function studyLink(url, id, text) {
  return url && linkButton(url.replaceAll(ID_PLACEHOLDER, encodeURIComponent(id ?? "")), text);
}
