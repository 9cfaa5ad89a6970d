// The look of the captions. The server names the fields, and says what each is under this preset.
import { button, choices, field, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";

const MOST_PILLS = 9;

/** Each gives an `element`, and `show` for the user's own value and the one in force. */
const CONTROLS = {
  choice({ label, choices: options }, set) {
    if (options.length <= MOST_PILLS) {
      const element = choices(label, options, null, set);
      return { element, show: (own, used) => element.show(own ?? (options[0][0] && used)) };
    }
    const pairs = options.map(([value, text]) => [value ?? "", text]);
    const list = select(pairs, "", { onchange: () => set(list.value || null) });
    return { element: field(label, list), show: (own) => (list.value = own ?? "") };
  },
  number({ label, limits: [min, max] }, set, preview) {
    const shown = h("output.number", { "aria-hidden": true });
    const slider = h("input", { type: "range", min, max, "aria-label": label });
    const show = (_, used) => {
      shown.textContent = slider.value = Math.round(used);
      slider.style.setProperty("--share", (used - min) / (max - min));
    };
    slider.oninput = () => (show(null, slider.valueAsNumber), preview(slider.valueAsNumber));
    slider.onchange = () => set(slider.valueAsNumber);
    return { element: h(".field.half", null, h("span.row", null, label, shown), slider), show };
  },
  color({ label }, set, preview) {
    const well = h("input", { type: "color" });
    well.oninput = () => preview(well.value);
    well.onchange = () => set(well.value);
    return {
      element: h("label.row.half", null, well, label),
      show: (_, used) => (well.value = used),
    };
  },
  check({ label }, set) {
    const box = h("input", { type: "checkbox", onchange: () => set(box.checked) });
    return {
      element: h("label.row.half", null, box, label),
      show: (_, used) => (box.checked = used),
    };
  },
};

export function lookPanel(session, player) {
  const restyle = (look) => session.edit({ type: "restyle", look });
  const controls = session.view.content.lookFields.map((spec) => {
    const change = (value) => ({ [spec.name]: value });
    const set = (value) => restyle(change(value));
    const control = CONTROLS[spec.type](spec, set, (value) => player.tryLook(change(value)));
    control.element.title = spec.help ?? "";
    return { name: spec.name, ...control };
  });
  const changed = () =>
    Object.entries(session.view.state.look).filter(
      ([name, value]) => value !== null && name !== "preset",
    );
  const toPreset = () => restyle(Object.fromEntries(changed().map(([name]) => [name, null])));
  const reset = button("Back to the preset", toPreset);
  let shown = "";
  return {
    element: h("section.look", null, ...controls.map(({ element }) => element), reset),
    show({ look, lookInForce }) {
      if (shown === (shown = JSON.stringify([look, lookInForce]))) return;
      for (const { name, show } of controls) show(look[name], look[name] ?? lookInForce[name]);
      reset.setAttribute("aria-disabled", !changed().length);
    },
  };
}
