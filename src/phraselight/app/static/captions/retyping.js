// Retyping a cue in its place. Leaving the field keeps the text, and Escape can be taken back.
import { h } from "../shared/dom.js";
import { notify } from "../shared/notices.js";
import { textOf } from "./state.js";

/** `typed` is a text to start from, in place of the cue's. */
export function retype(session, list, typed) {
  const { row, cue } = list;
  if (!row || row.isOpen) return;
  const before = textOf(cue);
  const input = h("textarea.input", {
    value: typed ?? before,
    dir: "auto",
    "aria-label": "The cue's text. Shift+Enter breaks the line.",
    enterKeyHint: "done",
  });
  const listening = new AbortController();
  const on = (target, type, listener) =>
    target.addEventListener(type, listener, { signal: listening.signal });
  const fit = () => {
    input.style.height = "0";
    input.style.height = `${input.scrollHeight + 2}px`;
  };
  const reopen = () => {
    list.goTo(cue.id);
    if (list.cue?.id === cue.id) retype(session, list, input.value);
  };

  async function close(keeps) {
    listening.abort();
    const [text, hadFocus] = [input.value.trim(), document.activeElement === input];
    row.isOpen = row.text.hidden = false;
    input.remove();
    if (hadFocus) list.focus();
    if (text === before) return;
    if (!keeps) return notify("The cue is as it was", ["Restore what I typed", reopen]);
    const action = text ? { type: "retype", text } : { type: "delete" };
    const done = session.edit({ ...action, cue: cue.id });
    if (!text) session.offerUndo("The cue was deleted");
    if (!(await done) && !session.closed.aborted) reopen();
  }

  on(input, "input", fit);
  // The field stays open while the user looks something up in another window.
  on(input, "blur", () => document.activeElement !== input && close(true));
  on(session.closed, "abort", () => close(true));
  on(window, "beforeunload", (event) => input.value !== before && event.preventDefault());
  on(input, "keydown", (event) => {
    const isDone = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
    if (!isDone) return;
    event.preventDefault();
    close(event.key === "Enter");
  });

  const caret = textOf({ words: cue.words.slice(0, list.wordIndex + 1) }).length;
  row.isOpen = row.text.hidden = true;
  row.text.after(input);
  fit();
  input.focus();
  if (typed === undefined) input.setSelectionRange(caret, caret);
}
