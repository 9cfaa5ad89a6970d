// Find and replace, and the way to the cues that break a rule of subtitles.
import { showOptions } from "../setup.js";
import { button } from "../shared/controls.js";
import { counted, folded, h, number, quoted } from "../shared/dom.js";
import { textOf } from "./state.js";

const plain = (text) => folded(text).replace(/\s+/g, " ").replaceAll("’", "'");

/** `onFind` is called when other cues are wanted. */
export function finder(session, list, onFind) {
  const line = (label, type) =>
    h("input.input", { type, dir: "auto", placeholder: label, "aria-label": label });
  const [wanted, replacement] = [line("Find", "search"), line("Replace with", "text")];
  const count = h("span.quiet.small.number", { role: "status" });
  const toFlagged = () => list.next((cue) => cue.problems);
  const flagged = button("", toFlagged, { look: "plain.flagged", title: "Go to the next one" });
  const options = button("Options…", () => showOptions(session), { look: "plain.wide-only" });
  const tools = h(".row.tools", null, flagged, options);
  const replaceAll = button("Replace all", null, { type: "submit" });
  const replacing = h(".row.replacing", { hidden: true }, replacement, replaceAll);

  function find(text) {
    [wanted.value, replacement.value] = [text, ""];
    onFind();
    list.focus();
  }

  async function onsubmit(event) {
    event.preventDefault();
    const [old, text] = [wanted.value.trim(), replacement.value.trim()];
    if (!(await session.edit({ type: "replace", old, new: text }))) return;
    // The list stays on the cues that changed, so that they can be checked.
    find(text);
    session.offerUndo(text ? `${quoted(old)} is now ${quoted(text)}` : `${quoted(old)} is gone`);
  }

  function onkeydown(event) {
    if (event.key === "Escape") find("");
    else if (event.target === wanted && ["Enter", "ArrowDown"].includes(event.key))
      list.goTo(list.cue?.id);
    else return;
    event.preventDefault();
  }

  wanted.oninput = onFind;
  return {
    element: h(
      "form.finder",
      { role: "search", onsubmit, onkeydown },
      wanted,
      count,
      replacing,
      tools,
    ),
    /** Those of the cues that are to be listed. */
    found(cues) {
      const text = plain(wanted.value.trim());
      const found = text ? cues.filter((cue) => plain(textOf(cue)).includes(text)) : cues;
      const problems = cues.filter((cue) => cue.problems).length;
      count.textContent = counted(found.length, "cue");
      replacing.hidden = !text;
      tools.hidden = Boolean(text);
      flagged.hidden = !problems;
      flagged.textContent = `${number(problems)} to check`;
      return found;
    },
    shortcuts: [
      { keys: ["/"], label: "Find and replace", run: () => wanted.select() },
      { keys: ["Escape"], label: "Back to all the cues", run: () => find("") },
      { keys: ["V"], label: "Next cue to check", run: toFlagged },
    ],
  };
}
