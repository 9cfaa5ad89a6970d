// The cues over the sound's waveform. A cue, or either end of it, is dragged, nudged or typed.
import { act } from "../api.js";
import { iconButton } from "../shared/controls.js";
import { clamp, fill, h } from "../shared/dom.js";
import { clock, secondsOf } from "../clock.js";
import { textOf } from "./state.js";

const PIXELS_A_SECOND = 110;
const NUDGE = 0.1;
const SHORTEST = 0.05;
const SNAP = 6 / PIXELS_A_SECOND;

export function waveform(session, list, player) {
  const [canvas, blocks, head] = [h("canvas"), h(".blocks"), h(".playhead")];
  const strip = h(".strip", { "aria-hidden": true }, canvas, blocks, head);
  let [cues, left, peaks, perSecond, dragged, heardFrom] = [[], 0, "", 1, null, null];
  const seconds = () => strip.clientWidth / PIXELS_A_SECOND;
  const x = (time) => `${(time - left) * PIXELS_A_SECOND}px`;

  function drawSound() {
    const [width, height, scale] = [strip.clientWidth, strip.clientHeight, devicePixelRatio];
    Object.assign(canvas, { width: width * scale, height: height * scale });
    const pen = canvas.getContext("2d");
    pen.scale(scale, scale);
    pen.fillStyle = getComputedStyle(canvas).color;
    pen.font = "10px Inter";
    for (let second = Math.ceil(left); second < left + seconds(); second++)
      pen.fillText(clock(second), (second - left) * PIXELS_A_SECOND + 2, height - 3);
    const step = PIXELS_A_SECOND / perSecond;
    const last = Math.min(peaks.length, (left + seconds()) * perSecond);
    for (let index = Math.floor(left * perSecond); index < last; index++) {
      const size = Math.max(1, (peaks.charCodeAt(index) / 255) * (height - 42));
      pen.fillRect((index - left * perSecond) * step, (height + 10 - size) / 2, 0.7 * step, size);
    }
  }

  function drawCues() {
    const isSeen = (cue) => cue.end > left && cue.start < left + seconds();
    const block = (cue) => {
      const { start, end } = cue.id === dragged?.id ? dragged : cue;
      const classes = `${cue.id === list.cue?.id ? ".current" : ""}${cue.problems && ".flagged"}`;
      return h(
        `.block${classes}`,
        { cue, "--x": x(start), "--width": `${(end - start) * PIXELS_A_SECOND}px` },
        h(".grip.start", { edge: "start" }),
        h("span.clipped", { dir: "auto" }, textOf(cue)),
        h(".grip.end", { edge: "end" }),
      );
    };
    fill(blocks, cues.filter(isSeen).map(block));
    for (const [edge, input] of Object.entries(inputs))
      if (list.cue) input.value = clock((dragged ?? list.cue)[edge], 2);
  }

  function scrollTo(time) {
    left = Math.max(0, time);
    drawSound();
    drawCues();
    head.style.left = x(player.time);
  }

  /** The cue's times with `edge`, or both, moved by so many seconds, as far as they can go. */
  function moved(cue, edge, by) {
    const place = cues.findIndex(({ id }) => id === cue.id);
    const [earliest, latest] = [cues[place - 1]?.start ?? 0, cues[place + 1]?.start ?? Infinity];
    if (edge === "end")
      return { start: cue.start, end: Math.max(cue.end + by, cue.start + SHORTEST) };
    const start = clamp(
      cue.start + by,
      earliest,
      Math.min(latest, edge ? cue.end - SHORTEST : latest),
    );
    return { start, end: edge ? cue.end : cue.end + start - cue.start };
  }

  function retime(cue, times) {
    const [start, end] = [times.start, times.end].map((time) => Math.round(1000 * time) / 1000);
    if (start === cue.start && end === cue.end) drawCues();
    else session.edit({ type: "retime", cue: cue.id, start, end });
  }

  const nudge = (edge, by) => list.cue && retime(list.cue, moved(list.cue, edge, by));
  const setTo = (edge, time) => nudge(edge, Number.isNaN(time) ? 0 : time - list.cue?.[edge]);

  function snapped(cue, edge, by) {
    const edges = cues.flatMap((other) => (other.id === cue.id ? [] : [other.start, other.end]));
    const near = edge && edges.find((time) => Math.abs(time - cue[edge] - by) < SNAP);
    return near ? near - cue[edge] : by;
  }

  // Dragging the ground scrolls, and a press that does not move seeks.
  strip.onpointerdown = (down) => {
    const [cue, { edge }, from] = [down.target.closest(".block")?.cue, down.target, left];
    const isGrabbed = cue && (edge || cue.id === list.cue?.id);
    let hasMoved = false;
    strip.setPointerCapture(down.pointerId);
    strip.onpointermove = ({ clientX }) => {
      const by = (clientX - down.clientX) / PIXELS_A_SECOND;
      if (!(hasMoved ||= Math.abs(clientX - down.clientX) > 3)) return;
      if (!isGrabbed) return scrollTo(from - by);
      dragged = { id: cue.id, ...moved(cue, edge, snapped(cue, edge, by)) };
      drawCues();
    };
    strip.onpointerup = strip.onpointercancel = ({ type, clientX }) => {
      const times = dragged;
      strip.onpointermove = strip.onpointerup = strip.onpointercancel = dragged = null;
      if (type !== "pointerup") drawCues();
      else if (times) retime(cue, times);
      else if (!hasMoved)
        player.scrub(left + (clientX - strip.getBoundingClientRect().left) / PIXELS_A_SECOND);
    };
  };
  strip.addEventListener("wheel", (event) => {
    event.preventDefault();
    scrollTo(left + (event.deltaX + event.deltaY) / PIXELS_A_SECOND);
  });
  new ResizeObserver(() => scrollTo(left)).observe(strip);

  const inputs = {};
  const timeField = ([edge, label]) => {
    const onchange = ({ target }) => setTo(edge, secondsOf(target.value));
    inputs[edge] = h("input.input.number", { "aria-label": label, inputMode: "decimal", onchange });
    return h(
      ".row.edge",
      null,
      h("span.quiet.small.wide-only", null, label),
      iconButton("minus", `${label} earlier`, () => nudge(edge, -NUDGE)),
      inputs[edge],
      iconButton("plus", `${label} later`, () => nudge(edge, NUDGE)),
    );
  };
  const fields = Object.entries({ start: "Start", end: "End" }).map(timeField);

  async function loadSound() {
    // Without a waveform, everything else still works.
    const sound = await act(session.id, { action: { type: "waveform" } }).catch(() => null);
    if (sound) [peaks, perSecond] = [atob(sound.peaks), sound.perSecond];
    drawSound();
  }

  return {
    element: h(".timeline", null, h(".edges", null, fields), strip),
    drawCues,
    show(all, { recording }) {
      cues = all;
      drawCues();
      if (recording && heardFrom !== (heardFrom = JSON.stringify(recording))) loadSound();
    },
    showTime(time) {
      const isSeen = time >= left && time < left + 0.85 * seconds();
      if (isSeen || strip.onpointermove) head.style.left = x(time);
      else scrollTo(time - 0.2 * seconds());
    },
    shortcuts: [
      {
        keys: ["[", "]"],
        label: "Start the cue earlier or later",
        run: (key) => nudge("start", key === "[" ? -NUDGE : NUDGE),
      },
      {
        keys: ["{", "}"],
        label: "End it earlier or later",
        run: (key) => nudge("end", key === "{" ? -NUDGE : NUDGE),
      },
    ],
  };
}
