// A listing: the phrases, and which group each is in. An edit gives a new one.
// A phrase is known by its index, and a group by its name.

const COLORS = [
  "#4c7be0",
  "#e8833a",
  "#2ea37d",
  "#dd5470",
  "#9168d6",
  "#cfa21a",
  "#2ba5c4",
  "#d268b4",
  "#7ba635",
  "#b0764c",
  "#7083a6",
];

/** The groups, each with its members and totals. */
export function groupsOf({ names, colors, parents, labels, fits, rows, weights, doubtful }) {
  const groups = names.map((name, label) => ({
    name,
    color: COLORS[colors[label] % COLORS.length],
    parent: parents?.[label],
    members: [],
    size: 0,
    weight: 0,
    doubts: 0,
  }));
  labels.forEach((label, phrase) => {
    const group = groups[label];
    group.members.push(phrase);
    group.size += rows[phrase];
    group.weight += weights?.[phrase] ?? 0;
    group.doubts += fits[phrase] < doubtful;
  });
  return groups;
}

/** A group's most typical phrases, or those of some of its `members`. */
export function examplesOf({ merits, fits }, members, count) {
  const merit = merits ?? fits;
  return members.toSorted((a, b) => merit[b] - merit[a]).slice(0, count);
}

/** For each segment, the groups as they are in its rows alone. */
export function segmentsOf(listing) {
  const { names, phrases, labels, rows, weights } = listing.segments;
  const blank = () => listing.names.map(() => ({ members: [], size: 0, weight: 0 }));
  const segments = names.map((name) => ({ name, groups: blank() }));
  phrases.forEach((phrase, cell) => {
    const group = segments[labels[cell]].groups[listing.labels[phrase]];
    group.members.push(phrase);
    group.size += rows[cell];
    group.weight += weights?.[cell] ?? 0;
  });
  return segments;
}

/** The sum of the groups' "size" or "weight", to divide by. */
export const totalOf = (groups, measure) =>
  groups.reduce((sum, group) => sum + group[measure], 0) || 1;

/** `listing` with a color for each group: the one that its name had in `before`, if any. */
export function colored(listing, before) {
  const known = new Map(before?.names.map((name, label) => [name, before.colors[label]]));
  const taken = new Set(listing.names.map((name) => known.get(name)));
  let free = 0;
  const unused = () => {
    while (taken.has(free)) free++;
    return free++;
  };
  return { ...listing, colors: listing.names.map((name) => known.get(name) ?? unused()) };
}

/** The library's edits, for a page without it. A test holds the two to the same results. */
export function edited(listing, edit) {
  return { move, keep, rename, merge }[edit.type](listing, edit);
}

function keep(listing, { phrases }) {
  const fits = [...listing.fits];
  for (const phrase of phrases) fits[phrase] = 1;
  return { ...listing, fits };
}

/** `to` is one name for all the phrases, or a name for each. */
function move(listing, { phrases, to }) {
  const targets = Map.groupBy(phrases, (_, index) => (Array.isArray(to) ? to[index] : to));
  return [...targets].reduce((moved, [name, some]) => moveTo(moved, some, name), listing);
}

function moveTo(before, phrases, name) {
  const listing = before.names.includes(name) ? before : withGroup(before, name, phrases[0]);
  const target = listing.names.indexOf(name);
  const [labels, seconds] = [[...listing.labels], [...listing.seconds]];
  const merits = listing.merits && [...listing.merits];
  for (const phrase of phrases.filter((phrase) => labels[phrase] !== target)) {
    [seconds[phrase], labels[phrase]] = [labels[phrase], target];
    if (merits) merits[phrase] /= 2;
  }
  const [used, sources] = [new Set(labels), new Set(phrases.map((phrase) => seconds[phrase]))];
  if (listing.hasOther) used.add(listing.names.length - 1);
  const stays = (label) => used.has(label) || !sources.has(label) || listing.lasting[label];
  const moved = keep({ ...listing, labels, seconds, merits }, { phrases });
  return arranged(moved, [...listing.names.keys()].filter(stays));
}

/** With an empty group before "other", under the theme that `phrase` is in. */
function withGroup(listing, name, phrase) {
  const { names, parents, lasting, labels, hasOther } = listing;
  const order = [...names.keys()].toSpliced(names.length - hasOther, 0, names.length);
  const isOther = hasOther && labels[phrase] === names.length - 1;
  const grown = {
    ...listing,
    names: [...names, name],
    parents: parents && [...parents, isOther ? name : parents[labels[phrase]]],
    lasting: [...lasting, false],
  };
  return arranged(colored(grown, listing), order);
}

function rename(listing, { group, name }) {
  return { ...listing, names: listing.names.map((old) => (old === group ? name : old)) };
}

function merge(listing, { group, into }) {
  const [gone, kept] = [group, into].map((name) => listing.names.indexOf(name));
  const joined = (label) => (label === gone ? kept : label);
  const merged = {
    ...listing,
    labels: listing.labels.map(joined),
    seconds: listing.seconds.map(joined),
    lasting: listing.lasting.with(kept, listing.lasting[kept] || listing.lasting[gone]),
    hasOther: listing.hasOther && gone < listing.names.length - 1,
  };
  return arranged(merged, [...listing.names.keys()].toSpliced(gone, 1));
}

/** With only the groups whose labels are in `order`, in that order. */
function arranged(listing, order) {
  const places = listing.names.map(() => -1);
  order.forEach((label, place) => (places[label] = place));
  const picked = (key) => [key, listing[key] && order.map((label) => listing[key][label])];
  const second = (label, phrase) => (label === listing.labels[phrase] ? -1 : (places[label] ?? -1));
  return {
    ...listing,
    ...Object.fromEntries(["names", "colors", "parents", "lasting"].map(picked)),
    labels: listing.labels.map((label) => places[label]),
    seconds: listing.seconds.map(second),
  };
}
