// The report's page: the view of groups, with edits that live in this tab until they are downloaded.
import { groupBoard } from "./board.js";
import { summaryCsv, tableCsv } from "./csv.js";
import { menu } from "../shared/dialogs.js";
import { save } from "../shared/dom.js";
import { setShortcuts } from "../shared/keys.js";
import { colored, edited } from "./listing.js";
import { clearNotice, notify } from "../shared/notices.js";
import { topBar } from "../shared/top.js";

const history = [colored(JSON.parse(document.getElementById("data").textContent))];
let [position, saved] = [0, history[0]];

function go(to) {
  position = to in history ? to : position;
  board.show(history[position]);
  top.show({ canUndo: position > 0, canRedo: position < history.length - 1 });
}

function edit(change) {
  clearNotice();
  history.splice(position + 1, Infinity, edited(history[position], change));
  go(position + 1);
}

/** This file again, with `listing` in it. All that it needs is in its head. */
function page(listing) {
  const head = document.head.cloneNode(true);
  head.querySelector("#data").textContent = JSON.stringify(listing).replaceAll("<", "\\u003c");
  return `<!doctype html>\n<html lang="en">${head.outerHTML}<body></body></html>\n`;
}

function download() {
  const file = (make, name) => () => {
    saved = history[position];
    save(URL.createObjectURL(new Blob([make(saved)])), name);
  };
  menu("Download", [
    {
      label: "Table",
      hint: "Each phrase with its group",
      tag: "csv",
      run: file(tableCsv, "groups.csv"),
    },
    {
      label: "Summary",
      hint: "A row for each group",
      tag: "csv",
      run: file(summaryCsv, "summary.csv"),
    },
    {
      label: "Report",
      hint: "This page, with your changes",
      tag: "html",
      run: file(page, "report.html"),
    },
  ]);
}

const undo = () => (clearNotice(), go(position - 1));
const top = topBar({ title: document.title, undo, redo: () => go(position + 1), download });
const board = groupBoard({ edit, offerUndo: (message) => notify(message, ["Undo", undo]) });
document.body.prepend(top.element, board.element);
setShortcuts([...board.shortcuts, ...top.shortcuts]);
addEventListener(
  "beforeunload",
  (event) => position && history[position] !== saved && event.preventDefault(),
);
go(0);
