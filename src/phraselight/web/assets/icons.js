// Line icons on a grid of 16.
const PATHS = {
  back: "M10 3 5 8l5 5",
  next: "M3 8h10M9 4l4 4-4 4",
  close: "M4 4l8 8M12 4l-8 8",
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  upload: "M8 10.5v-8M4.5 5.5 8 2l3.5 3.5M3 13.5h10",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5l3 3",
  keys: "M2.5 4h11a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-11a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1M4.5 6.7h.01M8 6.7h.01M11.5 6.7h.01M5.5 9.5h5",
  map: "M5 2.5a2.8 2.8 0 1 0 0 5.6 2.8 2.8 0 0 0 0-5.6M12 4.5a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4M8.5 9.7a2.1 2.1 0 1 0 0 4.2 2.1 2.1 0 0 0 0-4.2",
  flag: "M3.5 14V2.5h9l-2 3 2 3h-9",
  text: "M2.5 4h11M2.5 8h11M2.5 12h6",
  minus: "M3.5 8h9",
  plus: "M3.5 8h9M8 3.5v9",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  more: "M3.3 8h.4M7.8 8h.4M12.3 8h.4",
  bin: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  sliders: "M2 5h6M11 5h3M2 11h3M8 11h6M9.5 3.3v3.4M6.5 9.3v3.4",
};

const SVG = "http://www.w3.org/2000/svg";
const LOOK = {
  viewBox: "0 0 16 16",
  width: 16,
  height: 16,
  fill: "none",
  stroke: "currentColor",
  "stroke-width": 1.5,
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
  "aria-hidden": true,
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  for (const [attribute, value] of Object.entries(LOOK)) svg.setAttribute(attribute, value);
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
