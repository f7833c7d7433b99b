// The links by which people take the empty seats.
import { fill, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { ignoreRepeatedPress } from "../core/repeats.js";

export class Invitations {
  constructor() {
    this.links = h("div", { class: "links" });
    const close = h("button", { class: "close", "aria-label": t("hide"), title: t("hide"), onclick: () => this.toggle(false) }, "×");
    const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    this.element = h("section", {
      class: "invitations",
      hidden: true,
      onkeydown: (event) => event.key === "Escape" && this.toggle(false),
    }, close, h("p", {}, t("invite")), this.links, isLocal && h("small", {}, t("local link")));
  }

  /** The panel opens with the first links, and closes with the last. */
  show(seats) {
    const links = seats.flatMap(({ invitation }, seat) => (invitation ? [link(invitation, seat)] : []));
    if (links.length === 0 || !this.links.hasChildNodes()) this.element.hidden = links.length === 0;
    fill(this.links, links);
  }

  /** What stands on an empty seat's card. */
  opener(seat) {
    return h("button", { class: "invite", "data-key": `invite ${seat}`, onclick: () => this.toggle(true) }, t("invite button"));
  }

  toggle(isOpen) {
    this.element.hidden = !isOpen;
    if (isOpen) this.links.querySelector("button").focus();
    ignoreRepeatedPress();
  }
}

function link(invitation, seat) {
  const field = h("input", { readonly: true, value: new URL(`#join=${invitation}`, location.href) });
  const copy = async ({ target }) => {
    field.select();
    // The clipboard API exists only on https and localhost.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value).catch(() => {});
    else document.execCommand("copy");
    fill(target, t("copied"));
  };
  return h("div", { class: "invitation" },
    h("label", {}, t("seat", { number: seat + 1 }), field),
    h("button", { onclick: copy }, t("copy")));
}
