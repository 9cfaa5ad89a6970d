// The caption editor: the cues beside the player, over the waveform.
import { workBar } from "../bar.js";
import { openFiles } from "../files.js";
import { ENDINGS } from "../kinds.js";
import { showOptions } from "../setup.js";
import { button, choices, iconButton } from "../shared/controls.js";
import { dialog, menu } from "../shared/dialogs.js";
import { h, own, quoted } from "../shared/dom.js";
import { notify } from "../shared/notices.js";
import { showCard } from "../words/card.js";
import { changeRule, densityPart, modelPart, rulePart } from "../words/panel.js";
import { isStressed } from "../words/text.js";
import { cueList } from "./cues.js";
import { example } from "./example.js";
import { finder } from "./finding.js";
import { lookPanel } from "./look.js";
import { player } from "./player.js";
import { retype } from "./retyping.js";
import { cueReader, predicted } from "./state.js";
import { waveform } from "./waveform.js";

const endsIn = (endings, { name }) => endings.some((end) => name.toLowerCase().endsWith(end));
const isSubtitles = (file) => endsIn(ENDINGS.subtitles, file);
const isRecording = (file) => endsIn(ENDINGS.recording, file);

/** What can be done to the cue and the word that the cursor is on. */
function cueActions(session, list, video) {
  const word = () => list.cue.words[list.wordIndex];
  const onCue = (type) => session.edit({ type, cue: list.cue.id });

  async function splitAt(index) {
    const [id] = list.cue.words[index];
    if (!index) return notify("Go to the word that should start the new cue, and split there.");
    if (id === null || !(await session.edit({ type: "split", cue: list.cue.id, word: id }))) return;
    list.next((cue) => cue.words[0][0] === id);
  }

  async function chooseSplit() {
    video.pause();
    const index = await dialog("Start a new cue at", (close) =>
      h(
        ".row.wrap",
        { dir: "auto" },
        list.cue.words.map(([, text], n) => button(own(text), () => close(n), { disabled: !n })),
      ),
    );
    if (index) splitAt(index);
  }

  function setRule(rule) {
    const text = word()[1].replace(/^\p{P}+|\p{P}+$/gu, "");
    const isSet = session.view.state[rule].some((old) => old.toLowerCase() === text.toLowerCase());
    changeRule(session, text, isSet ? null : rule);
  }

  const actions = {
    stress() {
      const [[id], mark] = [word(), list.cue.marks[list.wordIndex]];
      if (mark === "x") notify("This is not said, so it takes no stress.");
      else if (id !== null)
        session.edit({ type: "pin", cue: list.cue.id, words: [id], stressed: !isStressed(mark) });
    },
    retype: () => (video.pause(), retype(session, list)),
    split: () => splitAt(list.wordIndex),
    chooseSplit,
    join: () => onCue("join"),
    delete: () => (onCue("delete"), session.offerUndo("The cue was deleted")),
    always: () => setRule("always"),
    never: () => setRule("never"),
    card() {
      const words = [word()[0], word()[0]];
      showCard(session, { sentence: words, passage: words });
    },
  };
  // A search may have left no cue to act on.
  const guarded = ([name, run]) => [name, () => list.cue && run()];
  return Object.fromEntries(Object.entries(actions).map(guarded));
}

function toolbar(session, act) {
  const more = () =>
    menu("More", [
      { label: "Always stress this word", tag: "A", run: act.always },
      { label: "Never stress this word", tag: "N", run: act.never },
      { label: "Delete the cue", tag: "Del", run: act.delete },
      { label: "Make a card of the sentence", tag: "C", run: act.card },
      {
        label: "Options",
        hint: session.view.content.recording && "Paste a script, add names, or listen again",
        tag: "O",
        run: () => showOptions(session),
      },
    ]);
  const plain = (label, run, key) => button(label, run, { look: "plain", key });
  return h(
    ".actions",
    { role: "toolbar", "aria-label": "This cue" },
    plain("Retype", act.retype, "E"),
    plain("Split", act.chooseSplit, "S"),
    plain("Join", act.join, "J"),
    iconButton("bin", "Delete the cue", act.delete),
    iconButton("more", "More", more),
  );
}

function screen(session) {
  let [content, read, cues] = [null, null, []];

  function onMove(isByUser, isOtherCue) {
    // A little after the word's start, so that no rounding leaves the one before on the screen.
    if (isByUser && list.cue && (isOtherCue || !video.isPlaying))
      video.seek(list.cue.words[list.wordIndex][3] + 0.01);
    if (isOtherCue) timeline.drawCues();
  }

  function onTime(time, follows) {
    if (follows) list.follow(time);
    timeline.showTime(time);
  }

  function showCues() {
    list.show(cues, search.found(cues));
    timeline.show(cues, content);
  }

  async function useSubtitles(file) {
    const transcript = await session.attach(file);
    const setup = { ...session.view.setup, script: null, transcript };
    if (transcript && (await session.run({ type: "configure", setup }, "Reading the captions")))
      session.offerUndo(`The captions are now those of ${quoted(file.name)}`);
  }

  const list = cueList({ onPress: () => act.stress(), onOpen: () => act.retype(), onMove });
  const video = player(session, onTime);
  const act = cueActions(session, list, video);
  const search = finder(session, list, showCues);
  const timeline = waveform(session, list, video);
  const top = workBar(session, {
    video: (action) => session.download(action, "Drawing the captions"),
  });
  const look = lookPanel(session, video);
  const density = densityPart(session);
  const rules = [
    rulePart(session, "always", "Always stress"),
    rulePart(session, "never", "Never stress"),
  ];
  const model = modelPart(session);
  const words = h("section.stack", null, ...rules.map((part) => part.element));
  const names = ["Cues", "Look", "Stress"].map((name) => [name.toLowerCase(), name]);
  const tabs = choices("Show", names, "cues", (tab) => (whole.dataset.tab = tab));
  const whole = h(
    ".captions",
    { "data-tab": "cues" },
    h("main.reading", null, search.element, list.element, toolbar(session, act)),
    timeline.element,
    video.element,
    h(".tabs", null, tabs),
    h(
      "aside.panel",
      { "aria-label": "Settings" },
      look.element,
      h(".settings", null, density.element, words, model.element),
    ),
  );
  if (session.view.content.recording)
    whole.ondropfiles = (files) =>
      files.length === 1 && isSubtitles(files[0]) ? useSubtitles(files[0]) : openFiles(files);

  session.predict = (state, action) => predicted(read, state, action);
  session.awaited = ["density", "rule", "split", "join", "delete", "replace"];
  session.onChange = (view) => {
    if (view.content !== content) read = cueReader((content = view.content));
    cues = read(view.state);
    showCues();
    for (const part of [look, density, ...rules, model]) part.show(view.state);
    top.show(view);
    video.show(view);
  };
  return {
    elements: [top.element, whole],
    shown() {
      session.onChange(session.view);
      list.focus({ focusVisible: false });
      onMove(true, true);
    },
    shortcuts: [
      ...list.shortcuts,
      ...video.shortcuts,
      { keys: ["E"], label: "Retype the cue", run: act.retype },
      { keys: ["S"], label: "Split it before this word", run: act.split },
      { keys: ["J"], label: "Join it with the next", run: act.join },
      { keys: ["Delete"], label: "Delete it", run: act.delete },
      { keys: ["Backspace"], within: list.element, run: act.delete },
      ...timeline.shortcuts,
      ...search.shortcuts,
      { keys: ["A"], label: "Always stress this word", run: act.always },
      { keys: ["N"], label: "Never stress this word", run: act.never },
      {
        keys: ["-", "+"],
        label: "Stress fewer or more words",
        run: (key) => density.step(key === "-" ? -1 : 1),
      },
      { keys: ["C"], label: "Make a card of the sentence", run: act.card },
      { keys: ["O"], label: "Options", run: () => showOptions(session) },
      ...top.shortcuts,
    ],
  };
}

/** Subtitles go with the recording that their name starts like, or with the only one. */
function companionOf(file, files) {
  if (!isRecording(file)) return null;
  const subtitles = files.filter(isSubtitles);
  const stem = file.name.replace(/[^.]*$/, "");
  const isOnlyPair = subtitles.length === 1 && files.filter(isRecording).length === 1;
  const found = isOnlyPair ? subtitles[0] : subtitles.find(({ name }) => name.startsWith(stem));
  return found && { option: "transcript", file: found };
}

export default {
  title: "Captions",
  about: "Caption a video, or correct the subtitles that you have.",
  icon: "play",
  specimen: () => h("span.still", null, "Bring a ", h("b", null, "coat")),
  prompt: "Drop a video or a sound file, or paste subtitles",
  verb: "Edit the subtitles",
  endingOf: (text) => (/^\s*WEBVTT/.test(text) ? "vtt" : "srt"),
  example,
  companionOf,
  screen,
};
