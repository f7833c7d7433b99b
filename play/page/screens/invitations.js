// The links by which people take the empty seats.
import { fill, h } from "../core/dom.js";
import { t } from "../core/language.js";

export function invitations(seats) {
  const links = seats.flatMap(({ invitation }, seat) => (invitation ? [link(invitation, seat)] : []));
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return links.length > 0 && isLocal ? [...links, h("small", {}, t("local link"))] : links;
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
    h("label", {}, t("invite", { number: seat + 1 }), field),
    h("button", { onclick: copy }, t("copy")));
}
