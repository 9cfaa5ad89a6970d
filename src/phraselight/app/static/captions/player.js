// The recording with its captions. The server breaks and places them, as it will in the video.
import { act, report } from "../api.js";
import { captionView } from "./overlay.js";
import { iconButton } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { clock } from "../words/text.js";

const MARGIN = 4;
const SETTLING = 120;

export function player(session, text) {
  const video = h("video", {
    src: `api/works/${session.id}/recording`,
    playsInline: true,
    preload: "auto",
    onclick: toggle,
  });
  const [captions, remark] = [captionView(), h("p.small")];
  const picture = h(".frame", { "--shape": 16 / 9 }, video, remark, captions.element);
  const play = iconButton("play", "Play or pause", toggle);
  const position = h("input", {
    type: "range",
    min: 0,
    max: 0,
    step: "any",
    value: 0,
    "aria-label": "Position",
  });
  const time = h("span.number.quiet.small", null, "0:00");
  let [layout, frame, revision, timer, isAsking, now] = [null, undefined, null, 0, false, 0];

  function toggle() {
    if (video.paused) video.play().catch(() => {});
    else video.pause();
  }

  function seek(seconds) {
    // A little after its start, so that no rounding leaves the word before on the screen.
    video.currentTime = now = seconds + 0.01;
    draw();
  }

  async function ask() {
    if (isAsking || !frame) return;
    isAsking = true;
    const asked = revision;
    layout = (await act(session.id, { action: { type: "screens", time: now, frame } }).catch(
      report,
    )) ?? { from: -Infinity, to: Infinity, screens: [] };
    isAsking = false;
    if (asked !== revision) ask();
    draw();
  }

  function draw() {
    position.value = now;
    position.style.setProperty("--share", now / position.max || 0);
    position.setAttribute("aria-valuetext", (time.textContent = clock(now)));
    text.showTime(now, { follows: !video.paused });
    if (layout && (now < layout.from + MARGIN || now > layout.to - MARGIN)) ask();
    captions.show(layout, now);
  }

  function tick() {
    now = video.currentTime;
    draw();
    if (!video.paused && video.isConnected) requestAnimationFrame(tick);
  }

  video.onloadedmetadata = video.onerror = () => {
    frame = video.videoWidth >= 16 ? [video.videoWidth, video.videoHeight] : [1920, 1080];
    picture.style.setProperty("--shape", frame[0] / frame[1]);
    position.max = Number.isFinite(video.duration) ? video.duration : 0;
    if (video.error)
      remark.textContent = "This browser cannot play the recording. Downloads will still be right.";
    ask();
  };
  video.onplay = video.onpause = () => {
    fill(play, icon(video.paused ? "play" : "pause"));
    tick();
  };
  position.oninput = () => seek(Number(position.value));

  return {
    element: h(".player", null, picture, h(".transport.row", null, play, position, time)),
    seek,
    frame: () => (video.videoWidth ? frame : undefined),
    /** While it is paused, it shows the word that the user is at. */
    follow: (seconds) => video.paused && seek(seconds),
    show(view) {
      if (revision === (revision = view.revision)) return;
      clearTimeout(timer);
      timer = setTimeout(ask, SETTLING);
    },
    shortcuts: [{ keys: ["P"], label: "Play or pause", run: toggle }],
  };
}
