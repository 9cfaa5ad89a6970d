// Calls to the server. A call that fails throws an Error whose message is for the user.
import { button } from "./shared/controls.js";
import { h, percent, quoted } from "./shared/dom.js";
import { complain, notify } from "./shared/notices.js";

const STOPPED =
  "Phraselight is not answering. Start it again with “phraselight app”: your earlier corrections are kept.";

/** Thrown when the user cancels a job. */
export const CANCELLED = new Error("Cancelled");

export const sentence = (message) => message.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());

export function report(error) {
  if (error !== CANCELLED) complain(sentence(error.message));
}

export async function call(method, path, body, signal) {
  const answer = await fetch(`api/${path}`, { method, body, signal })
    .then((response) => response.json())
    .catch(() => (signal?.aborted ? { cancelled: true } : { error: STOPPED }));
  if (answer.cancelled) throw CANCELLED;
  if (answer.error) throw Object.assign(new Error(answer.error), { option: answer.option });
  return answer;
}

/**
 * The result of an action on a piece of work. With a `title`, a long wait shows its progress in a
 * dialog. A function in its place is given the progress instead.
 */
export async function act(work, request, title) {
  const reply = await call("POST", `works/${work}`, JSON.stringify(request));
  return reply.earlier
    ? { earlier: await follow({ job: reply.earlier }, "Still working").catch(report) }
    : follow(reply, title);
}

async function follow(reply, title) {
  const { job } = reply;
  const cancel = () => call("DELETE", `jobs/${job}`).catch(() => {});
  const waiting = typeof title === "string" ? job && progress(title, cancel) : { show: title };
  try {
    while (reply.job) {
      waiting?.show?.(reply);
      reply = await call("GET", `jobs/${job}`);
    }
  } finally {
    waiting?.close?.();
  }
  const notes = reply.notes.map(sentence).join(" ");
  if (notes) notify(notes);
  return { ...reply.result, notes };
}

export async function upload(path, file, query = {}) {
  const stop = new AbortController();
  let waiting = null;
  const timer = setTimeout(
    () => (waiting = progress(`Opening ${quoted(file.name)}`, () => stop.abort())),
    400,
  );
  try {
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new Error(
          `${quoted(file.name)} cannot be read. If it is a folder, drop a file from inside it.`,
        );
      });
    return await call(
      "POST",
      `${path}?${new URLSearchParams({ name: file.name, ...query })}`,
      file,
      stop.signal,
    );
  } finally {
    clearTimeout(timer);
    waiting?.close();
  }
}

function progress(title, cancel) {
  const [label, share] = [h("span.grow.quiet.clipped"), h("span.number.quiet")];
  const track = h(".track", { role: "progressbar", "aria-label": title }, h("span"));
  const stop = button("Cancel", () => {
    stop.textContent = "Cancelling…";
    cancel();
  });
  const oncancel = (event) => (event.preventDefault(), stop.click());
  const box = h(
    "dialog.working",
    { "aria-label": title, oncancel },
    h("h2.clipped", null, title),
    track,
    h(".row", null, label, share, stop),
  );
  document.body.append(box);
  box.showModal();
  // With the focus on Cancel, a key that was meant for the page would press it.
  Object.assign(box, { tabIndex: -1 }).focus();
  return {
    show({ label: task, done, total }) {
      label.textContent = task ?? "";
      share.textContent = total ? percent(done / total) : "";
      track.style.setProperty("--share", total ? done / total : 0);
      if (total) track.setAttribute("aria-valuenow", Math.round((100 * done) / total));
      else track.removeAttribute("aria-valuenow");
    },
    close: () => (box.close(), box.remove()),
  };
}
