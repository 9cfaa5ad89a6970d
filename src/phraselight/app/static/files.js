// The ways in which a file arrives: chosen, dropped or pasted.
import { report, upload } from "./api.js";
import { h } from "./shared/dom.js";

export function chooseFile(accept = "") {
  return new Promise((resolve) => {
    const input = h("input", {
      type: "file",
      accept,
      onchange: () => resolve(input.files[0]),
      oncancel: () => resolve(),
    });
    input.click();
  });
}

/** `kind` is the half that the file is meant for, if the user has shown that. */
export async function openFile(file, kind) {
  const work = file && (await upload("works", file, kind && { kind }).catch(report));
  if (work) location.hash = work.id;
}

/** Pasted text as a file, named after its first words, with the ending that its content suggests. */
export function pasted(text, kind) {
  const isProse = /^.{240}|^#{1,6} |^```/m.test(text);
  const words = /^WEBVTT/.test(text)
    ? "vtt"
    : /\d,\d{3} --> /.test(text)
      ? "srt"
      : isProse
        ? "md"
        : "txt";
  const ending = kind === "words" ? words : text.includes("\t") ? "tsv" : "txt";
  const start = text
    .slice(0, 40)
    .match(/\p{L}[\p{L}\p{M}\p{N}]*/gu)
    ?.slice(0, 4)
    .join(" ");
  return new File([text], `${start ?? "Pasted"}.${ending}`);
}

/** A file may be dropped anywhere. An element with `ondropfile` takes it, and so says what it is for. */
export function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const takerOf = (event) => event.composedPath().find((element) => element.ondropfile);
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
    (takerOf(event)?.ondropfile ?? openFile)(event.dataTransfer.files[0]);
  });
}
