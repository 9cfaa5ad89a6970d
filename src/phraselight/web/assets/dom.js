// Building elements. Users' text reaches the page only as text nodes, so it is never markup.

/** `h("a.small", {href}, "text")`. Properties that start with "--" are CSS variables. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    // As a property, a handler that happened to return false would cancel its event.
    else if (name.startsWith("on") && name in element)
      element.addEventListener(name.slice(2), value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...present(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

function present(children) {
  return children.flat().filter(Boolean);
}

/** Give `parent` these children, and leave alone those that are in place, with their focus. */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** A user's text, which keeps its own direction whatever stands beside it. */
export const own = (text) => h("bdi", null, text);

export function quoted(text) {
  const letters = Array.from(text);
  return `“\u2068${letters.length > 40 ? `${letters.slice(0, 39).join("")}…` : text}\u2069”`;
}

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const number = (value) => (value < 1e7 ? WHOLE : SHORT).format(value);
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) =>
  share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Text as a search compares it: no case, no accents, and 10⁶ found by typing 106. */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u064b-\u0655]/g, "")
    .toLowerCase();

export function save(href, name = "") {
  h("a", { href, download: name }).click();
}
