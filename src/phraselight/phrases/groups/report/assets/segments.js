// The table of each group's share in the whole list and in each segment.
import { h, number, own, percent } from "../shared/dom.js";
import { segmentsOf, totalOf } from "./listing.js";

const MOST_GROUPS = 100;
const MOST_SEGMENTS = 24;

/** `measure` is "size" or "weight". */
export function segmentTable({ listing, groups }, measure, open) {
  const segments = segmentsOf(listing);
  const columns = [{ name: "All", groups }, ...segments.slice(0, MOST_SEGMENTS)];
  for (const column of columns) column.total = totalOf(column.groups, measure);
  const labels = [...groups.keys()]
    .sort((a, b) => groups[b][measure] - groups[a][measure])
    .slice(0, MOST_GROUPS);
  const shareOf = (label, column) => column.groups[label][measure] / column.total;
  const largest = Math.max(...labels.flatMap((label) => columns.map((c) => shareOf(label, c))));

  const heading = ({ name, groups }) => {
    const total = groups.reduce((sum, group) => sum + group[measure], 0);
    return h("th", { scope: "col" }, own(name), h(".quiet.small.number", null, number(total)));
  };
  const row = (label) => {
    const { name, color } = groups[label];
    const cell = (column) =>
      h(
        "td.number",
        { title: number(column.groups[label][measure]) },
        percent(shareOf(label, column)),
        h(".bar", { "--share": shareOf(label, column) / (largest || 1) }),
      );
    const link = { type: "button", title: name, onclick: () => open({ group: name }) };
    return h(
      "tr",
      { "--color": color },
      h("th", { scope: "row" }, h("button.clipped", link, own(name))),
      columns.map(cell),
    );
  };
  const isCut = groups.length > MOST_GROUPS || segments.length > MOST_SEGMENTS;
  return [
    h(
      "table.segments",
      null,
      h("thead", null, h("tr", null, h("th", { scope: "col" }, "Group"), columns.map(heading))),
      h("tbody", null, labels.map(row)),
    ),
    isCut && h("p.empty", null, "The rest are in the summary, under Download."),
  ];
}
