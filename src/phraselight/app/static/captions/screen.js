// The screen for captions: the text, what can be done to a word, and the downloads.
import { showCard } from "../words/card.js";
import { workBar } from "../bar.js";
import { panel } from "../words/panel.js";
import { player } from "./player.js";
import { button } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { fill, h, own, quoted } from "../shared/dom.js";
import { notify } from "../shared/notices.js";
import { isStressed, textView } from "../words/text.js";

const FIXED = {
  a: "This mark is in the file itself, so it stays.",
  x: "This word cannot take a mark: it is a heading, a name of a speaker, code or the like.",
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
  const { recording } = session.view.content;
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
    const [word, isSet] = [text.word.text, hasRule(rule)];
    session.edit({ type: "rule", word, rule: isSet ? null : rule });
    session.offerUndo(
      isSet ? `${quoted(word)} is left to the draft again` : `${quoted(word)} is ${rule} stressed`,
    );
  }

  async function retype() {
    const { passage } = text.word;
    const before = shown.passages[passage].parts.join("").replace(/\s+/g, " ").trim();
    const typed = await ask("Retype", before, {
      verb: "Save",
      long: true,
      hint: "The words that you keep also keep their times.",
    });
    if (typed === undefined || typed === before) return;
    const restore = text.foresee(passage, typed);
    if (!(await session.run({ type: "retype", passage, text: typed }, "Saving"))?.content)
      restore();
    text.focus();
  }

  function showWord() {
    fill(subject, own(text.word.text));
    stress.setAttribute("aria-pressed", isStressed(session.view.state.marks[text.word.index]));
    always.setAttribute("aria-pressed", hasRule("always"));
    never.setAttribute("aria-pressed", hasRule("never"));
  }

  function onMove() {
    showWord();
    video?.follow(shown.starts[text.word.index]);
  }

  const text = textView({ onPress: toggle, onMove, onTime: (time) => video?.seek(time) });
  const video = recording ? player(session, text) : null;
  const side = panel(session, video);
  const top = workBar(session, {
    video: (action) => session.download(action, "Drawing the captions"),
  });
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
    button("Retype", retype, { look: "plain", key: "E" }),
    button("Card", card, { look: "plain", key: "C" }),
  );

  session.predict = predict;
  session.awaited = ["density", "rule"];
  session.onChange = (view) => {
    if (view.content !== shown) text.setPassages((shown = view.content).passages);
    text.paint(view.state.marks);
    side.show(view.state);
    top.show(view);
    video?.show(view);
    showWord();
  };
  return {
    elements: [
      top.element,
      h(
        video ? ".words.recorded" : ".words",
        null,
        h("main.reading", null, text.element, actions),
        side.element,
      ),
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
      { keys: ["E"], label: "Retype the line", run: retype },
      ...(video?.shortcuts ?? []),
      { keys: ["C"], label: "Make a card of the line", run: card },
      { keys: ["Escape"], label: "Back to the text", run: () => text.focus() },
      ...top.shortcuts,
    ],
  };
}

export default {
  title: "Captions",
  about: "Caption a video, or correct the subtitles that you have.",
  icon: "play",
  specimen: () => h("span", null, "Bring a ", h("mark", null, "coat")),
  prompt: "Drop a video, a sound file or subtitles",
  screen,
};
