// Buttons and fields.
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** `look` is "plain" or "primary". `key` is shown on the button. */
export function button(label, onclick, { look, key, symbol, ...properties } = {}) {
  const hint = key && h("kbd", { "aria-hidden": true }, key);
  const classes = look ? `.button.${look}` : ".button";
  return h(
    `button${classes}`,
    { type: "button", onclick, ...properties },
    symbol && icon(symbol),
    label,
    hint,
  );
}

export function iconButton(symbol, label, onclick, classes = "") {
  return h(
    `button.button.icon${classes}`,
    { type: "button", title: label, "aria-label": label, onclick },
    icon(symbol),
  );
}

export const field = (label, control) => h("label.field", null, h("span", null, label), control);

/** A list to choose from. `options` are pairs of a value and its label. */
export function select(options, value, properties) {
  const items = options.map(([own, label]) =>
    h("option", { value: own, selected: own === value }, label),
  );
  return h("select.input", properties, items);
}

/** A name as an option, labelled with a capital. */
export const titled = (name) => [name, name[0].toUpperCase() + name.slice(1)];

let sets = 0;

/** Radio buttons drawn as pills. `show` on the result checks one. */
export function choices(legend, options, value, onChoose) {
  const name = `choices-${sets++}`;
  const inputs = options.map(([own]) =>
    h("input", { type: "radio", name, checked: own === value, onchange: () => onChoose(own) }),
  );
  const pills = options.map(([, label], index) => h("label", null, inputs[index], label));
  const whole = h("fieldset.field", null, h("legend", null, legend), h(".choices", null, pills));
  whole.show = (shown) =>
    inputs.forEach((input, index) => (input.checked = options[index][0] === shown));
  return whole;
}
