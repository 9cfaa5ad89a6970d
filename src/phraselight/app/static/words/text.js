// The document's text, in which each word is a button. A word is known by its index in the whole.
import { clock } from "../clock.js";
import { arrange, clamp, h } from "../shared/dom.js";

/** The server sends a letter for each word. */
export const MARKS = {
  ".": "",
  s: "drafted",
  "+": "pinned-on",
  "-": "pinned-off",
  a: "authored",
  x: "locked",
};
export const isStressed = (mark) => "s+a".includes(mark);

// The browser skips the layout of a chunk that is out of sight.
const CHUNK = 25;

export function textView({ onPress, onMove }) {
  const element = h(".text", {
    role: "group",
    "aria-label": "The text. Arrow keys go from word to word.",
  });
  let [rows, spans, painted, place] = [[], [], [], 0];

  /** `parts` are by turns the text between words, and a word. `sentences` start at these words. */
  function row({ parts, sentences = [], time, slide, bullet, isTitle, isBold }, key) {
    const content = parts.map((part, index) =>
      index % 2 ? h("span", { role: "button", tabIndex: -1 }, part) : part,
    );
    const stamp = time !== undefined && h("time.number", null, clock(time));
    const spans = content.filter((_, index) => index % 2);
    const classes = ["passage", isTitle && "title", isBold && "bold", bullet && "item"];
    return h(
      `.${classes.filter(Boolean).join(".")}`,
      { key, time, slide, spans, sentences, dir: bullet && "auto" },
      stamp,
      h("p", { dir: bullet ? null : "auto" }, content),
    );
  }

  function setPassages(passages) {
    const old = new Map(rows.map((made) => [made.key, made]));
    const hadFocus =
      element.contains(document.activeElement) || document.activeElement === document.body;
    const was = spans[place];
    rows = passages.map((passage) => {
      const key = JSON.stringify(passage);
      const made = old.get(key) ?? row(passage, key);
      old.delete(key);
      return made;
    });
    spans = rows.flatMap((made) => made.spans);
    spans.forEach((span, index) => (span.index = index));
    painted = [];
    const isDeck = Boolean(rows[0].slide);
    const groups = Map.groupBy(rows, (made, index) => made.slide ?? Math.floor(index / CHUNK));
    const chunks = [...groups].map(([number, group], index) => {
      const chunk = element.children[index] ?? h(isDeck ? "section.slide" : ".chunk");
      if (isDeck) chunk.ariaLabel = `Slide ${number}`;
      arrange(chunk, group);
      return chunk;
    });
    element.classList.toggle("deck", isDeck);
    arrange(element, chunks);
    if (was) was.tabIndex = -1;
    point(place);
    if (hadFocus && was) spans[place].focus({ preventScroll: true });
  }

  function paint(marks) {
    for (let index = 0; index < spans.length; index++) {
      if (painted[index] === marks[index]) continue;
      spans[index].className = MARKS[marks[index]];
      spans[index].setAttribute("aria-pressed", isStressed(marks[index]));
    }
    painted = marks;
  }

  function point(to) {
    if (spans[place]) spans[place].tabIndex = -1;
    place = clamp(to, 0, spans.length - 1);
    spans[place].tabIndex = 0;
  }

  function go(to) {
    point(to);
    spans[place].focus();
  }

  /** The word above or below: the nearest on the next line. */
  function across(step) {
    const middle = (index) => {
      const box = spans[index].getClientRects()[0];
      return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    };
    const from = middle(place);
    let [best, line] = [place, null];
    for (let index = place + step; spans[index]; index += step) {
      const { x, y } = middle(index);
      if (Math.abs(y - from.y) < 8) continue;
      if (line !== null && Math.abs(y - line) >= 8) break;
      if (line === null || Math.abs(x - from.x) < Math.abs(middle(best).x - from.x)) best = index;
      line ??= y;
    }
    return best;
  }

  function along(key) {
    const isBackwards = (key === "ArrowLeft") !== spans[place].parentNode.matches(":dir(rtl)");
    go(place + (isBackwards ? -1 : 1));
  }

  function toStressed(step) {
    let index = place + step;
    while (spans[index] && !isStressed(painted[index])) index += step;
    if (spans[index]) go(index);
  }

  element.addEventListener(
    "focusin",
    ({ target }) => target.index !== undefined && (point(target.index), onMove()),
  );
  element.onclick = ({ target }) => {
    if (target.index === undefined || !getSelection().isCollapsed) return;
    go(target.index);
    onPress();
  };
  // A second click soon after the first is another press, and selects nothing.
  element.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());

  const rowOf = () => spans[place].closest(".passage");
  return {
    element,
    setPassages,
    paint,
    focus: (options) => spans[place].focus(options),
    get word() {
      return { index: place, text: spans[place].textContent, passage: rows.indexOf(rowOf()) };
    },
    /** The first and last words of the sentence, and of the passage, that the user is in. */
    around() {
      const { spans: own, sentences } = rowOf();
      const [first, last] = [own[0].index, own.at(-1).index];
      const starts = sentences.map((number) => first + number);
      const next = starts.find((start) => start > place) ?? last + 1;
      return {
        sentence: [starts.findLast((start) => start <= place) ?? first, next - 1],
        passage: [first, last],
      };
    },
    shortcuts: [
      {
        keys: ["ArrowLeft", "ArrowRight"],
        label: "Go from word to word",
        within: element,
        run: along,
      },
      {
        keys: ["ArrowUp", "ArrowDown"],
        label: "Go from line to line",
        within: element,
        run: (key) => go(across(key === "ArrowUp" ? -1 : 1)),
      },
      { keys: ["Home", "End"], within: element, run: (key) => go(key === "Home" ? 0 : Infinity) },
      {
        keys: ["K", "J"],
        label: "Previous or next stressed word",
        run: (key) => toStressed(key === "J" ? 1 : -1),
      },
      { keys: ["Space"], label: "Turn the stress on or off", within: element, run: onPress },
      { keys: ["Enter"], within: element, run: onPress },
    ],
  };
}
