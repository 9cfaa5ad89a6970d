// Each code's share as a bar with its interval, and the segments side by side.
import { counted, fill, h, number, own, percent } from "../shared/dom.js";

const MOST_PARTS = 25;

/** How far the figures can be trusted, in a sentence or two. */
export function trust({ coded, sample, earlier, f1, parts }) {
  const accuracy = f1 === null ? "" : ` The model’s F1 on them, each left out, is ${percent(f1)}.`;
  if (coded >= parts[0].rows) return "Every answer is coded by hand, so the shares are exact.";
  if (sample)
    return `Shares are corrected by ${counted(sample, "random answer")} coded by hand.${accuracy}`;
  if (earlier)
    return `Learnt from ${counted(earlier, "answer")} of an earlier file. Intervals need a random sample of this one.`;
  return "Rough: no random answers are coded by hand yet. Coding 100 will improve the shares, and give them intervals.";
}

function bar([count, share, low, high], scale, facts, properties) {
  const range = low === null ? "" : `${Math.round(100 * low)}–${Math.round(100 * high)}%`;
  const amount = facts.isWeighted ? `weight ${number(count)}` : counted(count, "answer");
  return h(
    "button.share-bar",
    { type: "button", title: `About ${amount}`, ...properties },
    h(
      "span.share-track",
      { "--share": share / scale, "--low": low / scale, "--high": high / scale },
      h("span.share-filled"),
      range && h("span.share-interval"),
    ),
    h("b.number", null, percent(share)),
    h("span.quiet.small.number", null, range),
  );
}

function quality({ precision, recall, examples, isThin }) {
  if (isThin)
    return h("span.share-thin.small", null, examples ? `only ${examples} coded` : "none coded");
  const [right, found] = [precision, recall].map((value) =>
    value === null ? "–" : percent(value),
  );
  return h("span.quiet.small", null, `precision ${right} · recall ${found}`);
}

/** `open` is given a code's index and a part's. `tool` may give an element for each code. */
export function shareTable({ open, tool }) {
  const element = h(".shares");
  function show(facts) {
    const parts = facts.parts.slice(0, MOST_PARTS);
    const scale = Math.max(0.01, ...parts.flatMap((p) => p.shares.map((s) => s[3] ?? s[1])));
    const share = (code) => parts[0].shares[code][1];
    const order = [...facts.codes.keys()].sort((a, b) => share(b) - share(a));
    const heads = parts.map(({ name, rows }) =>
      h("th", { scope: "col" }, own(name), h("span.quiet.small", null, counted(rows, "answer"))),
    );
    const line = (code) => {
      const { name } = facts.codes[code];
      const cells = parts.map((part, place) =>
        bar(part.shares[code], scale, facts, {
          "data-key": `${place} ${name}`,
          "aria-description": `${name}, ${part.name}`,
          onclick: () => open(code, place),
        }),
      );
      const title = h(
        "span.share-code",
        null,
        own(name),
        facts.coded > 0 && quality(facts.codes[code]),
      );
      return h(
        "tr",
        null,
        h("th", { scope: "row" }, h(".row", null, title, tool?.(name))),
        cells.map((cell) => h("td", null, cell)),
      );
    };
    const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
    const hidden = facts.parts.length - parts.length;
    fill(
      element,
      h(
        "table",
        null,
        h("thead", null, h("tr", null, h("th", { scope: "col" }, "Code"), heads)),
        h("tbody", null, order.map(line)),
      ),
      hidden > 0 && h("p.quiet.small", null, `The summary has ${counted(hidden, "more segment")}.`),
    );
    if (focused) element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  }
  return { element, show };
}
