import { h } from "../../core/dom.js";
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

export function howTo({ variant, disputes, goal }) {
  const step = (key, text, ...picture) => ({ heading: say(`how ${key}`), text, picture });
  const isMatching = variant === "together" || variant === "intro";
  const chips = { main: [chip(), chip()], duel: [chip("red"), chip("red")], solo: [chip("red")] };
  const steps = isMatching
    ? [
      step("pick", say(`text pick ${variant}`), row(stone("owl"), "+", stone("rocket"))),
      step("reason", say("text reason"), row(bubble()), row(stone("owl"), stone("rocket"))),
      step("win", say(`text ${variant}`, { goal }), row(tag("yes", "accepted"))),
    ]
    : [
      step("hide", say(variant === "solo" ? "text hide solo" : "text hide"), row(stone("cat"), stone("owl", "hiding"), stone("bee"))),
      step("ask", say("text ask"), row(bubble())),
      step("sort", say("text sort"), row(bubble(), tag("yes", "yes")), row(stone("cat", "faded"), stone("owl"), stone("bee"))),
      step("win", say(`text ${variant}`), row(chips[variant])),
    ];
  const vote = step("vote", say(isMatching ? "text vote reason" : "text vote"), row(stone("whale", "at-stake")));
  return disputes === "vote" ? [...steps, vote] : steps;
}
