// The recording with its captions. The server breaks and places them, as it will in the video.
import { act, report } from "../api.js";
import { iconButton } from "../shared/controls.js";
import { fill, h, percent } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { clock } from "../clock.js";
import { captionView } from "./overlay.js";

/** New captions are asked for this many seconds before those at hand run out. */
const MARGIN = 4;
const SETTLING_MS = 60;

/** `onTime` is given the time, and whether the list should follow it. */
export function player(session, onTime) {
  const video = h("video", { playsInline: true, preload: "auto", onclick: toggle });
  const [captions, remark] = [captionView(), h("p.small", { role: "status" })];
  const picture = h(".frame", null, video, remark, captions.element);
  const play = iconButton("play", "Play or pause", toggle);
  const position = h("input", { type: "range", max: 0, step: "any", "aria-label": "Position" });
  const time = h("span.number.quiet.small", null, "0:00");
  const transport = h(".transport.row", null, play, position, time);
  let [layout, asked, wanted, timer, isAsking] = [null, null, {}, 0, false];
  let [now, recording, isCopy] = [0, null, false];

  function toggle() {
    if (!video.paused) video.pause();
    else if (recording) video.play().catch(() => {});
  }

  function seek(seconds, follows = false) {
    now = Math.max(0, seconds);
    if (recording) video.currentTime = now;
    draw(follows);
  }

  async function askCaptions() {
    if (isAsking || session.closed.aborted) return;
    [isAsking, asked] = [true, wanted];
    const action = { type: "screens", time: now, look: wanted.look };
    const failed = { from: -Infinity, to: Infinity, screens: [] };
    layout = (await act(session.id, { action }).catch(report)) ?? failed;
    isAsking = false;
    if (asked !== wanted) askCaptions();
    draw();
  }

  function draw(follows) {
    position.value = now;
    position.style.setProperty("--share", now / position.max || 0);
    position.setAttribute("aria-valuetext", (time.textContent = clock(now)));
    onTime(now, follows);
    if (layout && (now < layout.from + MARGIN || now > layout.to - MARGIN)) askCaptions();
    captions.show(layout, now);
  }

  function tick() {
    now = video.currentTime;
    draw(!video.paused);
    if (!video.paused && video.isConnected) requestAnimationFrame(tick);
  }

  const load = (file) => (video.src = `api/works/${session.id}/files/${file}`);

  /** For a recording whose picture or sound this browser cannot play. */
  async function useCopy() {
    if (isCopy) return fill(remark, "This browser cannot play it. Downloads will still be right.");
    isCopy = true;
    const show = ({ done, total }) =>
      fill(remark, `Making a copy to play here… ${total ? percent(done / total) : ""}`);
    try {
      load((await act(session.id, { action: { type: "preview" } }, show)).file);
      fill(remark);
    } catch (error) {
      fill(remark, `This browser cannot play it, and ${error.message}`);
    }
  }

  video.onerror = useCopy;
  video.onloadedmetadata = () => {
    if (recording.hasPicture && !video.videoWidth) return useCopy();
    position.max = Number.isFinite(video.duration) ? video.duration : (recording.duration ?? 0);
    seek(now);
  };
  video.onplay = video.onpause = () => {
    fill(play, icon(video.paused ? "play" : "pause"));
    if (!video.paused) tick();
  };
  position.oninput = () => seek(Number(position.value), true);

  /** Ask for the captions again, once changes have settled. */
  function refresh(change) {
    wanted = { ...wanted, ...change };
    clearTimeout(timer);
    timer = setTimeout(askCaptions, SETTLING_MS);
  }

  return {
    element: h(".player", null, picture, transport),
    get time() {
      return now;
    },
    get isPlaying() {
      return !video.paused;
    },
    pause: () => video.pause(),
    seek,
    scrub: (seconds) => seek(seconds, true),
    /** Show a look that is not kept yet, as while a slider is dragged. */
    tryLook: (look) => refresh({ look }),
    show({ revision, content, state }) {
      picture.style.setProperty("--shape", state.frame[0] / state.frame[1]);
      transport.hidden = !content.recording;
      if (revision !== wanted.revision) refresh({ revision, look: {} });
      if (JSON.stringify(recording) === JSON.stringify(content.recording)) return;
      [recording, isCopy] = [content.recording, false];
      if (recording.needsCopy) useCopy();
      else load(recording.file);
    },
    shortcuts: [{ keys: ["P"], label: "Play or pause", run: toggle }],
  };
}
