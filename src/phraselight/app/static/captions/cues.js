// The list of cues, in which each word is a button. One word is the cursor, and every action on a
// cue is on the cursor's.
import { arrange, clamp, h, own } from "../shared/dom.js";
import { MARKS, isStressed } from "../words/text.js";
import { clock } from "../clock.js";

// The browser skips the layout of a chunk that is out of sight.
const CHUNK = 25;
const PROBLEMS = {
  brief: "Too brief",
  long: "Too long",
  fast: "Too fast",
  wide: "Lines too long",
  overlap: "Overlaps the next",
};

function makeRow(cue) {
  const spans = cue.words.map(([, text]) => h("span", { role: "button", tabIndex: -1 }, text));
  const line = cue.words.flatMap(([, , space], index) => [space, spans[index]]);
  const [flags, text] = [h(".flags"), h("p", { dir: "auto" }, line)];
  const times = [cue.start, cue.end].map((time) => h("time", null, clock(time, 1)));
  return h(
    ".cue",
    { spans, flags, text },
    h(".times.number", null, times),
    h(".grow", null, cue.speaker && h(".speaker.clipped", null, own(cue.speaker)), text),
    flags,
  );
}

function paint(row, cue) {
  const old = row.cue ?? { marks: "", problems: "" };
  row.cue = cue;
  if (old.marks !== cue.marks)
    row.spans.forEach((span, index) => {
      if (old.marks[index] === cue.marks[index]) return;
      span.className = MARKS[cue.marks[index]];
      span.setAttribute("aria-pressed", isStressed(cue.marks[index]));
    });
  if (old.problems === cue.problems) return;
  const names = cue.problems.split(" ").filter(Boolean);
  row.flags.replaceChildren(...names.map((name) => h("span.flag", null, PROBLEMS[name])));
}

/** `onMove` is told whether the user moved the cursor, and whether to another cue. */
export function cueList({ onPress, onMove, onOpen }) {
  const element = h(".text.cues", {
    role: "group",
    "aria-label": "The cues. Arrow keys go from word to word, and from cue to cue.",
  });
  let [made, rows, place, word, current] = [new Map(), [], 0, 0, null];
  const span = () => current?.spans[word];

  /** The rows of the other `cues` are kept for when a search ends. */
  function show(cues, listed) {
    const hadFocus = document.activeElement === span() || document.activeElement === document.body;
    // A row that is being retyped stays, whatever became of its cue.
    const typing = rows.find((row) => row.isOpen);
    const old = made;
    made = new Map(cues.map(({ key }) => [key, old.get(key)]));
    rows = listed.map((cue) => {
      if (cue.id === typing?.cue.id) return typing;
      const row = made.get(cue.key) ?? makeRow(cue);
      made.set(cue.key, row);
      paint(row, cue);
      return row;
    });
    const chunks = Array.from(
      { length: Math.ceil(rows.length / CHUNK) },
      (_, index) => element.children[index] ?? h(".chunk"),
    );
    chunks.forEach((chunk, index) =>
      arrange(chunk, rows.slice(index * CHUNK, (index + 1) * CHUNK)),
    );
    arrange(element, chunks);
    const same = rows.findIndex((row) => row.cue.id === current?.cue.id);
    const isGone = same < 0 && current;
    point(isGone ? place : same, isGone ? 0 : word);
    if (hadFocus) span()?.focus({ preventScroll: true });
    if (isGone) onMove(true, true);
  }

  function point(toPlace, toWord) {
    current?.classList.remove("current");
    if (span()) span().tabIndex = -1;
    place = clamp(toPlace, 0, rows.length - 1);
    current = rows[place];
    word = clamp(toWord, 0, (current?.spans.length ?? 0) - 1);
    current?.classList.add("current");
    if (span()) span().tabIndex = 0;
  }

  function go(toPlace, toWord = 0) {
    const before = current;
    point(toPlace, toWord);
    span()?.focus({ preventScroll: true });
    current?.scrollIntoView({ block: "nearest" });
    onMove(true, before !== current);
  }

  function along(key) {
    const step = (key === "ArrowLeft") !== current.text.matches(":dir(rtl)") ? -1 : 1;
    if (current.spans[word + step]) go(place, word + step);
    else if (rows[place + step]) go(place + step, step < 0 ? Infinity : 0);
  }

  /** Go to the next cue that passes `test`, round the end if need be. */
  function next(test, step = 1) {
    const order = rows.map((_, n) => (rows.length + place + step * (n + 1)) % rows.length);
    const found = order.find((index) => test(rows[index].cue));
    if (found !== undefined) go(found);
  }

  element.onclick = ({ target }) => {
    const row = target.closest(".cue");
    if (!row || row.isOpen || !getSelection().isCollapsed) return;
    const pressed = row.spans.indexOf(target);
    const isSecondClick = row === current && !target.closest(".times");
    go(rows.indexOf(row), pressed);
    if (pressed >= 0) onPress();
    else if (isSecondClick) onOpen();
  };
  // A second click soon after the first is another press, and selects nothing.
  element.addEventListener("mousedown", (event) => {
    if (event.detail > 1 && !event.target.matches("textarea")) event.preventDefault();
  });
  element.addEventListener("focusin", ({ target }) => {
    const row = target.closest(".cue");
    // Under a pointer it is the click that moves the cursor.
    if (target !== span() && target.matches("span:not(:active)"))
      go(rows.indexOf(row), row.spans.indexOf(target));
  });

  return {
    element,
    show,
    next,
    focus: (options) => span()?.focus(options),
    goTo: (id) => next((cue) => cue.id === id),
    get row() {
      return current;
    },
    get cue() {
      return current?.cue;
    },
    get wordIndex() {
      return word;
    },
    /** Move the cursor to the word that is said at a time. */
    follow(seconds) {
      const now = rows.findLastIndex((row) => row.cue.start <= seconds);
      if (now < 0 || current.isOpen) return;
      const said = Math.max(
        0,
        rows[now].cue.words.findLastIndex(([, , , start]) => start <= seconds),
      );
      if (now === place && said === word) return;
      const [hadFocus, isOther] = [document.activeElement === span(), now !== place];
      point(now, said);
      if (hadFocus) span().focus({ preventScroll: true });
      if (isOther) current.scrollIntoView({ block: "nearest" });
      onMove(false, isOther);
    },
    shortcuts: [
      { keys: ["ArrowLeft", "ArrowRight"], label: "Go from word to word", run: along },
      {
        keys: ["ArrowUp", "ArrowDown"],
        label: "Go from cue to cue",
        run: (key) => go(place + (key === "ArrowUp" ? -1 : 1)),
      },
      { keys: ["Home", "End"], run: (key) => go(key === "Home" ? 0 : Infinity) },
      { keys: ["Space"], label: "Turn the stress on or off", run: onPress },
      { keys: ["Enter"], run: onOpen },
    ].map((shortcut) => ({ ...shortcut, within: element })),
  };
}
