// The screen for coding: random answers to code on one side, and the shares on the other.
import { workBar } from "../bar.js";
import { showAnswers } from "../coding-report/answers.js";
import { shareTable, trust } from "../coding-report/shares.js";
import { assignFile } from "../files.js";
import { showOptions } from "../setup.js";
import { button, iconButton } from "../shared/controls.js";
import { ask, menu, pick } from "../shared/dialogs.js";
import { counted, fill, h, number, percent, quoted } from "../shared/dom.js";
import { answerCard, KEYS } from "./answer.js";
import { example } from "./example.js";

const GOAL = 100;

/** The state as an edit will leave it. Shares and suggestions wait for the server. */
function predict(state, action) {
  if (action.type === "correct" && action.drawn) {
    const queue = state.queue.filter(({ row }) => row !== action.row);
    return { ...state, queue, sample: state.sample + 1, coded: state.coded + 1 };
  }
  if (action.type !== "add") return state;
  const added = { name: action.name, precision: null, recall: null, examples: 0, isThin: true };
  const parts = state.parts.map((p) => ({ ...p, shares: [...p.shares, [0, 0, null, null]] }));
  return { ...state, codes: [...state.codes, added], parts };
}

function screen(session) {
  /** An answer that the user has chosen to correct, with its codes' names. */
  let picked = null;
  const state = () => session.view.state;
  const names = () => state().codes.map(({ name }) => name);
  const focusCard = () => card.element.focus({ preventScroll: true });

  function save({ row }, codes) {
    const drawn = !picked;
    picked = null;
    session.edit({ type: "correct", row, codes, drawn });
    focusCard();
  }

  /** Tick a code by typing its name, or add one. */
  async function find() {
    const options = names().map((name) => ({ name }));
    const name = await pick("Tick a code", options, { canCreate: true, noun: "code" });
    if (name && names().includes(name)) card.toggle(name);
    else if (name) {
      session.edit({ type: "add", name });
      card.tick(name);
    }
    focusCard();
  }

  async function change(action, message) {
    if (await session.run(action)) session.offerUndo(message);
  }

  async function rename(code) {
    const name = await ask(`Rename ${quoted(code)}`, code, { verb: "Rename" });
    if (!name || name === code) return;
    card.replace(code, name);
    change({ type: "rename", code, name }, `Renamed to ${quoted(name)}`);
  }

  async function merge(code) {
    const others = names().flatMap((name) => (name === code ? [] : { name }));
    const into = await pick(`Merge ${quoted(code)} into`, others, { noun: "code" });
    if (!into) return;
    card.replace(code, into);
    change({ type: "merge", code, into }, `Merged into ${quoted(into)}`);
  }

  const edit = (code) =>
    menu(code, [
      { label: "Rename", run: () => rename(code) },
      { label: "Merge", hint: "Its answers get another code", run: () => merge(code) },
      {
        label: "Remove",
        hint: "Take it off every answer",
        run: () => change({ type: "remove", code }, `Removed ${quoted(code)}`),
      },
    ]);

  async function chooseCode() {
    const options = names().map((name) => ({ name }));
    const code = await pick("Change a code", options, { noun: "code" });
    if (code) edit(code);
  }

  async function open(code, part) {
    const facts = state();
    const load = (count) =>
      session.run({ type: "answers", code: facts.codes[code].name, part, count });
    const answer = await showAnswers(facts, code, part, load, { canChoose: true });
    if (!answer) return;
    picked = { ...answer, names: answer.labels.map((label) => facts.codes[label].name) };
    draw(session.view);
    card.element.focus();
  }

  function leave() {
    picked = null;
    draw(session.view);
    focusCard();
  }

  const learn = () => state().canLearn && change({ type: "learn" }, "Learnt from your codes");
  const options = () => showOptions(session);
  const assign = () => assignFile(session);
  const back = button("Cancel", leave, { look: "plain" });
  const card = answerCard({ save, tools: [button("Find or add", find, { key: "F" }), back] });
  const table = shareTable({
    open,
    tool: (name) => iconButton("more", `Change ${name}`, () => edit(name)),
  });
  const learnButton = button("Learn now", learn, { key: "L" });
  const [figures, note, top] = [h(".figures.grow"), h("p.quiet.small"), workBar(session)];
  const figure = (value, label) =>
    h("p", null, h("b.number", null, value), h("span.quiet.small", null, label));

  function draw(view) {
    const { queue, codes, parts, sample, f1, canLearn } = view.state;
    const labels = picked?.names.map((name) => names().indexOf(name));
    const about = picked
      ? "Your choice. It teaches the model, and is no part of the random sample."
      : queue.length
        ? `Random answer ${number(sample + 1)}. Tick every code that applies, or none.`
        : `All ${counted(sample, "answer")} are coded.`;
    card.show(picked ? { ...picked, labels } : queue[0], codes, about);
    back.hidden = !picked;
    learnButton.setAttribute("aria-disabled", !canLearn);
    fill(
      figures,
      figure(number(sample), sample < GOAL && parts[0].rows > GOAL ? `of ${GOAL} coded` : "coded"),
      figure(f1 === null ? "–" : percent(f1), "accuracy, F1"),
    );
    note.textContent = trust(view.state);
    table.show(view.state);
    top.show(view);
  }

  const tools = [
    figures,
    learnButton,
    iconButton("upload", "Assign a new file", assign),
    iconButton("sliders", "Options", options),
  ];
  const results = h(
    "section.stack",
    { "aria-label": "Shares" },
    h(".row", null, tools),
    note,
    table.element,
  );
  // On a button, Enter presses that button.
  card.element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("button")) event.stopPropagation();
  });
  session.predict = predict;
  session.onChange = draw;
  return {
    elements: [top.element, h("main.coding", null, card.element, results)],
    shown: () => (draw(session.view), focusCard()),
    shortcuts: [
      {
        keys: ["Enter"],
        label: "Save, and go to the next answer",
        run: card.submit,
        within: card.element,
      },
      { keys: KEYS.slice(3), run: (key) => card.toggle(names()[KEYS.indexOf(key)]) },
      {
        keys: KEYS.slice(0, 3),
        label: "Tick a code by its number",
        run: (key) => card.toggle(names()[KEYS.indexOf(key)]),
      },
      { keys: ["F"], label: "Find a code, or add one", run: find },
      { keys: ["C"], label: "Rename, merge or remove a code", run: chooseCode },
      { keys: ["L"], label: "Learn now", run: learn },
      { keys: ["Escape"], label: "Back to the random answers", run: leave },
      { keys: ["A"], label: "Assign a new file", run: assign },
      { keys: ["O"], label: "Options", run: options },
      ...top.shortcuts,
    ],
  };
}

export default {
  title: "Codes",
  about: "Give each survey answer or review every code that applies, and count them.",
  icon: "flag",
  specimen: () =>
    h(
      "span.tally",
      null,
      Object.entries({ Staff: 1, Waiting: 0.68, Parking: 0.4 }).flatMap(([name, share]) => [
        h("span", null, name),
        h("i", { "--share": share }),
      ]),
    ),
  prompt: "Paste answers, or drop a sheet",
  verb: "Code the answers",
  endingOf: (text) => (text.includes("\t") ? "tsv" : "txt"),
  example,
  screen,
};
