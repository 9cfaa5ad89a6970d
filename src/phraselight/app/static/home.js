// The start: a place to drop or paste for each half, and earlier work.
import { call, report } from "./api.js";
import { EXAMPLES } from "./examples.js";
import { chooseFile, openFile, pasted } from "./files.js";
import { button, iconButton } from "./shared/controls.js";
import { dialog } from "./shared/dialogs.js";
import { counted, h, own, quoted } from "./shared/dom.js";
import { icon } from "./shared/icons.js";

const HALVES = {
  words: {
    title: "Words",
    about: "Stress the right words in captions, a video, slides, a document or posts.",
    prompt: "Paste text, or drop a file",
    verb: "Mark the words",
    specimen: () => h("span", null, "Good bread takes ", h("mark", null, "time"), "."),
  },
  groups: {
    title: "Groups",
    about: "Sort keywords, survey answers, tickets or titles into named groups.",
    prompt: "Paste a list, or drop a sheet",
    verb: "Group the list",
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
  },
};

export const homeButton = () => iconButton("back", "Back to the start", () => (location.hash = ""));

function introduction({ title, about, specimen }) {
  return [
    h("span.specimen", { "aria-hidden": true }, specimen()),
    h("div", null, h("h2", null, title), h("p.quiet", null, about)),
  ];
}

function half([kind, words]) {
  const text = h("textarea.input", {
    rows: 3,
    dir: "auto",
    placeholder: words.prompt,
    "aria-label": words.prompt,
  });
  const start = button(
    words.verb,
    () => text.value.trim() && openFile(pasted(text.value, kind), kind),
    { look: "primary", hidden: true },
  );
  const choose = button("Choose a file", async () => openFile(await chooseFile(), kind), {
    look: "primary",
    symbol: "upload",
  });
  const example = button(
    "Try an example",
    () => openFile(new File([EXAMPLES[kind].text], EXAMPLES[kind].name), kind),
    { look: "plain.example" },
  );
  text.oninput = () => {
    start.hidden = !text.value.trim();
    choose.hidden = !start.hidden;
  };
  text.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && start.click(),
  );
  const properties = { "aria-label": words.title, ondropfile: (file) => openFile(file, kind) };
  return h(
    "section.half",
    properties,
    introduction(words),
    text,
    h(".row", null, start, choose, example),
  );
}

function recent({ id, name, kind, corrections, time }) {
  const remove = async () => {
    const isSure = await dialog(`Delete ${quoted(name)}?`, (close) => [
      h(
        "p.quiet",
        null,
        "This deletes the app’s copy and your corrections. Your own file stays where it is.",
      ),
      h(
        "footer",
        null,
        button("Cancel", () => close()),
        button("Delete", () => close(true), { look: "primary" }),
      ),
    ]);
    if (!isSure || !(await call("DELETE", `works/${id}`).catch(report))) return;
    (row.nextSibling ?? row.previousSibling)?.firstChild.focus();
    (row.parentNode.children.length > 1 ? row : row.closest("section")).remove();
  };
  const when = new Date(time).toLocaleDateString("en", { month: "short", day: "numeric" });
  const facts = [corrections && counted(corrections, "change"), when].filter(Boolean).join(" · ");
  const link = h(
    "a.row.grow",
    { href: `#${id}` },
    icon(kind === "groups" ? "map" : "text"),
    h("span.grow.clipped", null, own(name)),
    h("span.quiet.small.number", null, facts),
  );
  const row = h("li.row", null, link, iconButton("bin", `Delete ${name}`, remove));
  return row;
}

export async function homeScreen() {
  const works = (await call("GET", "works").catch(report)) ?? [];
  const page = h(
    "main.page",
    null,
    h(
      ".brand.row",
      null,
      h("img", { src: "icon.svg", alt: "", width: 24, height: 24 }),
      "Phraselight",
    ),
    h("h1.lead", null, "Start from a good draft."),
    h(
      "p.quiet",
      null,
      "Correct it in seconds, and take the finished file. Nothing leaves this computer.",
    ),
    h(".halves", null, Object.entries(HALVES).map(half)),
    works.length &&
      h("section.recent", null, h("h2", null, "Earlier work"), h("ul", null, works.map(recent))),
  );
  return { elements: [page] };
}

/** For a list or a sheet, which either half can read. */
export function chooseScreen({ name }, choose) {
  const options = Object.entries(HALVES).map(([kind, words]) =>
    h("button.half", { type: "button", onclick: () => choose(kind) }, introduction(words)),
  );
  const page = h(
    "main.page.slim",
    null,
    h("h2.lead", null, "What is this file for?"),
    h(".halves", null, options),
  );
  return {
    elements: [h("header.top", null, homeButton(), h("h1.clipped", null, own(name))), page],
    shortcuts: [
      {
        keys: ["ArrowLeft", "ArrowRight"],
        label: "Choose",
        run: (key) => options[Number(key === "ArrowRight")].focus(),
      },
    ],
    shown: () => options[0].focus({ focusVisible: false }),
  };
}
