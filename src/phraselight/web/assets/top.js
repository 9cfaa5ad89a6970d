// The bar across the top of anything that can be corrected.
import { button, iconButton } from "./controls.js";
import { h, own } from "./dom.js";
import { showShortcuts } from "./keys.js";

export function topBar({ title, before, undo, redo, download }) {
  const [back, forth] = [iconButton("undo", "Undo", undo), iconButton("redo", "Redo", redo)];
  const element = h(
    "header.top",
    null,
    before,
    h("h1.clipped", null, own(title)),
    iconButton("keys", "Keyboard shortcuts", showShortcuts, ".wide-only"),
    back,
    forth,
    button(h("span.wide-only", null, "Download"), download, {
      look: "primary",
      symbol: "download",
      "aria-label": "Download",
    }),
  );
  return {
    element,
    shortcuts: [
      { keys: ["Mod+Z"], label: "Undo", run: undo },
      { keys: ["Mod+Shift+Z"], label: "Redo", run: redo },
      { keys: ["Mod+Y"], run: redo },
      { keys: ["D"], label: "Download", run: download },
    ],
    // A button that is disabled outright would drop the focus.
    show({ canUndo, canRedo }) {
      back.setAttribute("aria-disabled", !canUndo);
      forth.setAttribute("aria-disabled", !canRedo);
    },
  };
}
