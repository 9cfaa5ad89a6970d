// The offer to apply the user's corrections to the other phrases, and the list of what would move.
import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { counted, h, number, own } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { notify } from "../shared/notices.js";

const ENOUGH = 3;
const PAGE = 200;

/** `listing` gives the one that is shown. */
export function teachingPart(session, listing) {
  const label = h("span.grow");
  const offer = h(
    "button.entry.place.offer",
    { type: "button", tabIndex: -1, hidden: true, onclick: run },
    icon("next"),
    label,
    h("kbd", { "aria-hidden": true }, "L"),
  );

  async function run() {
    const { moves } = (await session.run({ type: "lessons" }, "Learning")) ?? {};
    if (!moves) return;
    if (!moves.length) return notify("No other phrase would move. Move or keep some more first.");
    const refused = await dialog(
      `${counted(moves.length, "phrase")} would move`,
      (close) => preview(moves, listing().phrases, close),
      ".wide",
    );
    if (refused && (await session.run({ type: "learn", refused }, "Learning")))
      session.offerUndo(`Moved ${counted(moves.length - refused.length, "phrase")}`);
  }

  return {
    offer,
    run,
    show({ untaught }) {
      offer.hidden = untaught < ENOUGH;
      label.textContent = `Learn from ${counted(untaught, "correction")}`;
    },
  };
}

/** `close` is given the phrases that the user has unticked. */
function preview(moves, phrases, close) {
  const refused = new Set();
  const list = h(".lessons");
  const apply = button("", null, { look: "primary", type: "submit", autofocus: true });
  const more = button("Show more", () => extend());
  const count = () => (apply.textContent = `Move ${number(moves.length - refused.size)}`);
  const sorted = moves.toSorted((a, b) => a[2].localeCompare(b[2]) || a[1].localeCompare(b[1]));

  function row([phrase, from, to]) {
    const onchange = ({ target }) => (refused[target.checked ? "delete" : "add"](phrase), count());
    return h(
      "label.lesson",
      null,
      h("input", { type: "checkbox", checked: true, onchange }),
      h("span", null, own(phrases[phrase])),
      h(
        "span.row.small",
        null,
        h("span.quiet.clipped", null, own(from)),
        icon("next"),
        h("b.clipped", null, own(to)),
      ),
    );
  }

  function extend() {
    list.append(...sorted.slice(list.children.length, list.children.length + PAGE).map(row));
    more.hidden = list.children.length === moves.length;
  }

  extend();
  count();
  return h(
    "form.stack",
    { onsubmit: (event) => (event.preventDefault(), close([...refused])) },
    h("p.quiet", null, "These are like the ones that you corrected. Untick any that should stay."),
    list,
    h(
      "footer",
      null,
      more,
      button("Cancel", () => close()),
      apply,
    ),
  );
}
