// The report's page.
import { h, own } from "../shared/dom.js";
import { showAnswers } from "./answers.js";
import { shareTable, trust } from "./shares.js";

const facts = JSON.parse(document.getElementById("data").textContent);

function open(code, part) {
  const found = facts.answers.filter((a) => a.labels.includes(code) && (!part || a.part === part));
  showAnswers(facts, code, part, (n) => ({ answers: found.slice(0, n), total: found.length }));
}

const table = shareTable({ open });
const key = [
  facts.sample > 0 && "The line over a bar is its 95% interval.",
  facts.isWeighted && "Answers count by their weights.",
  "An answer can have several codes. Choose a bar to read its answers.",
];
table.show(facts);
document.body.prepend(
  h("header.top", null, h("h1.clipped", null, own(document.title))),
  h(
    "main.coding-report",
    null,
    h("p", null, trust(facts)),
    table.element,
    h("p.quiet.small", null, key.filter(Boolean).join(" ")),
  ),
);
