// A table of phrases, with the keys and buttons that move them.
import { button } from "../shared/controls.js";
import { arrange, clamp, counted, fill, h, number, own } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

const PAGE = 50;
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: PAGE, Home: -Infinity };

/** `move(phrases, to)` takes a name, a name for each phrase, or nothing, and then asks. */
export function memberTable({ move, keep, open }) {
  const [columns, body] = [h(".columns", { role: "row" }), h("div", { role: "rowgroup" })];
  const end = h(".more");
  const grid = h(
    "div",
    { role: "grid", "aria-label": "Phrases", "aria-multiselectable": true },
    columns,
    body,
  );
  const subject = h("span.subject.clipped");
  const toNext = button("Next best", moveOn, { look: "plain", key: "N" });
  const actions = h(
    ".actions",
    { role: "toolbar", "aria-label": "Move phrases" },
    subject,
    toNext,
    button("Move to…", () => move(chosen()), { look: "plain", key: "M" }),
    button("Keep", () => keep(chosen()), { look: "plain", key: "K" }),
  );
  const picked = new Set();
  let [state, phrases, rows, place, most] = [null, [], new Map(), 0, PAGE];

  const chosen = () => (picked.size ? [...picked] : phrases.slice(place, place + 1));

  /** Move each chosen phrase to its next-best group. */
  function moveOn() {
    const { names, seconds } = state.listing;
    const moved = chosen().filter((phrase) => seconds[phrase] >= 0);
    if (moved.length)
      move(
        moved,
        moved.map((phrase) => names[seconds[phrase]]),
      );
  }

  function row(phrase) {
    const { listing, groups, isMixed } = state;
    const [group, next] = [listing.labels, listing.seconds].map((labels) => groups[labels[phrase]]);
    const fit = listing.fits[phrase];
    const look = [group.name, group.color, next?.name, fit, isMixed].join("\n");
    if (rows.get(phrase)?.look === look) return rows.get(phrase);
    const cell = (name, ...content) => h(`span.cell-${name}`, { role: "gridcell" }, ...content);
    const chip = (title, onclick, symbol, { name, color }) =>
      h(
        "button.chip",
        { type: "button", tabIndex: -1, title, onclick, "--color": color },
        symbol,
        h("span.clipped", null, own(name)),
      );
    const picture = listing.pictures?.[phrase];
    const meter = {
      role: "img",
      title: `Fit ${fit.toFixed(2)}`,
      "aria-label": `Fit ${fit.toFixed(2)}`,
      "--fit": Math.max(fit, 0.08),
    };
    return h(
      fit < listing.doubtful ? ".member.doubtful" : ".member",
      { role: "row", tabIndex: -1, draggable: true, look, phrase },
      cell("pick", h("input", { type: "checkbox", tabIndex: -1, "aria-label": "Select" })),
      cell(
        "phrase",
        picture && h("img", { src: picture, alt: "" }),
        own(listing.phrases[phrase]),
        listing.rows[phrase] > 1 &&
          h("span.quiet.small.number", null, `×${number(listing.rows[phrase])}`),
      ),
      listing.weights && cell("weight.number.quiet", number(listing.weights[phrase])),
      cell("fit", h("span.meter", meter)),
      isMixed &&
        cell(
          "group",
          chip("Open this group", () => open({ group: group.name }), h("span.swatch"), group),
        ),
      cell(
        "next",
        next && chip("Move it there", () => move([phrase], next.name), icon("next"), next),
      ),
    );
  }

  function draw() {
    rows = new Map(phrases.slice(0, most).map((phrase) => [phrase, row(phrase)]));
    arrange(body, [...rows.values()]);
    showChoice();
  }

  function showChoice() {
    for (const [phrase, made] of rows) {
      const [isPicked, index] = [picked.has(phrase), phrase === phrases[place] ? 0 : -1];
      if (made.tabIndex !== index) made.tabIndex = index;
      if (made.isPicked === isPicked) continue;
      made.isPicked = made.querySelector("input").checked = isPicked;
      made.setAttribute("aria-selected", isPicked);
    }
    actions.hidden = !phrases.length;
    subject.classList.toggle("count", picked.size > 0);
    fill(
      subject,
      picked.size
        ? `${number(picked.size)} selected`
        : own(state.listing.phrases[phrases[place]] ?? ""),
    );
    toNext.setAttribute(
      "aria-disabled",
      !chosen().some((phrase) => state.listing.seconds[phrase] >= 0),
    );
  }

  function go(to, { picking = false } = {}) {
    const from = place;
    place = clamp(to, 0, Math.max(0, phrases.length - 1));
    if (picking)
      for (const phrase of phrases.slice(Math.min(from, place), Math.max(from, place) + 1))
        picked.add(phrase);
    most = Math.max(most, place + PAGE / 2);
    draw();
    rows.get(phrases[place])?.focus();
  }

  function toggle() {
    if (!picked.delete(phrases[place])) picked.add(phrases[place]);
    showChoice();
  }

  const placeOf = (event) => phrases.indexOf(event.target.closest(".member").phrase);
  body.onclick = (event) => {
    if (event.target.closest("button") || !event.target.closest(".member")) return;
    go(placeOf(event), { picking: event.shiftKey });
    if (!event.shiftKey && (event.target.closest(".cell-pick") || event.ctrlKey || event.metaKey))
      toggle();
    // A click has already turned the box, whatever it should show.
    rows.get(phrases[place]).querySelector("input").checked = picked.has(phrases[place]);
  };
  body.ondragstart = (event) => {
    place = placeOf(event);
    if (!picked.has(phrases[place])) picked.clear();
    event.dataTransfer.setData("text/plain", counted(chosen().length, "phrase"));
    showChoice();
  };
  new IntersectionObserver(([{ isIntersecting }]) => {
    if (!isIntersecting || most >= phrases.length) return;
    most += PAGE;
    draw();
  }).observe(end);

  return {
    elements: [grid, end],
    actions,
    chosen,
    focus: () => go(place),
    unpick: () => picked.clear(),
    /** `isNew` is true if these are other phrases, and not the same ones after an edit. */
    show(newState, newPhrases, isNew) {
      const hadFocus = body.contains(document.activeElement);
      [state, phrases] = [newState, newPhrases];
      if (isNew) [place, most] = [0, PAGE];
      if (isNew) picked.clear();
      place = clamp(place, 0, Math.max(0, phrases.length - 1));
      const { weights, weightName } = state.listing;
      const titles = {
        pick: "",
        phrase: "Phrase",
        weight: weights && weightName,
        fit: "Fit",
        group: state.isMixed ? "Group" : null,
        next: "Next best",
      };
      const shown = Object.entries(titles).filter(([, title]) => typeof title === "string");
      fill(
        columns,
        shown.map(([name, title]) =>
          h(`span.cell-${name}.clipped`, { role: "columnheader" }, title),
        ),
      );
      draw();
      if (hadFocus) rows.get(phrases[place])?.focus({ preventScroll: true });
    },
    shortcuts: [
      {
        keys: ["ArrowUp", "ArrowDown"],
        label: "Go through the phrases",
        within: body,
        run: (key) => go(place + STEPS[key]),
      },
      { keys: Object.keys(STEPS), within: body, run: (key) => go(place + STEPS[key]) },
      {
        keys: ["Shift+ArrowUp", "Shift+ArrowDown"],
        within: body,
        run: (key) => go(place + STEPS[key.slice(6)], { picking: true }),
      },
      { keys: ["Space"], label: "Select a phrase", within: body, run: toggle },
      {
        keys: ["Mod+A"],
        label: "Select them all",
        within: body,
        run: () => (phrases.forEach((phrase) => picked.add(phrase)), showChoice()),
      },
      {
        keys: ["N"],
        label: "Move to the next-best group",
        run: () => actions.checkVisibility() && moveOn(),
      },
      {
        keys: ["M"],
        label: "Move to any group, or a new one",
        run: () => actions.checkVisibility() && move(chosen()),
      },
      {
        keys: ["K"],
        label: "Keep where it is",
        run: () => actions.checkVisibility() && keep(chosen()),
      },
    ],
  };
}
