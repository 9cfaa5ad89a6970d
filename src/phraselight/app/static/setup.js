// The form that says how a file is read. The server says which fields it has.
import { CANCELLED, act, call, sentence, upload } from "./api.js";
import { homeButton } from "./bar.js";
import { chooseFile } from "./files.js";
import { button, field, select } from "./shared/controls.js";
import { dialog } from "./shared/dialogs.js";
import { fill, h, own } from "./shared/dom.js";

/** What the user calls the files that this page has stored. */
const fileNames = new Map();

const typed = (type, toValue) => (spec, value, set) =>
  h("input.input", {
    type,
    step: "any",
    name: spec.name,
    value: [value ?? []].flat().join(", "),
    autocomplete: "off",
    placeholder: spec.type === "list" ? "Separated by commas" : "Automatic",
    onchange: ({ target }) => set(toValue(target.value.trim())),
  });

/** For each type of field: its control, given the field, its value and what sets it. */
const CONTROLS = {
  text: typed("text", (text) => text || null),
  number: typed("number", (text) => (text ? Number(text) : null)),
  list: typed("text", (text) => text.split(/\s*,\s*/).filter(Boolean)),
  lines: ({ name, help }, value, set) =>
    h("textarea.input", {
      name,
      rows: 3,
      dir: "auto",
      value: value ?? "",
      placeholder: help,
      onchange: ({ target }) => set(target.value.trim() || null),
    }),
  check: ({ name }, value, set) =>
    h("input", {
      type: "checkbox",
      name,
      checked: Boolean(value),
      onchange: ({ target }) => set(target.checked),
    }),
  choice: ({ name, choices }, value, set) =>
    select(
      choices.map(([choice, label]) => [JSON.stringify(choice), label]),
      JSON.stringify(value ?? null),
      { name, onchange: ({ target }) => set(JSON.parse(target.value)) },
    ),
  file: ({ name }, value, set) =>
    button(
      h("span.clipped", null, value ? (fileNames.get(value) ?? "Remove") : "Choose a file"),
      async () => set(value ? null : await chooseFile()),
      {
        name,
        symbol: value ? "close" : "upload",
      },
    ),
};

/** A labelled control for one of the server's fields. */
function optionField(spec, value, set) {
  const control = CONTROLS[spec.type](spec, value ?? spec.default, set);
  control.title = spec.help ?? "";
  if (spec.type === "check") return h("label.row.whole", null, control, spec.label);
  const made = field(spec.label, control);
  made.classList.toggle("whole", spec.type === "lines");
  return made;
}

function sampleTable([columns, ...rows], column) {
  const cell = (tag) => (text, index) =>
    h(`${tag}.clipped${columns[index] === column ? ".read" : ""}`, null, own(text));
  const row = (tag, cells) => h("tr", null, cells.map(cell(tag)));
  const body = rows.map((cells) => row("td", cells));
  return h(".sample", null, h("table", null, row("th", columns), body));
}

/** `submit` is given the action that reads the file so. If that fails, the form says why. */
function setupForm(id, { form, setup, submit, cancel }) {
  const element = h("form.stack.setup", { onsubmit: (event) => (event.preventDefault(), send()) });
  const find = (name) => form.fields.find((spec) => spec.name === name);

  function fail(error) {
    form = { ...form, problem: error === CANCELLED ? "" : error.message };
    draw(error.option);
  }

  const send = () =>
    submit({ type: "configure", setup: { column: find("column")?.default, ...setup } }).catch(fail);

  async function set({ name, rereads }, value) {
    if (value instanceof File) {
      const { file } = await upload(`works/${id}/files`, value);
      fileNames.set(file, value.name);
      value = file;
    }
    setup = { ...setup, [name]: value };
    if (rereads) {
      // The columns that were chosen may be gone.
      const isColumn = ({ choices }) => choices?.some(([each]) => form.sample[0]?.includes(each));
      if (find(name).type !== "file")
        for (const spec of form.fields.filter(isColumn))
          if (spec.name !== name) delete setup[spec.name];
      ({ form } = await act(id, { action: { type: "inspect", setup } }));
    }
    if (rereads || name === "column" || find(name).type === "file") draw(name);
  }

  function draw(focused) {
    const control = (spec) =>
      optionField(spec, setup[spec.name], (value) => set(spec, value).catch(fail));
    const taker = form.fields.find(({ type }) => type === "file");
    element.ondropfile = taker && ((file) => set(taker, file).catch(fail));
    fill(
      element,
      form.problem && h("p.problem", { role: "alert" }, sentence(form.problem)),
      form.sample.length > 1 && sampleTable(form.sample, setup.column ?? find("column")?.default),
      h(".fields", null, form.fields.map(control)),
      h(
        "footer",
        null,
        button("Cancel", cancel, { look: "plain" }),
        button(form.verb, null, { look: "primary", type: "submit" }),
      ),
    );
    if (element.isConnected) (element.elements[focused] ?? element.elements[0]).focus();
  }

  draw();
  return element;
}

/** For a file that cannot be read without the user's help. */
export function setupScreen(id, { name, form }, reopen) {
  const element = setupForm(id, {
    form,
    setup: {},
    submit: (action) => act(id, { action }, "Making the draft").then(() => reopen()),
    cancel: () => call("DELETE", `works/${id}`).finally(() => (location.hash = "")),
  });
  const page = h(
    "main.page.slim",
    null,
    h("h2.lead", null, form.question || "How should this file be read?"),
    h("p.quiet", null, form.about),
    h(".sheet", null, element),
  );
  return {
    elements: [h("header.top", null, homeButton(), h("h1.clipped", null, own(name))), page],
    shown: () => element.elements[0].focus(),
  };
}

/** The same for work that has begun. The change can be undone. */
export async function showOptions(session) {
  const { setup } = session.view;
  const { form } = (await session.run({ type: "inspect", setup }, "Reading the file")) ?? {};
  const build = (close) =>
    setupForm(session.id, {
      form,
      setup,
      submit: (action) => session.ask(action, "Making the draft").then(close),
      cancel: () => close(),
    });
  if (form && (await dialog("Options", build, ".wide")))
    session.offerUndo("The draft was made again");
}
