// The controls beside the text: how many words, which always and never, their look, and the model.
import { showOptions } from "../setup.js";
import { button, choices, field, iconButton, select, titled } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { clamp, counted, fill, h, number, own, percent, quoted } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { isStressed } from "./text.js";

const DENSEST = 40;
const HINT =
  "Click a word to turn its stress on or off. Your own choices are dotted, and stay as the slider moves.";
const COLORS = {
  Yellow: "#ffd400",
  Orange: "#f07f1a",
  Red: "#d92d20",
  Green: "#1f9e5a",
  Blue: "#2f6fed",
  Purple: "#9b51e0",
};

const section = (title, ...content) => h("section.stack", null, h("h2", null, title), ...content);

export function densityPart(session, more) {
  const slider = h("input", {
    type: "range",
    min: 0,
    max: DENSEST,
    step: 1,
    "aria-label": "Density",
  });
  const count = h("span.quiet.small.number");
  const set = (value, options) => session.edit({ type: "density", value }, options);
  const reset = h(
    "button.link",
    { type: "button", onclick: () => (set(null), slider.focus()) },
    "Reset",
  );
  const placeOf = (share) => Math.min(Math.round(100 * share), DENSEST);
  // The place where the slider first stood gives the first draft again.
  const valueAt = (place) => (place === placeOf(session.view.state.drafted) ? null : place / 100);
  let trial = null;
  slider.oninput = () => {
    trial = { from: session.view.state.density, ...trial, to: valueAt(Number(slider.value)) };
    set(trial.to, { trial: true });
  };
  // A drag that ends where it began gives no change event.
  for (const type of ["change", "pointerup", "pointercancel", "blur"]) {
    slider.addEventListener(type, () => {
      if (trial && trial.to === trial.from) session.endTrial();
      else if (trial) set(trial.to);
      trial = null;
    });
  }
  return {
    element: h(
      "section.stack.density",
      null,
      h(".row", null, h("h2", null, "Density"), reset, h("span.grow"), count, more),
      slider,
      h("p.quiet.small.wide-only", null, HINT),
    ),
    step: (by) => set(valueAt(clamp(Number(slider.value) + by, 0, DENSEST))),
    show({ marks, density, drafted }) {
      const stressed = Array.prototype.filter.call(marks, isStressed).length;
      count.textContent = `${number(stressed)} of ${counted(marks.length, "word")}`;
      slider.value = placeOf(density ?? drafted);
      slider.style.setProperty("--share", slider.value / DENSEST);
      slider.setAttribute("aria-valuetext", percent(slider.value / 100));
      reset.hidden = density === null;
    },
  };
}

/** Set or drop a word's rule. The server refuses one that would change nothing. */
export async function changeRule(session, word, rule) {
  const answer = await session.edit({ type: "rule", word, rule });
  const isLatest = answer && !document.body.hasAttribute("data-saving");
  const outcome = rule ? `is ${rule} stressed` : "is left to the draft again";
  if (isLatest) session.offerUndo(`${quoted(word)} ${outcome}`);
  return Boolean(answer);
}

export function rulePart(session, rule, label) {
  const [tags, input] = [
    h(`.tags.${rule}`),
    h("input.input", { dir: "auto", placeholder: "Add a word or a phrase" }),
  ];
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    input.value = "";
    // A word that was refused comes back, to be mended.
    if (typed && !(await changeRule(session, typed, rule))) input.value ||= typed;
  };
  const tag = (word) => {
    const onclick = () => (input.focus(), session.edit({ type: "rule", word, rule: null }));
    return h(
      "button.tag",
      { type: "button", "aria-label": `Remove ${word}`, onclick },
      h("span.clipped", null, own(word)),
      icon("close"),
    );
  };
  let shown = "";
  return {
    element: h("form.field", { onsubmit }, field(label, input), tags),
    show(state) {
      if (shown !== (shown = state[rule].join("\n"))) fill(tags, state[rule].map(tag));
    },
  };
}

function lookPart(session) {
  const part = (name, legend, options, usual) => {
    const set = (value) =>
      session.edit({ type: "restyle", look: { ...session.view.state.look, [name]: value } });
    return Object.assign(choices(legend, options, usual, set), { key: name, usual });
  };
  const swatches = Object.entries(COLORS).map(([name, color]) => [
    color,
    h("span.swatch", { "--color": color, role: "img", "aria-label": name }),
  ]);
  const parts = [
    part("style", "Style", ["bold", "italic", "underline"].map(titled), "bold"),
    part("color", "Color", [[null, "None"], ...swatches], null),
  ];
  parts.at(-1).classList.add("colors");
  return {
    element: section("Look in the file", parts),
    show: ({ look }) => parts.forEach((made) => made.show(look[made.key] ?? made.usual)),
  };
}

async function houseStyle(session) {
  const { state, content } = session.view;
  let lines = state.corrected ? "corrected" : "every";
  const options = [
    ["corrected", `Those I corrected (${number(state.corrected)})`],
    ["every", "All with a stress"],
  ];
  const chosen = await dialog("House style", (close) => [
    h(
      "p.quiet",
      null,
      "A house style is a model that has learnt which words you stress. It needs 50 lines, and 200 work well. Your corrections to other files count too.",
    ),
    choices("Lines of this file", options, lines, (value) => (lines = value)),
    !content.canTrain &&
      h(
        "p.quiet.small",
        null,
        'Training needs the models extra. In the Phraselight folder, run: pip install ".[models]"',
      ),
    h(
      "footer",
      null,
      button("Save the lines", () => close("save"), { symbol: "download" }),
      button("Train", () => close("train"), { look: "primary", disabled: !content.canTrain }),
    ),
  ]);
  if (chosen === "save") session.download({ type: "export", what: lines, format: "md" });
  if (
    chosen === "train" &&
    (await session.run(
      { type: "train", every_line: lines === "every" },
      "Training your house style",
    ))
  ) {
    session.offerUndo("This draft now comes from your house style.");
  }
}

export function modelPart(session) {
  const holder = h("div");
  const when = (time) =>
    new Date(1000 * time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  const onchange = ({ target }) =>
    session.run({ type: "model", style: target.value || null }, "Making the draft");
  const startOver = async () =>
    (await session.run({ type: "reset" })) && session.offerUndo("Back to the first draft");
  const reset = button("Start over", startOver, { look: "plain" });
  let shown = "";
  return {
    element: section(
      "Draft",
      holder,
      h(
        ".row.wrap",
        null,
        button("House style…", () => houseStyle(session)),
        button("Options…", () => showOptions(session)),
        reset,
      ),
    ),
    show({ model, styles }) {
      const options = [
        ["", "Bundled"],
        ...Object.entries(styles).map(([style, time]) => [style, `House style of ${when(time)}`]),
      ];
      if (shown !== (shown = JSON.stringify(styles)))
        fill(holder, field("Model", select(options, "", { onchange })));
      holder.querySelector("select").value = model ?? "";
      holder.hidden = options.length < 2;
    },
  };
}

export function panel(session) {
  // A phone has no room for these beside the text, so they move into a dialog and back.
  const showSettings = () =>
    dialog("Settings", () => settings).then(() => element.append(settings));
  const density = densityPart(
    session,
    iconButton("sliders", "Settings", showSettings, ".narrow-only"),
  );
  const rules = [
    rulePart(session, "always", "Always stress"),
    rulePart(session, "never", "Never stress"),
  ];
  const [look, model] = [lookPart(session), modelPart(session)];
  const words = section(
    "Your words",
    rules.map((part) => part.element),
  );
  const settings = h(".settings", null, words, look.element, model.element);
  const element = h("aside.panel", { "aria-label": "Settings" }, density.element, settings);
  return {
    element,
    show: (state) => [density, ...rules, look, model].forEach((part) => part.show(state)),
    shortcuts: [
      {
        keys: ["-", "+"],
        label: "Fewer or more words",
        run: (key) => density.step(key === "-" ? -1 : 1),
      },
    ],
  };
}
