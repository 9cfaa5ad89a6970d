// The states that this page has seen, so that an undo can be shown before the server answers.
// `state` is what is shown, and `kept` is the same but for a slider that is being dragged.
const LONGEST = 50;

export const timelineAt = (state) => ({ state, kept: state, past: [], future: [] });

/** The timeline after `request`. An undo or a redo may leave its `outcome` out. */
export function advanced({ state, kept, past, future }, { action, trial }, outcome) {
  if (trial) return { state: outcome, kept, past, future };
  const at = (now, before, after) => ({ state: now, kept: now, past: before, future: after });
  if (action.type === "undo") {
    return at(outcome ?? past[0] ?? state, past.slice(1), [kept, ...future]);
  }
  const before = [kept, ...past].slice(0, LONGEST);
  if (action.type === "redo") return at(outcome ?? future[0] ?? state, before, future.slice(1));
  return at(outcome, before, []);
}
