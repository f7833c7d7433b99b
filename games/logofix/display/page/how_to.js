// LogoFix's box cover and how-to. The rules' texts come from the server, as a prompt states them.
import { h } from "../../core/dom.js";
import { ruleText } from "../../core/language.js";
import { say } from "./phrases.js";
import { answerTag, isMatching, verdictTag } from "./pieces.js";

const EMOJI_CODES = {
  owl: "1f989",
  cat: "1f408",
  bee: "1f41d",
  apple: "1f34e",
  rocket: "1f680",
  cactus: "1f335",
  drum: "1f941",
  whale: "1f40b",
};

/** @returns {HTMLElement[]} The picture on the game's box. */
export function cover() {
  return [
    row(stone("owl"), stone("apple"), stone("rocket"), stone("whale")),
    row(stone("cactus"), stone("cat", "hiding"), stone("drum"), stone("bee")),
  ];
}

/**
 * @param {object} rules A config's options, with the rules' `texts`.
 * @returns {{heading: string, picture: *, text: string}[]} The steps that explain that config.
 */
export function howTo(rules) {
  const rule = (...keys) => ruleText(rules, ...keys);
  const steps = isMatching(rules) ? matchingSteps(rule) : askingSteps(rule, rules.variant);
  if (rules.questions === "open") {
    steps.push(step("own words", rule("L15"), row(bubble("example own words"))));
  }
  if (rules.disputes === "vote") {
    steps.push(step("vote", rule("L7"), row(stone("whale", "at-stake"))));
  }
  return steps;
}

function matchingSteps(rule) {
  const reasoning = rule("L12 reason", "L12 accepted", "L14 reason", "L14 accepted");
  return [
    step("pick", rule("L12 pick", "L14 pick"), row(stone("owl"), "+", stone("rocket"))),
    step("reason", reasoning, row(bubble("example question")), row(stone("owl"), stone("rocket"))),
    step("win", rule("L12 keep", "L13", "L14 goal"), row(verdictTag(true))),
  ];
}

function askingSteps(rule, variant) {
  const asking = rule("L4 ask", "L4 split", "L1 colour", "L1 names_stone", "L4 name");
  const answered = row(bubble("example question"), answerTag(true));
  const sorted = row(stone("cat", "faded"), stone("owl"), stone("bee"));
  const chip = () => h("span", { class: variant === "main" ? "chip" : "chip red" });
  return [
    step("hide", rule("L3"), row(stone("cat"), stone("owl", "hiding"), stone("bee"))),
    step("ask", `${asking} ${say("tip ask")}`, row(bubble("example question"))),
    step("sort", rule("L5", "L6"), answered, sorted),
    step("win", rule("L8", "L9", "L10", "L11"), row(chip(), chip())),
  ];
}

function step(key, text, ...picture) {
  return { heading: say(`how ${key}`), text, picture };
}

function row(...pieces) {
  return h("span", { class: "stone-scene" }, pieces);
}

function stone(name, state = "") {
  const picture = h("img", { src: `pictures/logofix/${EMOJI_CODES[name]}`, alt: "" });
  return h("span", { class: `stone ${state}` }, picture);
}

function bubble(key) {
  return h("span", { class: "bubble" }, say(key));
}
