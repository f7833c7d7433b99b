// Building elements. Strings only ever become text nodes, never markup.

export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "vars") setVars(element, value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace the children. Where one had the focus, its successor of the same `data-key` gets it. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

export function setVars(element, vars) {
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
}

/** `classes("a", {b: true, c: false})` is "a b". */
export function classes(always, sometimes) {
  return [always, ...Object.keys(sometimes).filter((name) => sometimes[name])].join(" ");
}

export function range(count) {
  return [...Array(count).keys()];
}

export function select(options, chosen, attributes) {
  return h("select", attributes,
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)));
}

/** Plain text in which empty lines separate paragraphs. */
export function paragraphs(text) {
  return text.trim().split(/\n\s*\n/).map((part) => h("p", { class: "prose" }, part));
}

let noticeTimer;

/** A short message over the page; without content, none. */
export function notify(...content) {
  const notice = fill(document.getElementById("notice"), content);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(notice), 6000);
}
