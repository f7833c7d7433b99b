export { t as say } from "../core/language.js";
