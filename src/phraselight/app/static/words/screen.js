// The screen for words: the text, what can be done to a word, and the downloads.
import { report } from "../api.js";
import { showCard } from "./card.js";
import { workBar } from "../bar.js";
import { changeRule, panel } from "./panel.js";
import { example } from "./example.js";
import { button } from "../shared/controls.js";
import { fill, h, own } from "../shared/dom.js";
import { notify } from "../shared/notices.js";
import { isStressed, textView } from "./text.js";

const FIXED = {
  a: "This mark is in the file itself, so it stays.",
  x: "This word cannot take a mark: it is a heading, a link, code or the like.",
};

function predict(state, action) {
  if (action.type === "density") return { ...state, density: action.value };
  if (action.type === "restyle") return { ...state, look: action.look };
  if (action.type !== "stress") return state;
  const marks = Array.from(state.marks);
  for (const word of action.words) marks[word] = action.stressed ? "+" : "-";
  return { ...state, marks: marks.join("") };
}

function screen(session) {
  const hasRule = (rule) =>
    session.view.state[rule].some((word) => word.toLowerCase() === text.word.text.toLowerCase());
  let shown = null;

  function toggle() {
    const { index } = text.word;
    const mark = session.view.state.marks[index];
    if (mark in FIXED) notify(FIXED[mark]);
    else session.edit({ type: "stress", words: [index], stressed: !isStressed(mark) });
  }

  function setRule(rule) {
    changeRule(session, text.word.text, hasRule(rule) ? null : rule);
  }

  function copy() {
    const made = async (format, type) => {
      const { url } = await session.ask({ type: "export", what: "copy", format });
      return new Blob([await (await fetch(url)).text()], { type });
    };
    const [html, plain] = [made("html", "text/html"), made("txt", "text/plain")];
    // Safari takes the clipboard only during the click, so it is given promises of the content.
    const item = new ClipboardItem({ "text/html": html, "text/plain": plain });
    Promise.all([html, plain, navigator.clipboard.write([item])]).then(
      () => notify("Copied"),
      report,
    );
  }

  function showWord() {
    fill(subject, own(text.word.text));
    stress.setAttribute("aria-pressed", isStressed(session.view.state.marks[text.word.index]));
    always.setAttribute("aria-pressed", hasRule("always"));
    never.setAttribute("aria-pressed", hasRule("never"));
  }

  const text = textView({ onPress: toggle, onMove: showWord });
  const side = panel(session);
  const top = workBar(session, { copy });
  const card = () => showCard(session, text.around());
  const subject = h("span.subject.clipped");
  const stress = button("Stress", toggle, { look: "plain", key: "Space" });
  const [always, never] = [
    ["Always", "always"],
    ["Never", "never"],
  ].map(([label, rule]) => button(label, () => setRule(rule), { look: "plain", key: label[0] }));
  const actions = h(
    ".actions",
    { role: "toolbar", "aria-label": "This word and its line" },
    subject,
    stress,
    always,
    never,
    button("Card", card, { look: "plain", key: "C" }),
  );

  session.predict = predict;
  session.awaited = ["density", "rule"];
  session.onChange = (view) => {
    if (view.content !== shown) text.setPassages((shown = view.content).passages);
    text.paint(view.state.marks);
    side.show(view.state);
    top.show(view);
    showWord();
  };
  return {
    elements: [
      top.element,
      h(".words", null, h("main.reading", null, text.element, actions), side.element),
    ],
    shown() {
      session.onChange(session.view);
      text.focus({ focusVisible: false });
    },
    shortcuts: [
      ...text.shortcuts,
      { keys: ["A"], label: "Always stress this word", run: () => setRule("always") },
      { keys: ["N"], label: "Never stress this word", run: () => setRule("never") },
      ...side.shortcuts,
      { keys: ["C"], label: "Make a card of the line", run: card },
      { keys: ["Escape"], label: "Back to the text", run: () => text.focus() },
      ...top.shortcuts,
    ],
  };
}

function endingOf(text) {
  if (/^WEBVTT/.test(text)) return "vtt";
  if (/\d,\d{3} --> /.test(text)) return "srt";
  return /^.{240}|^#{1,6} |^```/m.test(text) ? "md" : "txt";
}

export default {
  title: "Words",
  about: "Stress the right words in slides, a document or posts.",
  icon: "text",
  specimen: () => h("span", null, "Good bread takes ", h("mark", null, "time"), "."),
  prompt: "Paste text, or drop a file",
  verb: "Mark the words",
  endingOf,
  example,
  screen,
};
