// An open piece of work. An edit is shown at once, as the page expects it to turn out, and the
// server's answer then takes its place. Actions go to the server one at a time, in order.
import { CANCELLED, act, call, report, upload } from "./api.js";
import { save } from "./shared/dom.js";
import { clearNotice, notify } from "./shared/notices.js";
import { advanced, timelineAt } from "./timeline.js";

const POLL_MS = 1500;
const STALE = "This file was changed in another tab, and is shown as it is now. Try that again.";
const isTravel = ({ type }) => type === "undo" || type === "redo";

/** A hidden tab draws no frames, and so has the timer. */
const nextFrame = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });

export class Session {
  /** For the screen to set: what draws a view. Its `content` is a new object only if it changed. */
  onChange = () => {};
  /** For the screen to set: the state that an edit is expected to give. */
  predict = (state) => state;
  /** For the screen to set: the types of the edits whose outcome only the server can work out. */
  awaited = [];

  #waiting = [];
  #answer;
  #timeline;
  #undoNotice = null;
  #closing = new AbortController();

  constructor(id, view) {
    this.id = id;
    this.view = this.#answer = view;
    this.#timeline = timelineAt(view.state);
    const timer = setInterval(this.#catchUp, POLL_MS);
    document.addEventListener("visibilitychange", this.#catchUp, { signal: this.closed });
    this.closed.addEventListener("abort", () => clearInterval(timer));
  }

  /** A signal that fires when the user leaves the screen. */
  get closed() {
    return this.#closing.signal;
  }

  close() {
    this.#closing.abort();
    this.onChange = () => {};
  }

  /** One action is one step. With `trial`, it is shown and not kept. Gives undefined if it fails. */
  edit(action, { trial = false } = {}) {
    this.#withdrawUndo();
    const done = this.#send({ request: { action, trial }, isEdit: true });
    this.#show();
    return done.catch(report);
  }

  /** Show the kept state again, after trials that ended with no edit. */
  endTrial = () => this.run({ type: "open" });

  /** An action whose outcome cannot be foreseen. It gives undefined if it fails. */
  run(action, title = "Working") {
    return this.ask(action, title).catch(report);
  }

  /** The same, for a caller that shows a failure itself. */
  ask(action, title) {
    return this.#send({ request: { action }, title });
  }

  undo = () => this.view.canUndo && this.#travel("undo", this.#foreseen().past);
  redo = () => this.view.canRedo && this.#travel("redo", this.#foreseen().future);

  /** Name the edit that was just made, with a way to undo it that lasts until the next one. */
  offerUndo = (message) => {
    const after = this.#waiting.findLast((entry) => entry.isEdit);
    // This notice takes the place of the one with the server's notes on that edit.
    const notes = !after && this.#answer.notes;
    const element = notify(notes ? `${message}. ${notes}` : message, ["Undo", this.undo]);
    this.#undoNotice = { element, after };
  };

  download = async (action, title = "Making the file") => {
    const made = await this.run(action, title);
    if (made?.url) save(made.url, made.name);
  };

  /** Store a file with this work, and give the name by which an action can refer to it. */
  attach(file) {
    return upload(`works/${this.id}/files`, file).then((answer) => answer.file, report);
  }

  #travel(type, known) {
    clearNotice();
    return known.length ? this.edit({ type }) : this.run({ type });
  }

  #withdrawUndo() {
    this.#undoNotice?.element.remove();
    this.#undoNotice = null;
  }

  /** Take in what another tab has changed. */
  #catchUp = async () => {
    if (document.hidden || this.#waiting.length) return;
    const { revision } = await call("GET", `works/${this.id}`).catch(() => ({}));
    if (revision > this.#answer.revision && !this.#waiting.length) this.run({ type: "open" });
  };

  get #edits() {
    return this.#waiting.filter((entry) => entry.isEdit).map((entry) => entry.request);
  }

  #foreseen() {
    return this.#edits.reduce((line, request) => {
      const outcome = isTravel(request.action) ? null : this.predict(line.state, request.action);
      return advanced(line, request, outcome);
    }, this.#timeline);
  }

  #show() {
    const { state, past, future } = this.#foreseen();
    const ways = this.#edits.length && {
      canUndo: past.length > 0 || this.#answer.canUndo,
      canRedo: future.length > 0,
    };
    this.view = { ...this.#answer, state, ...ways };
    this.onChange(this.view);
  }

  #cancel(isUnwanted) {
    for (const entry of this.#waiting.filter(isUnwanted)) {
      this.#waiting.splice(this.#waiting.indexOf(entry), 1);
      entry.reject(CANCELLED);
    }
  }

  #send(entry) {
    // Only the latest place of a slider matters.
    this.#cancel(({ request }, place) => place > 0 && request.trial);
    const done = Promise.withResolvers();
    this.#waiting.push({ ...entry, ...done, content: this.#answer.digest });
    if (this.#waiting.length === 1) this.#next();
    return done.promise;
  }

  async #next() {
    const entry = this.#waiting[0];
    const { request, content, title, isEdit, resolve, reject } = entry;
    document.body.toggleAttribute("data-saving", true);
    // The page and the server share the processor, so an edit that is foreseen is drawn first.
    if (isEdit && !this.awaited.includes(request.action.type)) await nextFrame();
    const { revision } = this.#answer;
    const answer = await act(this.id, { ...request, revision, content }, title).catch(reject);
    this.#waiting.shift();
    const hasFailed = isEdit && (!answer || answer.stale);
    // An undo that waits behind an edit that failed would take back the step before it.
    if (hasFailed) this.#cancel((later) => isTravel(later.request.action));
    if (answer?.state) this.#take(answer, request);
    const isNamed = this.#undoNotice?.after === entry;
    const isLater = !this.#waiting.includes(this.#undoNotice?.after);
    if (isNamed ? hasFailed : isLater && this.#answer.revision !== revision) this.#withdrawUndo();
    if (this.#waiting.length) this.#next();
    else document.body.removeAttribute("data-saving");
    if (answer?.state || isEdit) this.#show();
    if (!answer?.stale) return resolve(answer);
    notify(STALE);
    reject(CANCELLED);
  }

  #take(answer, request) {
    const old = this.#answer;
    const isSameContent = answer.digest === old.digest;
    const isOwnChange = request.action.type !== "open" && !answer.stale;
    const steps = answer.revision - old.revision - Number(isOwnChange && !request.trial);
    this.#answer = { ...answer, content: isSameContent ? old.content : answer.content };
    this.#timeline =
      !isSameContent || steps
        ? timelineAt(answer.state)
        : advanced(this.#timeline, isOwnChange ? request : { trial: true }, answer.state);
  }
}
