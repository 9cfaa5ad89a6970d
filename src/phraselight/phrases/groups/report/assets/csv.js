// A listing as CSV files that a spreadsheet opens, and never runs.
import { examplesOf, groupsOf, segmentsOf, totalOf } from "./listing.js";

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

/** With the columns of the library's summary. */
export function summaryCsv(listing) {
  const { names, parents, weights, segments, phrases } = listing;
  const blocks = [
    { name: "(all)", groups: groupsOf(listing) },
    ...(segments ? segmentsOf(listing) : []),
  ];
  const rows = blocks.flatMap(({ name, groups }) => {
    const [size, weight] = [totalOf(groups, "size"), totalOf(groups, "weight")];
    return groups.map((group, label) => ({ ...group, label, segment: name, of: { size, weight } }));
  });
  const share = (measure) => (row) => Number((row[measure] / row.of[measure]).toFixed(4));
  const examples = (row) => examplesOf(listing, row.members, 5).map((phrase) => phrases[phrase]);
  const themes = [...new Set(parents)];
  return csv(rows, [
    segments && ["segment", (row) => row.segment],
    ["group", (row) => row.label],
    ["group_name", (row) => names[row.label]],
    ["size", (row) => row.size],
    ["examples", (row) => examples(row).join(", ")],
    ["share", share("size")],
    weights && ["weight", (row) => Number(row.weight.toPrecision(12))],
    parents && ["group_parent", (row) => themes.indexOf(parents[row.label])],
    parents && ["group_parent_name", (row) => parents[row.label]],
    weights && ["weight_share", share("weight")],
  ]);
}

function csv(items, wanted) {
  const columns = wanted.filter(Boolean);
  const lines = [
    columns.map(([title]) => title),
    ...items.map((item) => columns.map(([, get]) => get(item))),
  ];
  // Excel reads UTF-8 only after a byte-order mark.
  return `\ufeff${lines.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`;
}

function cell(value) {
  const text = String(value ?? "").replace(/^(?=\s*[=+\-@])/, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
