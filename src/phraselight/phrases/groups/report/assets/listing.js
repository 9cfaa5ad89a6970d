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

/** A group's most typical phrases. */
export function examplesOf(listing, group, count) {
  const merit = (phrase) => (listing.fits[phrase] < 1 ? listing.fits[phrase] : 0.5);
  const best = group.members.toSorted((a, b) => merit(b) - merit(a));
  return best.slice(0, count);
}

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

export function edited(listing, edit) {
  return { move, rename, merge }[edit.type](listing, edit);
}

function move(listing, { phrases, to }) {
  const names = listing.names.includes(to) ? listing.names : [...listing.names, to];
  const [labels, fits, seconds] = [[...listing.labels], [...listing.fits], [...listing.seconds]];
  const target = names.indexOf(to);
  for (const phrase of phrases) {
    if (labels[phrase] !== target) seconds[phrase] = labels[phrase];
    [labels[phrase], fits[phrase]] = [target, 1];
  }
  return colored({ ...listing, names, labels, fits, seconds }, listing);
}

function rename(listing, { group, name }) {
  return { ...listing, names: listing.names.map((old) => (old === group ? name : old)) };
}

function merge(listing, { group, into }) {
  const [gone, kept] = [group, into].map((name) => listing.names.indexOf(name));
  const renumbered = (label) => (label === gone ? renumbered(kept) : label - (label > gone));
  const others = (values) => values?.toSpliced(gone, 1);
  const labels = listing.labels.map(renumbered);
  const seconds = listing.seconds
    .map(renumbered)
    .map((second, phrase) => (second === labels[phrase] ? -1 : second));
  const { names, colors, parents } = listing;
  return {
    ...listing,
    names: others(names),
    colors: others(colors),
    parents: others(parents),
    labels,
    seconds,
  };
}
