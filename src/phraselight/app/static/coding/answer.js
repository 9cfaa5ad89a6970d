// The answer that is being coded, with a box to tick for each code.
import { button } from "../shared/controls.js";
import { fill, h, own } from "../shared/dom.js";

export const KEYS = [..."1234567890"];

/** `save` is given the answer and the names that are ticked. `tools` stand beside its button. */
export function answerCard({ save, tools }) {
  const [heading, text] = [
    h("p.quiet.small"),
    h("p.answer", { dir: "auto", "aria-live": "polite" }),
  ];
  const list = h(".ticks", { role: "group", "aria-label": "Codes" });
  const submit = () =>
    answer &&
    save(
      answer,
      names.filter((name) => ticked.has(name)),
    );
  const next = button("Save and next", submit, { look: "primary", key: "↵" });
  const element = h(
    "section.answer-card",
    { "aria-label": "Answer to code", tabIndex: -1 },
    heading,
    text,
    list,
    h("footer.row.wrap", null, tools, h("span.grow"), next),
  );
  let [answer, names, ticked] = [null, [], new Set()];

  function drawTicks() {
    const focused = [...list.querySelectorAll("input")].indexOf(document.activeElement);
    const box = (name, index) =>
      h(
        "label.tick",
        null,
        h("input", { type: "checkbox", checked: ticked.has(name), onchange: () => toggle(name) }),
        h("span.grow", null, own(name)),
        KEYS[index] && h("kbd.wide-only", { "aria-hidden": true }, KEYS[index]),
      );
    fill(list, answer && names.map(box));
    list.querySelectorAll("input")[focused]?.focus();
  }

  function toggle(name) {
    if (!ticked.delete(name) && name) ticked.add(name);
    drawTicks();
  }

  /** Ticks never change under the user's fingers: the model sets them once for each answer. */
  function show(shown, codes, about) {
    const all = codes.map(({ name }) => name);
    const suggested = shown?.labels.map((label) => all[label]) ?? [];
    if (shown?.row !== answer?.row) ticked = new Set(suggested);
    else for (const name of suggested) if (!names.includes(name)) ticked.add(name);
    [answer, names] = [shown, all];
    heading.textContent = about;
    text.textContent = shown?.text ?? "";
    next.hidden = !shown;
    drawTicks();
  }

  return {
    element,
    show,
    submit,
    toggle,
    tick: (name) => ticked.has(name) || toggle(name),
    replace: (old, name) => ticked.has(old) && ticked.add(name),
  };
}
