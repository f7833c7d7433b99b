import { phrasesOf } from "../../core/language.js";
// The server makes this module from the files in the game's folder display/phrases/.
import PHRASES from "../../phrases/unikato.js";

/** Word one of the game's phrases: `say(key, fields)`. */
export const say = phrasesOf(PHRASES);
