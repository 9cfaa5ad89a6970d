// The list of groups, with a bar for each that shows its size or its weight.
import { arrange, clamp, fill, h, number, own, percent } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { totalOf } from "./listing.js";

const PAGE = 200;

/** `open` is given a place: {map: true}, {review: true}, {segments: true} or {group: name}. */
export function sideList({ open, drop, onMeasure, places, tools }) {
  const badge = h("span.badge.number");
  const place = (symbol, label, to, ...more) =>
    h(
      "button.entry.place",
      { type: "button", onclick: () => open(to) },
      icon(symbol),
      h("span.grow", null, label),
      more,
    );
  const [map, segments, review] = [
    place("map", "Map", { map: true }),
    place("sliders", "Segments", { segments: true }),
    place("flag", "To review", { review: true }, badge),
  ];
  const [heading, list] = [h(".heading.row"), h("div")];
  const more = h(
    "button.entry.place.quiet",
    { type: "button", onclick: () => ((most *= 2), show(last)) },
    "Show more groups",
  );
  const nav = h(
    "nav",
    { "aria-label": "Groups", onkeydown },
    map,
    segments,
    review,
    places,
    heading,
    list,
  );
  const entries = new Map();
  let [measure, weights, most, last] = ["size", undefined, PAGE, null];

  function onkeydown(event) {
    const all = [...nav.querySelectorAll(".entry:not([hidden])")];
    const at = all.indexOf(event.target);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: all.length - 1 }[event.key];
    if (to === undefined || at < 0) return;
    event.preventDefault();
    all[clamp(to, 0, all.length - 1)].focus();
  }

  function entry(name) {
    const made = h("button.entry", {
      type: "button",
      title: name,
      onclick: () => open({ group: name }),
    });
    made.ondragover = (event) => {
      if (event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      made.classList.add("target");
    };
    made.ondragleave = () => made.classList.remove("target");
    made.ondrop = () => (made.ondragleave(), drop(name));
    entries.set(name, made);
    return made;
  }

  function showHeading(weightName) {
    const choice = (label, own) =>
      h(
        "button.clipped",
        { type: "button", "aria-pressed": measure === own, onclick: () => choose(own) },
        label,
      );
    const choose = (own) => {
      measure = own;
      showHeading(weightName);
      onMeasure();
      heading.querySelector("[aria-pressed=true]").focus();
    };
    fill(
      heading,
      h("span.grow", null, "Groups"),
      weightName && [choice("Size", "size"), choice(weightName, "weight")],
    );
  }

  /** Largest first. Groups that have a theme stay together under it. */
  function ordered(groups) {
    const themes = new Map();
    for (const group of groups)
      themes.set(group.parent, (themes.get(group.parent) ?? 0) + group[measure]);
    const rank = new Map(
      [...themes].sort((a, b) => b[1] - a[1]).map(([theme], index) => [theme, index]),
    );
    return groups.toSorted(
      (a, b) => rank.get(a.parent) - rank.get(b.parent) || b[measure] - a[measure],
    );
  }

  function show(state) {
    const { listing, groups, at } = (last = state);
    if (weights !== listing.weights) {
      weights = listing.weights;
      measure = weights ? "weight" : "size";
      showHeading(listing.weights && listing.weightName);
    }
    const total = totalOf(groups, measure);
    const largest = groups.reduce((top, group) => Math.max(top, group[measure]), 0) || 1;
    const doubts = groups.reduce((sum, group) => sum + group.doubts, 0);
    [badge.textContent, badge.hidden] = [number(doubts), !doubts];
    const rows = ordered(groups)
      .slice(0, most)
      .flatMap((group, index, all) => {
        const made = entries.get(group.name) ?? entry(group.name);
        const look = [group[measure], total, group.color].join();
        if (made.look !== look) {
          made.look = look;
          fill(
            made,
            h("span.name.clipped", null, own(group.name)),
            h("span.number", null, number(group[measure])),
            h("span.share.number.quiet.small", null, percent(group[measure] / total)),
            h("span.bar", { "--color": group.color }),
          );
        }
        made.lastChild.style.setProperty("--share", (group[measure] / largest).toFixed(2));
        mark(made, at.group === group.name);
        const opensTheme = group.parent && group.parent !== all[index - 1]?.parent;
        return opensTheme ? [h(".heading.clipped", null, own(group.parent)), made] : [made];
      });
    arrange(list, groups.length > most ? [...rows, more] : rows);
    mark(map, at.map);
    mark(review, at.review);
    mark(segments, at.segments);
    segments.hidden = !listing.segments;
    // The list is one stop for the Tab key, and the arrows move inside it.
    if (!nav.querySelector("[aria-current=true]")) map.tabIndex = 0;
  }

  function mark(made, isCurrent = false) {
    made.setAttribute("aria-current", isCurrent);
    made.tabIndex = isCurrent ? 0 : -1;
  }

  return {
    element: h("aside.side", null, nav, tools && h(".tools.row", null, tools)),
    show,
    measure: () => measure,
    focus: () => nav.querySelector(".entry[tabindex='0']").focus(),
    reveal: () => nav.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }),
    names: () => ordered(last.groups).map((group) => group.name),
  };
}
