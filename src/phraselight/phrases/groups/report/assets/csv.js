// A listing as CSV files that a spreadsheet opens, and never runs.
import { examplesOf, groupsOf } from "./listing.js";

export function tableCsv(listing) {
  const { phrases, labels, names, parents, fits, rows, weights, weightName } = listing;
  const order = [...phrases.keys()].sort((a, b) => labels[a] - labels[b] || fits[b] - fits[a]);
  return csv(order, [
    ["phrase", (phrase) => phrases[phrase]],
    ["rows", (phrase) => rows[phrase]],
    weights && [weightName, (phrase) => weights[phrase]],
    ["group", (phrase) => labels[phrase]],
    ["group_name", (phrase) => names[labels[phrase]]],
    parents && ["group_parent_name", (phrase) => parents[labels[phrase]]],
    ["group_fit", (phrase) => fits[phrase]],
  ]);
}

export function summaryCsv(listing) {
  const groups = groupsOf(listing);
  const total = groups.reduce((sum, group) => sum + group.size, 0);
  return csv(groups, [
    ["group", (_, label) => label],
    ["group_name", (group) => group.name],
    ["size", (group) => group.size],
    ["share", (group) => Number((group.size / total).toFixed(4))],
    listing.weights && ["weight", (group) => Number(group.weight.toPrecision(12))],
    [
      "examples",
      (group) =>
        examplesOf(listing, group, 5)
          .map((phrase) => listing.phrases[phrase])
          .join(", "),
    ],
  ]);
}

function csv(items, wanted) {
  const columns = wanted.filter(Boolean);
  const lines = [
    columns.map(([title]) => title),
    ...items.map((item, index) => columns.map(([, get]) => get(item, index))),
  ];
  // Excel reads UTF-8 only after a byte-order mark.
  return `\ufeff${lines.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`;
}

function cell(value) {
  const text = String(value ?? "").replace(/^(?=\s*[=+\-@])/, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
