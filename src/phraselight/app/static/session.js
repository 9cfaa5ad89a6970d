// An open piece of work. An edit is shown at once, as the page expects it to turn out, and the
// server's answer then takes its place. Actions go to the server one at a time, in order.
import { CANCELLED, act, report, upload } from "./api.js";
import { save } from "./shared/dom.js";
import { clearNotice, notify } from "./shared/notices.js";
import { advanced, timelineAt } from "./timeline.js";

const isTravel = ({ type }) => type === "undo" || type === "redo";
/** Edits whose marks only the server can work out. */
const AWAITED = new Set(["density", "rule"]);

/** A hidden tab draws no frames, and so has the timer. */
const nextFrame = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });

export class Session {
  #waiting = [];
  #answer;
  #timeline;
  #reopen;

  /** `onChange` and `predict` are for the screen to set. */
  constructor(id, view, reopen) {
    this.id = id;
    this.view = this.#answer = view;
    this.#timeline = timelineAt(view.state);
    this.#reopen = reopen;
    this.onChange = () => {};
    this.predict = (state) => state;
  }

  /** With `trial`, it is shown and not kept. */
  edit(action, { trial = false } = {}) {
    const done = this.#send({ request: { action, trial }, isEdit: true });
    this.#show();
    return done.catch(report);
  }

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

  async download(action, title = "Making the file") {
    const made = await this.run(action, title);
    if (made?.url) save(made.url, made.name);
  }

  /** Store a file with this work, and give the name by which an action can refer to it. */
  attach(file) {
    return upload(`works/${this.id}/files`, file).then((answer) => answer.file, report);
  }

  #travel(type, known) {
    clearNotice();
    return known.length ? this.edit({ type }) : this.run({ type });
  }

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
    const ways = this.#edits.length && { canUndo: past.length > 0, canRedo: future.length > 0 };
    this.view = { ...this.#answer, state, ...ways };
    this.onChange(this.view);
  }

  #send(entry) {
    // Only the latest place of a slider matters.
    for (const old of this.#waiting.slice(1).filter(({ request }) => request.trial)) {
      this.#waiting.splice(this.#waiting.indexOf(old), 1);
      old.reject(CANCELLED);
    }
    const done = Promise.withResolvers();
    this.#waiting.push({ ...entry, ...done });
    if (this.#waiting.length === 1) this.#next();
    return done.promise;
  }

  async #next() {
    const { request, title, isEdit, resolve, reject } = this.#waiting[0];
    const { revision } = this.#answer;
    document.body.toggleAttribute("data-saving", true);
    // The page and the server share the processor, so an edit that is foreseen is drawn first.
    if (isEdit && !AWAITED.has(request.action.type)) await nextFrame();
    const answer = await act(this.id, { ...request, revision }, title).catch(reject);
    this.#waiting.shift();
    // Those that wait were made on a view that has turned out to be wrong.
    if ((isEdit && !answer) || answer?.stale || answer?.content) {
      for (const entry of this.#waiting.splice(0)) entry.reject(CANCELLED);
    }
    if (answer?.state) {
      const { content, state } = answer;
      this.#answer = { ...this.#answer, ...answer };
      this.#timeline = content ? timelineAt(state) : advanced(this.#timeline, request, state);
    }
    if (this.#waiting.length) this.#next();
    else document.body.removeAttribute("data-saving");
    if (answer?.stale) {
      reject(CANCELLED);
      notify("This file was changed in another tab, and is shown as it is now. Try that again.");
      return this.#reopen();
    }
    if (answer?.state || isEdit) this.#show();
    resolve(answer);
  }
}
