// The start: a place to drop or paste for each kind of work, and earlier work.
import { call, report, sentence } from "./api.js";
import { homeButton } from "./bar.js";
import { chooseFiles, openFiles, pasted } from "./files.js";
import { KINDS } from "./kinds.js";
import { button, iconButton } from "./shared/controls.js";
import { dialog } from "./shared/dialogs.js";
import { counted, h, own, quoted } from "./shared/dom.js";
import { icon } from "./shared/icons.js";

const DELETES =
  "This deletes the app’s copy, your corrections and what was heard in it. Your own file stays where it is.";

function introduction({ title, about, specimen }) {
  return [
    h("span.specimen", { "aria-hidden": true }, specimen()),
    h("div", null, h("h2", null, title), h("p.quiet", null, about)),
  ];
}

function kindCard([name, kind]) {
  const open = (files) => openFiles(files, name);
  const { prompt, example } = kind;
  const text = h("textarea.input", { rows: 2, dir: "auto", placeholder: prompt });
  const openText = () => open([pasted(text.value, kind.endingOf(text.value))]);
  const start = button(kind.verb, openText, { look: "primary", hidden: true });
  const choose = button("Choose a file", async () => open(await chooseFiles()), {
    look: "primary",
    symbol: "upload",
  });
  const tryExample = () => open([new File([example.text], example.name)]);
  text.setAttribute("aria-label", prompt);
  text.oninput = () => {
    start.hidden = !text.value.trim();
    choose.hidden = !start.hidden;
  };
  text.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey) && !start.hidden) openText();
  });
  return h(
    "section.kind",
    { "aria-label": kind.title, ondropfiles: open },
    introduction(kind),
    text,
    h(".row", null, start, choose, button("Try an example", tryExample, { look: "plain.example" })),
  );
}

function earlierWork({ id, name = "Damaged work", kind, corrections, time, problem }) {
  const remove = async () => {
    const isSure = await dialog(`Delete ${quoted(name)}?`, (close) => [
      h("p.quiet", null, DELETES),
      h(
        "footer",
        null,
        button("Cancel", () => close()),
        button("Delete", () => close(true), { look: "primary" }),
      ),
    ]);
    if (!isSure || !(await call("DELETE", `works/${id}`).catch(report))) return;
    (row.nextSibling ?? row.previousSibling)?.querySelector("a, button").focus();
    (row.parentNode.children.length > 1 ? row : row.closest("section")).remove();
  };
  const when = new Date(time).toLocaleDateString("en", { month: "short", day: "numeric" });
  const facts = [corrections && counted(corrections, "change"), when].filter(Boolean).join(" · ");
  const subject = problem
    ? h("p.damaged.grow.small", null, `This work cannot be opened. ${sentence(problem)}`)
    : h(
        "a.row.grow",
        { href: `#${id}` },
        icon(KINDS[kind]?.icon ?? "text"),
        h("span.grow.clipped", null, own(name)),
        h("span.quiet.small.number", null, facts),
      );
  const row = h("li.row", null, subject, iconButton("bin", `Delete ${name}`, remove));
  return row;
}

export async function homeScreen() {
  const works = (await call("GET", "works").catch(report)) ?? [];
  const logo = h("img", { src: "icon.svg", alt: "", width: 24, height: 24 });
  const earlier = [h("h2", null, "Earlier work"), h("ul", null, works.map(earlierWork))];
  const page = h(
    "main.page.broad",
    null,
    h(".brand.row", null, logo, "Phraselight"),
    h("h1.lead", null, "Start from a good draft."),
    h(
      "p.quiet",
      null,
      "Correct it in seconds, and take the finished file. Nothing leaves this computer.",
    ),
    h(".kinds", null, Object.entries(KINDS).map(kindCard)),
    works.length && h("section.recent", null, earlier),
  );
  return { elements: [page] };
}

/** For a list or a sheet, which several kinds of work can read. */
export function chooseScreen({ name, kinds }, choose) {
  const options = kinds.map((kind) =>
    h("button.kind", { type: "button", onclick: () => choose(kind) }, introduction(KINDS[kind])),
  );
  const step = (key) => {
    const place = options.indexOf(document.activeElement) + (key === "ArrowRight" ? 1 : -1);
    options.at(place % options.length).focus();
  };
  const page = h(
    "main.page",
    null,
    h("h2.lead", null, "What is this file for?"),
    h(".kinds.few", null, options),
  );
  return {
    elements: [h("header.top", null, homeButton(), h("h1.clipped", null, own(name))), page],
    shortcuts: [{ keys: ["ArrowLeft", "ArrowRight"], label: "Choose", run: step }],
    shown: () => options[0].focus({ focusVisible: false }),
  };
}
