// How a file is read: its columns, its encoding, or for a recording where its words come from.
import { CANCELLED, act, call, sentence, upload } from "./api.js";
import { chooseFile } from "./files.js";
import { homeButton } from "./home.js";
import { button, field, select } from "./shared/controls.js";
import { dialog } from "./shared/dialogs.js";
import { fill, h, own } from "./shared/dom.js";
import { notify } from "./shared/notices.js";

/** `submit` is given the action that reads the file so. `found` is what the server saw in it. */
function setupForm(id, { kind, setup, found, problem, submit, cancel }) {
  const form = h("form.stack.setup", { onsubmit: (event) => (event.preventDefault(), send()) });
  const inspect = () => act(id, { action: { type: "inspect", setup } });

  async function send(transcript) {
    try {
      await submit({ type: "configure", setup: { column: found.column, ...setup }, transcript });
    } catch (error) {
      problem = error === CANCELLED ? null : error.message;
      draw();
    }
  }

  async function useCaptions(file) {
    const stored =
      file &&
      (await upload(`works/${id}/files`, file).catch(
        (error) => ((problem = error.message), draw()),
      ));
    if (stored) send(stored.file);
  }

  /** A field of `setup`. With `rereads`, a change may give other columns. */
  function control(name, make, { rereads = false } = {}) {
    const onchange = async ({ target }) => {
      const value =
        target.type === "checkbox"
          ? target.checked
          : target.tagName === "SELECT"
            ? JSON.parse(target.value)
            : target.value.trim() || null;
      setup = { ...setup, ...(rereads && { column: null, weight: null }), [name]: value };
      if (rereads) [found, problem] = [await inspect(), null];
      if (rereads || name === "column") draw(name);
    };
    return make({ name, onchange });
  }

  const list = (name, label, options, value, how) =>
    field(
      label,
      control(
        name,
        (properties) =>
          select(
            options.map(([own, text]) => [JSON.stringify(own), text]),
            JSON.stringify(value ?? null),
            properties,
          ),
        how,
      ),
    );
  const line = (name, label, placeholder) =>
    field(
      label,
      control(name, (properties) =>
        h("input.input", {
          value: setup[name] ?? "",
          placeholder,
          autocomplete: "off",
          ...properties,
        }),
      ),
    );
  const named = (names) => names.map((name) => [name, name]);

  function sample(column) {
    const row = (tag, cells) =>
      h(
        "tr",
        null,
        cells.map((text, index) =>
          h(`${tag}.clipped${found.columns[index] === column ? ".read" : ""}`, null, own(text)),
        ),
      );
    return h(
      ".sample",
      null,
      h(
        "table",
        null,
        row("th", found.columns),
        found.rows.map((cells) => row("td", cells)),
      ),
    );
  }

  function draw(focused) {
    const column = setup.column ?? found.column;
    const isGroups = kind === "groups";
    const fields = [
      found.columns?.length > 1 &&
        list("column", isGroups ? "Phrases" : "Texts", named(found.columns), column),
      isGroups &&
        found.numeric?.length &&
        list("weight", "Weight", [[null, "None"], ...named(found.numeric)], setup.weight),
      found.sheets?.length > 1 &&
        list("sheet", "Sheet", [[null, "Automatic"], ...named(found.sheets)], setup.sheet, {
          rereads: true,
        }),
      found.columns &&
        list(
          "header",
          "First row",
          [
            [null, "Automatic"],
            [true, "Names the columns"],
            [false, "Is data"],
          ],
          setup.header,
          { rereads: true },
        ),
      found.encodings &&
        list(
          "encoding",
          "Encoding",
          [[null, "Automatic"], ...named(found.encodings)],
          setup.encoding,
          { rereads: true },
        ),
      line("language", "Language", "Auto, or de, ja…"),
      found.canHear && line("hints", "Names and jargon", "For spelling"),
      found.canLevel &&
        list(
          "levels",
          "Levels",
          [
            [1, "Groups"],
            [2, "Themes and groups"],
          ],
          setup.levels ?? 1,
        ),
    ];
    const other = control("other", (properties) =>
      h("input", { type: "checkbox", checked: Boolean(setup.other), ...properties }),
    );
    const message = problem ?? found.problem;
    form.ondropfile = found.isRecording && useCaptions;
    fill(
      form,
      message && h("p.problem", { role: "alert" }, sentence(message)),
      found.rows?.length && sample(column),
      h(".fields", null, fields),
      isGroups && h("label.row", null, other, "Put phrases that suit no group into “other”"),
      h(
        "footer",
        null,
        button(cancel.label, cancel.run, { look: "plain" }),
        found.isRecording && button("Use my captions", async () => useCaptions(await chooseFile())),
        (found.canHear || !found.isRecording) &&
          button(found.isRecording ? "Listen" : isGroups ? "Group" : "Mark the words", null, {
            look: "primary",
            type: "submit",
          }),
      ),
    );
    if (form.isConnected) (form.elements[focused] ?? form.elements[0]).focus();
  }

  draw();
  return form;
}

/** For a recording, and for a file that could not be read without help. */
export async function setupScreen(id, { name, kind, problem }, reopen) {
  const found = await act(id, { action: { type: "inspect", setup: {} } });
  const remove = () => call("DELETE", `works/${id}`);
  const needsColumn = found.columns?.length > 1 && !found.isObvious;
  if (problem && !needsColumn && !/the option /.test(problem)) {
    await remove();
    throw new Error(problem);
  }
  const [title, about] = found.isRecording
    ? [
        "Where do the words come from?",
        "Phraselight can listen to the recording, or use captions that you have.",
      ]
    : needsColumn
      ? [
          `Which column has the ${kind === "groups" ? "phrases" : "texts"}?`,
          "The other columns are kept as they are.",
        ]
      : ["How should this file be read?", ""];
  const form = setupForm(id, {
    kind,
    setup: {},
    found,
    problem: needsColumn ? null : problem,
    submit: (action) => act(id, { action }, "Making the draft").then(() => reopen()),
    cancel: { label: "Cancel", run: () => remove().finally(() => (location.hash = "")) },
  });
  const page = h(
    "main.page.slim",
    null,
    h("h2.lead", null, title),
    h("p.quiet", null, about),
    h(".sheet", null, form),
  );
  return {
    elements: [h("header.top", null, homeButton(), h("h1.clipped", null, own(name))), page],
    shown: () => form.elements[0].focus(),
  };
}

/** The same for work that has begun. The change can be undone. */
export async function showOptions(session) {
  const { screen: kind, setup } = session.view;
  const found = await session.run({ type: "inspect", setup }, "Reading the file");
  if (!found) return;
  const action = await dialog(
    "Options",
    (close) =>
      setupForm(session.id, {
        kind,
        setup,
        found,
        submit: close,
        cancel: { label: "Cancel", run: () => close() },
      }),
    ".wide",
  );
  if (action && (await session.run(action, "Making the draft")))
    notify("The draft was made again", ["Undo", session.undo]);
}
