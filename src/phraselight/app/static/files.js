// The ways in which a file arrives: chosen, dropped or pasted.
import { CANCELLED, act, sentence, upload } from "./api.js";
import { KINDS } from "./kinds.js";
import { counted, h, quoted } from "./shared/dom.js";
import { complain, notify } from "./shared/notices.js";

function choose(properties) {
  return new Promise((resolve) => {
    const done = () => resolve([...input.files]);
    const input = h("input", { type: "file", ...properties, onchange: done, oncancel: done });
    input.click();
  });
}

export const chooseFile = async (accept = "") => (await choose({ accept }))[0];
export const chooseFiles = () => choose({ multiple: true });

/** Ask for a file, and open it as new work that gets the groups or codes of this `session`. */
export async function assignFile(session) {
  const chosen = await chooseFile();
  const file = chosen && (await session.attach(chosen));
  const made = file && (await session.run({ type: "assign", file, name: chosen.name }, "Saving"));
  if (made) location.hash = made.work;
}

async function readWith(work, { option, file }) {
  const setup = { [option]: (await upload(`works/${work}/files`, file)).file };
  return (await act(work, { action: { type: "configure", setup } }, "Making the draft")).notes;
}

/** Each file becomes a piece of work, and the first is opened. `kind` is what they are meant for. */
export async function openFiles(files, kind) {
  const [works, problems, notes] = [[], [], []];
  const companionOf = (file) =>
    Object.values(KINDS).reduce((found, each) => found ?? each.companionOf?.(file, files), null);
  const companions = files.map((file) => companionOf(file)?.file);
  for (const file of files.filter((each) => !companions.includes(each))) {
    try {
      const { id } = await upload("works", file, kind && { kind });
      works.push(id);
      if (companionOf(file)) notes.push(await readWith(id, companionOf(file)));
    } catch (error) {
      if (error === CANCELLED) break;
      problems.push(sentence(error.message));
    }
  }
  const rest = counted(works.length - 1, "other file");
  if (works.length > 1)
    notes.push(`You will find ${rest} under “Earlier work”, on the first page.`);
  const message = [...problems, ...notes].join(" ").trim();
  const tell = () => message && (problems.length ? complain : notify)(message);
  if (!works.length || location.hash === `#${works[0]}`) return tell();
  addEventListener("hashchange", tell, { once: true });
  location.hash = works[0];
}

/** Pasted text as a file that is named after its first words. */
export function pasted(text, ending) {
  const words = text.slice(0, 40).match(/\p{L}[\p{L}\p{M}\p{N}]*/gu);
  return new File([text], `${words?.slice(0, 4).join(" ") ?? "Pasted"}.${ending}`);
}

/** Files may be dropped anywhere. An element takes one with `ondropfile`, or all with `ondropfiles`. */
export function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const takerOf = (event) =>
    event.composedPath().find((each) => each.ondropfile || each.ondropfiles);
  const show = (isDragging, taker) => {
    document.body.classList.toggle("dragging", isDragging);
    document.querySelector(".over")?.classList.remove("over");
    taker?.classList.add("over");
  };
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    show(true, takerOf(event));
  });
  addEventListener("dragleave", (event) => event.relatedTarget || show(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    show(false);
    const [taker, files] = [takerOf(event), [...event.dataTransfer.files]];
    if (!taker?.ondropfile) return (taker?.ondropfiles ?? openFiles)(files);
    if (files.length > 1) notify(`One file goes here, so only ${quoted(files[0].name)} was taken.`);
    taker.ondropfile(files[0]);
  });
}
