// The view of groups that the report and the app share. It shows a listing, and asks for edits.
import { button, iconButton } from "../shared/controls.js";
import { ask, pick } from "../shared/dialogs.js";
import { clamp, counted, fill, folded, h, number, own, quoted } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { groupsOf } from "./listing.js";
import { mapOf, phrasesPerDot } from "./map.js";
import { memberTable } from "./members.js";
import { segmentTable } from "./segments.js";
import { sideList } from "./side.js";

/**
 * `edit` must lead to a call of `show`, and `offerUndo` names the edit that was just made.
 * `split`, `places` and `tools` are for a page that has a server.
 */
export function groupBoard({ edit, offerUndo, split, places, tools }) {
  const search = h("input.input", {
    type: "search",
    dir: "auto",
    placeholder: "Search phrases",
    "aria-label": "Search phrases",
  });
  const side = sideList({
    open,
    places,
    tools,
    onMeasure: () => draw(false),
    drop: (name) => move(table.chosen(), name),
  });
  const table = memberTable({ move, keep, open });
  const [title, facts, scroll] = [h("h2.row", { tabIndex: -1 }), h("p.quiet"), h(".scroll")];
  const groupButtons = [
    button("Rename", rename, { key: "R" }),
    button("Merge", merge, { key: "G" }),
    split && button("Split", splitGroup, { key: "S" }),
  ].filter(Boolean);
  const back = iconButton("back", "All groups", leave, ".back.narrow-only");
  const pane = h(
    "main.pane",
    null,
    h("header", null, back, h(".title", null, title, facts), groupButtons),
    scroll,
    table.actions,
  );
  const box = h(
    ".search",
    { role: "search" },
    icon("search"),
    search,
    h("kbd", { "aria-hidden": true }, "/"),
  );
  const element = h(".board", { "data-pane": "side" }, box, side.element, pane);
  let [listing, groups, at, searchable] = [null, [], { map: true }, null];

  const current = () => !search.value.trim() && groups.find((group) => group.name === at.group);
  const options = (all) =>
    all.map(({ name, color, members }) => ({ name, color, hint: number(members.length) }));

  function open(place) {
    [at, search.value, element.dataset.pane] = [place, "", "main"];
    draw(true);
    side.reveal();
    enter();
  }

  function enter() {
    if (!table.actions.hidden) table.focus();
    else (scroll.querySelector(".tile") ?? title).focus();
  }

  function leave() {
    table.unpick();
    const wasSearching = Boolean(search.value);
    [search.value, element.dataset.pane] = ["", "side"];
    draw(wasSearching);
    side.focus();
  }

  function step(key) {
    const names = side.names();
    open({
      group: names[clamp(names.indexOf(at.group) + (key === "]" ? 1 : -1), 0, names.length - 1)],
    });
  }

  const named = (phrases) =>
    phrases.length === 1 ? quoted(listing.phrases[phrases[0]]) : counted(phrases.length, "phrase");

  async function move(phrases, given) {
    const choices = () => options(likeliestFirst(phrases));
    const to = given ?? (await pick(`Move ${named(phrases)} to`, choices(), { canCreate: true }));
    if (to === undefined) return;
    if (phrases.every((phrase) => listing.names[listing.labels[phrase]] === to))
      return keep(phrases);
    const targets = [...new Set([to].flat())];
    table.unpick();
    edit({ type: "move", phrases, to });
    const where = targets.length > 1 ? counted(targets.length, "group") : quoted(targets[0]);
    offerUndo(`Moved ${named(phrases)} to ${where}`);
  }

  function keep(phrases) {
    table.unpick();
    edit({ type: "keep", phrases });
    offerUndo(`Kept ${named(phrases)}`);
  }

  /** The groups, with those that these phrases would choose next at the top. */
  function likeliestFirst(phrases) {
    const votes = groups.map(() => 0);
    for (const phrase of phrases)
      if (listing.seconds[phrase] >= 0) votes[listing.seconds[phrase]]++;
    return [...groups.keys()].sort((a, b) => votes[b] - votes[a]).map((label) => groups[label]);
  }

  async function rename() {
    const group = current();
    if (!group) return;
    const tidy = (name) => name.replace(/\s+/g, " ");
    const isTaken = (name) =>
      groups.some(
        (other) =>
          other.name !== group.name && other.name.toLowerCase() === tidy(name).toLowerCase(),
      );
    const check = (name) =>
      isTaken(name) ? "Another group has that name. Merge the two, or choose another." : "";
    const name = await ask(`Rename ${quoted(group.name)}`, group.name, { verb: "Rename", check });
    if (!name || tidy(name) === group.name) return;
    at = { group: tidy(name) };
    edit({ type: "rename", group: group.name, name: at.group });
  }

  async function merge() {
    const group = current();
    if (!group || groups.length < 2) return;
    const others = likeliestFirst(group.members).filter((other) => other !== group);
    const into = await pick(`Merge ${quoted(group.name)} into`, options(others));
    if (into === undefined) return;
    at = { group: into };
    edit({ type: "merge", group: group.name, into });
    offerUndo(`Merged ${quoted(group.name)} into ${quoted(into)}`);
  }

  function splitGroup() {
    if (current()) split(current().name);
  }

  function found(query) {
    searchable ??= listing.phrases.map(folded);
    const words = folded(query).split(/\s+/);
    const matches = (text) => words.every((word) => text.includes(word));
    const hits = [...searchable.keys()].filter((phrase) => matches(searchable[phrase]));
    if (hits.length) return hits.sort((a, b) => searchable[a].length - searchable[b].length);
    return groups.filter((group) => matches(folded(group.name))).flatMap((group) => group.members);
  }

  /** What the pane shows: a heading, a line about it, and phrases or a figure. */
  function content() {
    const doubtfulFirst = (phrases) =>
      phrases.toSorted((a, b) => listing.fits[a] - listing.fits[b]);
    const rows = groups.reduce((sum, group) => sum + group.size, 0);
    const sizes = (phrases, size) => [
      counted(phrases, "phrase"),
      size !== phrases && counted(size, "row"),
    ];
    const [query, group] = [search.value.trim(), current()];
    if (query) {
      const phrases = found(query);
      const among = counted(new Set(phrases.map((phrase) => listing.labels[phrase])).size, "group");
      return {
        heading: quoted(query),
        about: [`${counted(phrases.length, "phrase")} in ${among}`],
        phrases,
        none: "No phrase or group has those words.",
      };
    }
    if (group) {
      const weight = listing.weights && `\u2068${listing.weightName}\u2069 ${number(group.weight)}`;
      const doubts = group.doubts && `${number(group.doubts)} doubtful`;
      const about = [...sizes(group.members.length, group.size), weight, doubts];
      return {
        heading: group.name,
        about,
        phrases: doubtfulFirst(group.members),
        none: "This group is empty.",
      };
    }
    if (at.review) {
      const phrases = doubtfulFirst(
        [...listing.fits.keys()].filter((phrase) => listing.fits[phrase] < listing.doubtful),
      );
      const about = [counted(phrases.length, "doubtful phrase"), "move each, or keep it"];
      return { heading: "To review", about, phrases, none: "Nothing is left in doubt." };
    }
    if (at.segments && listing.segments) {
      const by = side.measure() === "size" ? "rows" : `\u2068${listing.weightName}\u2069`;
      const about = [`Each group’s share of the ${by} in each segment`];
      return {
        heading: "Segments",
        about,
        figure: (state) => segmentTable(state, side.measure(), open),
      };
    }
    const each = phrasesPerDot(groups);
    const key = `a dot is ${each > 1 ? counted(each, "phrase") : "a phrase"}, and a ring is a doubtful one`;
    return {
      heading: counted(groups.length, "group"),
      about: [...sizes(listing.phrases.length, rows), key],
      figure: (state) => mapOf(state, open),
    };
  }

  function draw(isNew) {
    const hadFocus = scroll.contains(document.activeElement);
    const group = current();
    const state = { listing, groups, at: search.value.trim() ? {} : at, isMixed: !group };
    side.show(state);
    const { heading, about, phrases, none, figure } = content();
    fill(
      title,
      group && h("span.swatch", { "--color": group.color }),
      h("span.clipped", null, own(heading)),
    );
    facts.textContent = about.filter(Boolean).join(" · ");
    for (const made of groupButtons) made.hidden = !group;
    if (figure) fill(scroll, figure(state));
    else if (!phrases.length) fill(scroll, h("p.empty", null, none));
    else if (scroll.firstChild !== table.elements[0]) fill(scroll, table.elements);
    table.show(state, phrases ?? [], isNew);
    if (isNew) scroll.scrollTop = 0;
    if (hadFocus && !scroll.contains(document.activeElement)) enter();
  }

  // A row that is moved gives way to the next, which must not take the second half of a double click.
  const isRepeat = (event) => event.detail > 1 && event.target.closest("button");
  element.addEventListener("click", (event) => isRepeat(event) && event.stopPropagation(), true);

  search.oninput = () => {
    element.dataset.pane = search.value ? "main" : "side";
    draw(true);
  };
  search.onkeydown = (event) => {
    if (event.key === "Escape") leave();
    else if (event.key === "Enter" || event.key === "ArrowDown") enter();
    else return;
    event.preventDefault();
  };

  return {
    element,
    show(next) {
      if (next.phrases !== listing?.phrases) searchable = null;
      // A group that an undo or a split took away gives way to the one that has its phrases.
      const wasAt = groups.find((group) => group.name === at.group);
      [listing, groups] = [next, groupsOf(next)];
      const isGone = at.group !== undefined && !next.names.includes(at.group);
      if (isGone)
        at = wasAt?.members.length
          ? { group: next.names[next.labels[wasAt.members[0]]] }
          : { map: true };
      draw(isGone);
    },
    showMap: () => open({ map: true }),
    shortcuts: [
      ...table.shortcuts,
      { keys: ["[", "]"], label: "Previous or next group", run: step },
      { keys: ["V"], label: "Review the doubtful phrases", run: () => open({ review: true }) },
      { keys: ["R"], label: "Rename the group", run: rename },
      { keys: ["G"], label: "Merge the group into another", run: merge },
      ...(split ? [{ keys: ["S"], label: "Split the group in two", run: splitGroup }] : []),
      { keys: ["/"], label: "Search", run: () => search.select() },
      { keys: ["Escape"], label: "Back to the list of groups", run: leave },
    ],
  };
}
