// The screen for groups: the report's view, and all that needs the server.
import { assignFile, chooseFile } from "../files.js";
import { workBar } from "../bar.js";
import { showOptions } from "../setup.js";
import { groupBoard } from "../groups-report/board.js";
import { button, field, iconButton } from "../shared/controls.js";
import { dialog, menu } from "../shared/dialogs.js";
import { counted, h, quoted } from "../shared/dom.js";
import { colored, edited } from "../groups-report/listing.js";
import { example } from "./example.js";
import { teachingPart } from "./teaching.js";

function screen(session) {
  let shown = null;

  /** A change that only the server can work out. */
  async function remake(action, title, { showsMap = true } = {}) {
    const before = shown.names;
    if (!(await session.run(action, title))) return;
    if (showsMap) board.showMap();
    const added = shown.names.filter((name) => !before.includes(name));
    session.offerUndo(
      showsMap
        ? `Now ${counted(shown.names.length, "group")}`
        : `Split off ${added.map(quoted).join(" and ")}`,
    );
  }

  const regroup = (detail) => remake({ type: "regroup", detail }, "Grouping");

  async function codebook() {
    const action = await dialog("Sort into your own groups", (close) => {
      const names = h("textarea.input", {
        rows: 5,
        dir: "auto",
        required: true,
        value: shown.ownNames.map((name) => `${name}\n`).join(""),
        placeholder: "Price\nDelivery\nQuality",
      });
      const other = h("input", {
        type: "checkbox",
        checked: shown.hasOther || !shown.ownNames.length,
      });
      const useFile = async (file) => {
        const stored = file && (await session.attach(file));
        if (stored) close({ codebook: stored, other: other.checked });
      };
      const onsubmit = (event) => (
        event.preventDefault(), close({ names: names.value.split("\n"), other: other.checked })
      );
      return h(
        "form.stack",
        { onsubmit, ondropfile: useFile },
        field("A name on each line", names),
        h(
          "p.quiet.small",
          null,
          "A codebook does better: a sheet with the columns name, description and examples.",
        ),
        h("label.row", null, other, "Put phrases that suit none into “other”"),
        h(
          "footer",
          null,
          button("Use a codebook", async () => useFile(await chooseFile()), { symbol: "upload" }),
          button("Sort", null, { look: "primary", type: "submit" }),
        ),
      );
    });
    if (action) remake({ type: "code", ...action }, "Sorting");
  }

  const assign = () => assignFile(session);

  function more() {
    menu("More", [
      {
        label: "Codebook",
        hint: "Sort the phrases into groups that you name",
        tag: "B",
        run: codebook,
      },
      {
        label: "Assign a new file",
        hint: "Put another list into these groups",
        tag: "A",
        run: assign,
      },
      {
        label: "Options",
        hint: "Columns, weight, segments, language and levels",
        tag: "O",
        run: () => showOptions(session),
      },
    ]);
  }

  const top = workBar(session);
  const teaching = teachingPart(session, () => shown);
  const board = groupBoard({
    edit: (action) => session.edit(action),
    offerUndo: session.offerUndo,
    places: teaching.offer,
    split: (group) => remake({ type: "split", group }, "Splitting", { showsMap: false }),
    tools: [
      button("Coarser", () => regroup("coarse")),
      button("Finer", () => regroup("fine")),
      button("Codebook", codebook),
      iconButton("more", "More", more),
    ],
  });

  // The page's own colors go with a group through a rename, so they are kept by its latest name.
  session.predict = (state, action) => edited(colored(state, shown), action);
  session.onChange = (view) => {
    shown = { ...view.content, ...(view.state.colors ? view.state : colored(view.state, shown)) };
    board.show(shown);
    top.show(view);
    teaching.show(shown);
  };
  return {
    elements: [top.element, board.element],
    shown: () => session.onChange(session.view),
    shortcuts: [
      ...board.shortcuts,
      {
        keys: ["-", "+"],
        label: "Coarser or finer",
        run: (key) => regroup(key === "-" ? "coarse" : "fine"),
      },
      { keys: ["L"], label: "Learn from your corrections", run: teaching.run },
      { keys: ["B"], label: "Codebook", run: codebook },
      { keys: ["A"], label: "Assign a new file", run: assign },
      { keys: ["O"], label: "Options", run: () => showOptions(session) },
      ...top.shortcuts,
    ],
  };
}

export default {
  title: "Groups",
  about: "Sort keywords, survey answers, tickets or titles into named groups.",
  icon: "map",
  specimen: () =>
    [
      ["#4c7be0", "tent", "tarp"],
      ["#e8833a", "stove", "kettle"],
      ["#2ea37d", "boots", "socks"],
    ].map(([color, ...phrases]) =>
      h(
        "span.pile",
        { "--color": color },
        phrases.map((phrase) => h("span", null, phrase)),
      ),
    ),
  prompt: "Paste a list, or drop a sheet",
  verb: "Group the list",
  endingOf: (text) => (text.includes("\t") ? "tsv" : "txt"),
  example,
  screen,
};
