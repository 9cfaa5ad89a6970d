// The map: a disc of dots for each group, like beside like, with its name beneath.
import { button } from "../shared/controls.js";
import { clamp, counted, fill, h, own } from "../shared/dom.js";
import { examplesOf } from "./listing.js";

const SIDE = 400;
const MOST_DOTS = 500;
const PAGE = 60;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** How many phrases a dot stands for: 1, 2, 5, 10, 20 and so on. */
export function phrasesPerDot(groups) {
  const least = largest(groups) / MOST_DOTS;
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return [1, 2, 5, 10].map((step) => step * power).find((step) => step >= least);
}

const largest = (groups) => groups.reduce((top, group) => Math.max(top, group.members.length), 1);

export function mapOf({ listing, groups }, open) {
  const each = phrasesPerDot(groups);
  const gap = Math.min(38, (SIDE / 2 - 4) / (Math.sqrt(largest(groups) / each) + 1));
  const order = byLikeness(listing, groups);
  const grid = h(".map", { onkeydown, "--tile": groups.length > 12 ? "158px" : "210px" });
  const more = button("Show more groups", () => extend().focus());
  more.classList.add("more");

  function extend() {
    const tiles = order.slice(grid.children.length, grid.children.length + PAGE).map(tile);
    if (!grid.children.length) tiles[0].tabIndex = 0;
    grid.append(...tiles);
    more.hidden = grid.children.length === order.length;
    return tiles[0];
  }

  function tile(group) {
    const examples = examplesOf(listing, group.members, 4);
    const pictures = examples.map((phrase) => listing.pictures?.[phrase]).filter(Boolean);
    const sample = h("span.quiet.small.clipped");
    const showExamples = () =>
      fill(
        sample,
        examples.flatMap((phrase, index) => [index && ", ", own(listing.phrases[phrase])]),
      );
    const dots = dotsOf(listing, group, each, gap);
    const canvas = drawn(dots, group.color, gap);
    canvas.onpointerleave = showExamples;
    canvas.onpointermove = ({ offsetX, offsetY }) => {
      const [x, y] = [offsetX, offsetY].map((offset) => (offset * SIDE) / canvas.clientWidth);
      const near = dots.find((dot) => Math.hypot(dot.x - x, dot.y - y) < gap);
      if (near) fill(sample, own(listing.phrases[near.phrase]));
    };
    showExamples();
    return h(
      "button.tile",
      {
        type: "button",
        tabIndex: -1,
        title: group.name,
        onclick: () => open({ group: group.name }),
      },
      canvas,
      h("span.name.clipped", null, own(group.name)),
      h("span.small.number", null, counted(group.members.length, "phrase")),
      sample,
      pictures.length &&
        h(
          "span.row",
          null,
          pictures.map((src) => h("img", { src, alt: "" })),
        ),
    );
  }

  function onkeydown(event) {
    const tiles = [...grid.children];
    const across = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    const step = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: across, ArrowUp: -across }[event.key];
    if (!step) return;
    event.preventDefault();
    tiles[clamp(tiles.indexOf(event.target) + step, 0, tiles.length - 1)].focus();
  }

  extend();
  return [grid, more];
}

/** From the largest group, each step goes to the one that its members would most often choose next. */
function byLikeness({ labels, seconds }, groups) {
  const ties = groups.map(() => new Map());
  const tie = (from, to) =>
    ties[from].set(to, (ties[from].get(to) ?? 0) + 1 / groups[to].members.length);
  labels.forEach((label, phrase) => {
    if (!groups[seconds[phrase]]?.members.length) return;
    tie(label, seconds[phrase]);
    tie(seconds[phrase], label);
  });
  const left = new Set([...groups.keys()].sort((a, b) => groups[b].size - groups[a].size));
  const order = [];
  for (let last = null; left.size; left.delete(last)) {
    const near = [...(ties[last] ?? [])]
      .filter(([label]) => left.has(label))
      .sort((a, b) => b[1] - a[1]);
    last = near[0]?.[0] ?? left.values().next().value;
    order.push(groups[last]);
  }
  return order;
}

/** As the seeds of a sunflower, with the surest phrase in the middle. */
function dotsOf({ fits, doubtful }, group, each, gap) {
  const phrases = group.members
    .toSorted((a, b) => fits[b] - fits[a])
    .filter((_, rank) => rank % each === 0);
  const [xs, ys] = [Math.cos, Math.sin].map((wave) => {
    const places = phrases.map(
      (_, rank) => gap * Math.sqrt(rank + 0.5) * wave(rank * GOLDEN_ANGLE),
    );
    const middle = (Math.min(...places) + Math.max(...places)) / 2;
    return places.map((place) => SIDE / 2 + place - middle);
  });
  return phrases.map((phrase, rank) => ({
    phrase,
    x: xs[rank],
    y: ys[rank],
    isDoubtful: fits[phrase] < doubtful,
  }));
}

function drawn(dots, color, gap) {
  const canvas = h("canvas", { width: SIDE, height: SIDE, "aria-hidden": true });
  const pen = Object.assign(canvas.getContext("2d"), {
    fillStyle: color,
    strokeStyle: color,
    lineWidth: gap / 5,
  });
  const circle = (x, y, radius) => (pen.beginPath(), pen.arc(x, y, radius, 0, 2 * Math.PI));
  pen.globalAlpha = 0.1;
  circle(SIDE / 2, SIDE / 2, gap * (Math.sqrt(dots.length) + 1));
  pen.fill();
  pen.globalAlpha = 1;
  for (const { x, y, isDoubtful } of dots) {
    circle(x, y, gap * (isDoubtful ? 0.54 : 0.64));
    if (isDoubtful) pen.stroke();
    else pen.fill();
  }
  return canvas;
}
