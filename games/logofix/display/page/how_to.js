import { h } from "../../core/dom.js";
import { ruleText } from "../../core/language.js";
import { say } from "./words.js";

const PICTURES = { owl: "1f989", cat: "1f408", bee: "1f41d", apple: "1f34e", rocket: "1f680", cactus: "1f335", drum: "1f941", whale: "1f40b" };

function stone(name, marks = "") {
  return h("span", { class: `stone ${marks}` }, h("img", { src: `pictures/logofix/${PICTURES[name]}`, alt: "" }));
}

const row = (...pieces) => h("span", { class: "stone-scene" }, pieces);
const chip = (kind = "") => h("span", { class: `chip ${kind}` });
const bubble = () => h("span", { class: "bubble" }, say("example ask"));
const tag = (kind, key) => h("span", { class: `tag ${kind}` }, say(key));

export function cover() {
  return [
    row(stone("owl"), stone("apple"), stone("rocket"), stone("whale")),
    row(stone("cactus"), stone("cat", "hiding"), stone("drum"), stone("bee")),
  ];
}

export function howTo(rules) {
  const { variant, disputes, questions } = rules;
  const rule = (...keys) => ruleText(rules, ...keys);
  const step = (key, text, ...picture) => ({ heading: say(`how ${key}`), text, picture });
  const isMatching = variant === "together" || variant === "intro";
  const chips = { main: [chip(), chip()], duel: [chip("red"), chip("red")], solo: [chip("red")] };
  const steps = isMatching
    ? [
      step("pick", rule("L12 pick", "L14 pick"), row(stone("owl"), "+", stone("rocket"))),
      step("reason", rule("L12 reason", "L12 accepted", "L14 reason", "L14 accepted"), row(bubble()), row(stone("owl"), stone("rocket"))),
      step("win", rule("L12 keep", "L13", "L14 goal"), row(tag("yes", "accepted"))),
    ]
    : [
      step("hide", rule("L3"), row(stone("cat"), stone("owl", "hiding"), stone("bee"))),
      step("ask", `${rule("L4 ask", "L4 split", "L1 colour", "L1 names_stone", "L4 name")} ${say("tip ask")}`, row(bubble())),
      step("sort", rule("L5", "L6"), row(bubble(), tag("yes", "yes")), row(stone("cat", "faded"), stone("owl"), stone("bee"))),
      step("win", rule("L8", "L9", "L10", "L11"), row(chips[variant])),
    ];
  const vote = step("vote", rule("L7"), row(stone("whale", "at-stake")));
  const open = step("open", rule("L15"), row(h("span", { class: "bubble" }, say("example open"))));
  return [...steps, ...(questions === "open" ? [open] : []), ...(disputes === "vote" ? [vote] : [])];
}
