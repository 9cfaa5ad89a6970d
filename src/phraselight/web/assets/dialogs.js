// Questions that take over the page. Each gives a promise of the answer, or of undefined.
import { button, iconButton } from "./controls.js";
import { clamp, fill, folded, h, own } from "./dom.js";

const MOST_OPTIONS = 60;

/** `build` is given the function that closes the dialog with an answer. */
export function dialog(title, build, classes = "") {
  return new Promise((resolve) => {
    const box = h(`dialog${classes}`, { "aria-label": title });
    const close = (answer) => {
      box.close();
      box.remove();
      resolve(answer);
    };
    const head = h(
      "header.row",
      null,
      h("h2.clipped", null, title),
      iconButton("close", "Close", () => close()),
    );
    // The header comes last, so that the first field has the focus.
    fill(box, build(close), head);
    box.onclose = () => close();
    box.onpointerdown = ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      if (target === box && (x < left || x > right || y < top || y > bottom)) close();
    };
    document.body.append(box);
    box.showModal();
  });
}

/** Ask for a line of text. `check` returns what is wrong with it, if anything. */
export function ask(title, value, { verb, check = () => "", long = false, hint }) {
  return dialog(title, (close) => {
    const input = h(long ? "textarea.input" : "input.input", {
      value,
      dir: "auto",
      required: true,
      "aria-label": title,
    });
    const text = () => input.value.trim();
    const form = h(
      "form.stack",
      { onsubmit: (event) => (event.preventDefault(), close(text() || undefined)) },
      input,
      hint && h("p.quiet.small", null, hint),
      h(
        "footer",
        null,
        button("Cancel", () => close()),
        button(verb, null, { look: "primary", type: "submit" }),
      ),
    );
    input.oninput = () => input.setCustomValidity(check(text()));
    if (long) {
      input.rows = 4;
      input.onkeydown = (event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        form.requestSubmit();
      };
    } else input.select();
    return form;
  });
}

/** Choose from a few things to do, each with a `label`, a `hint` and a function to `run`. */
export async function menu(title, items) {
  const chosen = await dialog(title, (close) => {
    const options = items
      .filter(Boolean)
      .map((item) =>
        h(
          "button.option",
          { type: "button", onclick: () => close(item) },
          h(
            "span.grow",
            null,
            h("b", null, item.label),
            item.hint && h("span.quiet.small", null, item.hint),
          ),
          item.tag && h("kbd", null, item.tag),
        ),
      );
    const onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      options.at((options.indexOf(event.target) + step) % options.length).focus();
    };
    return h(".options", { onkeydown }, options);
  });
  return chosen?.run();
}

/** Choose a name by typing part of it. With `canCreate`, a name that is not listed will do too. */
export function pick(title, options, { canCreate = false, noun = "group" } = {}) {
  return dialog(title, (close) => {
    const list = h(".options", {
      id: "options",
      role: "listbox",
      "aria-label": title,
      tabIndex: -1,
    });
    const input = h("input.input", {
      role: "combobox",
      dir: "auto",
      placeholder: `Find a ${noun}${canCreate ? ", or name a new one" : ""}`,
      "aria-label": title,
      "aria-controls": list.id,
      "aria-expanded": true,
    });
    let [shown, place] = [[], 0];
    const point = (to) => {
      place = clamp(to, 0, shown.length - 1);
      [...list.children].forEach((row, index) =>
        row.setAttribute("aria-selected", index === place),
      );
      list.children[place]?.scrollIntoView({ block: "nearest" });
      input.setAttribute("aria-activedescendant", `option-${place}`);
    };
    input.oninput = () => {
      const typed = input.value.trim().replace(/\s+/g, " ");
      const isExact = ({ name }) => name.toLowerCase() === typed.toLowerCase();
      shown = options.filter(({ name }) => folded(name).includes(folded(typed)));
      shown = shown.sort((a, b) => isExact(b) - isExact(a)).slice(0, MOST_OPTIONS);
      if (canCreate && typed && !options.some(isExact))
        shown.push({ name: typed, hint: `new ${noun}` });
      const rows = shown.map(({ name, color, hint }, index) =>
        h(
          ".option",
          {
            id: `option-${index}`,
            role: "option",
            onclick: () => close(name),
            "--color": color ?? "var(--edge)",
          },
          h("span.swatch"),
          h("span.grow.clipped", null, own(name)),
          h("span.quiet.small.number", null, hint),
        ),
      );
      fill(list, rows);
      point(0);
    };
    input.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) point(place + step);
      else if (event.key === "Enter" && !event.isComposing && shown.length)
        close(shown[place].name);
      else return;
      event.preventDefault();
    };
    input.oninput();
    return [input, list];
  });
}
