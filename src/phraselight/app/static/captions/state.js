// The cues as the server sends them, and the edits whose outcome the page can foresee.
// A cue is { id, start, end, speaker, words }, and a word [id, text, space before it, start].
// The state has a cue's id alone while it is as in the content, and a letter of `marks` for each word.

export const textOf = (cue) => cue.words.map(([, text, space]) => space + text).join("");

/** Gives a function from a state to its cues, each with its `marks`, `problems` and a `key`. */
export function cueReader(content) {
  const originals = new Map(content.cues.map((cue) => [cue.id, cue]));
  return ({ cues, marks, problems }) => {
    let first = 0;
    return cues.map((entry) => {
      const cue = originals.get(entry) ?? entry;
      const own = marks.slice(first, (first += cue.words.length));
      const key = cue === entry ? JSON.stringify(cue) : cue;
      return { ...cue, key, marks: own, problems: problems[cue.id] ?? "" };
    });
  };
}

/** Words have no ids until the server has read the text. */
function retyped(cue, text) {
  const tokens = [...text.matchAll(/(\s*)(\S+)/g)];
  const markOf = (word) => cue.marks[cue.words.findIndex(([, old]) => old === word)] ?? ".";
  return {
    words: tokens.map(([, space, word]) => [null, word, space, cue.start]),
    marks: tokens.map(([, , word]) => markOf(word)).join(""),
  };
}

const CHANGES = {
  retype: (cue, { text }) => retyped(cue, text),
  retime: (cue, { start = cue.start, end = cue.end }) => ({ start, end }),
  pin: (cue, { words, stressed }) => ({
    marks: cue.words
      .map(([id], n) => (words.includes(id) ? "-+"[+stressed] : cue.marks[n]))
      .join(""),
  }),
};

export function predicted(read, state, action) {
  if (action.type === "density") return { ...state, density: action.value };
  if (action.type === "restyle") return { ...state, look: { ...state.look, ...action.look } };
  if (!(action.type in CHANGES)) return state;
  const cues = read(state);
  const place = cues.findIndex((cue) => cue.id === action.cue);
  if (place < 0) return state;
  cues[place] = { ...cues[place], ...CHANGES[action.type](cues[place], action) };
  const { id, start, end, speaker, words } = cues[place];
  return {
    ...state,
    cues:
      action.type === "pin"
        ? state.cues
        : state.cues.with(place, { id, start, end, speaker, words }),
    marks: cues.map((cue) => cue.marks).join(""),
  };
}
