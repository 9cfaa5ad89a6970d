// Keyboard shortcuts, and the sheet that lists them.
import { dialog } from "./dialogs.js";
import { h } from "./dom.js";

const MODIFIER = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";
const SIGNS = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  Mod: MODIFIER,
};
const TYPED_INTO =
  "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=color])";
let shortcuts = [];

/**
 * Replace the page's shortcuts. Each has `keys` such as "M" or "Mod+Z", a `label` for the sheet,
 * and `run`, which is given the key. With `within`, it works only while the focus is in there.
 */
export function setShortcuts(list) {
  shortcuts = [...list, { keys: ["?"], label: "Show these keys", run: showShortcuts }];
}

export function showShortcuts() {
  const caps = (key) => key.split(/\+(?=.)/).map((part) => h("kbd", null, SIGNS[part] ?? part));
  const rows = shortcuts
    .filter(({ label }) => label)
    .map(({ keys, label }) => h("li", null, h("span.grow", null, label), keys.flatMap(caps)));
  return dialog("Keyboard", () => h("ul.key-list", null, rows));
}

function nameOf(event) {
  let key = event.key === " " ? "Space" : event.key;
  // On a Cyrillic or Arabic layout, the key is known by its place.
  if (/^\p{L}$/u.test(key)) key = /[a-z]/i.test(key) ? key.toUpperCase() : event.code.slice(3);
  const isSign = /^[^A-Z]$/.test(key);
  const isMod = (event.ctrlKey || event.metaKey) && !(isSign && event.altKey);
  if (event.altKey && !isSign) return "";
  return `${isMod ? "Mod+" : ""}${event.shiftKey && !isSign ? "Shift+" : ""}${key}`;
}

// A key that an input method is using is no one else's. Safari ends the composition before it sends
// the Enter or the Escape that ended it, which is then known only by its code.
addEventListener(
  "keydown",
  (event) => {
    if (!event.isComposing && event.keyCode !== 229) return;
    event.stopImmediatePropagation();
    if (!event.isComposing && ["Enter", "Escape"].includes(event.key)) event.preventDefault();
  },
  { capture: true },
);

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.target.closest?.(`dialog, ${TYPED_INTO}`)) return;
  const name = nameOf(event);
  const found = shortcuts.find(
    ({ keys, within }) => keys.includes(name) && (!within || within.contains(event.target)),
  );
  if (!found) return;
  event.preventDefault();
  found.run(name);
});
