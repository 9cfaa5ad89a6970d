// One line at the foot of the page, which a screen reader also speaks.
import { fill, h } from "./dom.js";

const SHOWN_FOR = 5000;
const region = h("div", { id: "notices", role: "status", popover: "manual" });
let timer = 0;
document.body.append(region);
region.showPopover();

export const clearNotice = () => fill(region);

/** `action` is a label and a function. Returns the notice's element. */
export function notify(message, action) {
  const notice = h(".notice", null, message, action && link(...action));
  show(notice);
  timer = setTimeout(clearNotice, SHOWN_FOR + 30 * message.length);
  return notice;
}

/** It stays until it has been read. */
export function complain(message) {
  show(
    h(
      ".notice.failure",
      { role: "alert" },
      message,
      link("Dismiss", () => {}),
    ),
  );
}

function show(notice) {
  clearTimeout(timer);
  // Shown anew, it lies over a dialog that has opened since.
  if (document.querySelector("dialog"))
    for (const isOpen of [false, true]) region.togglePopover(isOpen);
  fill(region, notice);
}

function link(label, run) {
  return h("button", { type: "button", onclick: () => (clearNotice(), run()) }, label);
}
