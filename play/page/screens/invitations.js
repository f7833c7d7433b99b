// The links by which people take the empty seats.
import { fill, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { ignoreRepeatedPress } from "../core/repeats.js";
import { signButton } from "./controls.js";

const LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

/** The panel with the links. Its `element` goes beside the board. */
export class Invitations {
  constructor() {
    const closeButton = signButton("close-invitations", "×", t("hide"), () => this.close());
    const closeOnEscape = (event) => event.key === "Escape" && this.close();
    const isLocal = LOCAL_HOSTS.includes(location.hostname);
    closeButton.className = "close";
    this.links = h("div", { class: "links" });
    this.element = h(
      "section",
      { class: "invitations", hidden: true, onkeydown: closeOnEscape },
      closeButton,
      h("p", {}, t("invite")),
      this.links,
      isLocal && h("small", {}, t("local link")),
    );
  }

  /** List these seats' links. The panel opens with the first links, and closes with the last. */
  show(seats) {
    const hadLinks = this.links.hasChildNodes();
    const rows = seats.map(({ invitation }, seat) => invitation && linkRow(invitation, seat));
    fill(this.links, rows);
    if (!this.links.hasChildNodes()) this.element.hidden = true;
    else if (!hadLinks) this.element.hidden = false;
  }

  /** The button on an empty seat's card, which opens the panel again. */
  opener(seat) {
    const attributes = {
      class: "invite",
      "data-key": `invite ${seat}`,
      onclick: () => this.open(),
    };
    return h("button", attributes, t("invite button"));
  }

  open() {
    this.element.hidden = false;
    this.links.querySelector("button").focus(); // This also scrolls to it.
    ignoreRepeatedPress();
  }

  close() {
    this.element.hidden = true;
    ignoreRepeatedPress();
  }
}

function linkRow(invitation, seat) {
  const link = new URL(`#join=${invitation}`, location.href);
  const field = h("input", { readonly: true, value: link });

  async function copy({ target: button }) {
    field.select();
    // The clipboard API exists only on https and localhost.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value).catch(() => {});
    else document.execCommand("copy");
    fill(button, t("copied"));
  }

  return h(
    "div",
    { class: "invitation" },
    h("label", {}, t("seat", { number: seat + 1 }), field),
    h("button", { onclick: copy }, t("copy")),
  );
}
