// A screen of captions in CSS, as near as it comes to what the video will have.
import { fill, h } from "../shared/dom.js";

const font = (face) =>
  `${face.italic ? "italic " : ""}${face.family === "Anton" ? 400 : face.weight} 1em "${face.family}", Inter, sans-serif`;

export function captionView() {
  const element = h("div", { "aria-hidden": true });
  let [shownScreen, shownWord] = [null, null];

  function word(own, spoken, look) {
    const isSaid = spoken && own.start <= spoken.start;
    const isLit = (look.effect === "color" && own === spoken) || (look.effect === "fill" && isSaid);
    const made = h(look.effect === "pill" && own === spoken ? "span.pill" : "span", null, own.text);
    made.style.font = font(own.stressed ? look.stressed : look.plain);
    Object.assign(made.style, {
      fontSize: `${own.stressed ? look.larger : 1}em`,
      lineHeight: look.leading,
      color: own.stressed ? look.color : isLit ? look.spoken_color : "",
      visibility: look.effect === "reveal" && !isSaid ? "hidden" : "",
    });
    return made;
  }

  function caption({ look, frame }, screen, spoken) {
    const lines = screen.lines.map((line) =>
      h(
        "div",
        { dir: "auto" },
        line.flatMap((own, index) => [index && own.space && " ", word(own, spoken, look)]),
      ),
    );
    const made = h(
      `.caption.${look.backing}`,
      { "--ground": look.outline_color, "--spoken": look.spoken_color, "--edge": `${look.edge}em` },
      lines,
    );
    made.style.font = font(look.plain);
    Object.assign(made.style, {
      top: `${(100 * screen.top) / frame[1]}%`,
      fontSize: `${(100 * screen.size) / frame[0]}cqw`,
      lineHeight: look.leading,
      color: look.text_color,
    });
    return made;
  }

  return {
    element,
    show(layout, time) {
      const screen = layout?.screens.find(({ start, end }) => start <= time && time < end);
      const follows =
        screen &&
        (screen.lines.flat().every(({ timed }) => timed) || layout.look.effect !== "color");
      const spoken = follows && screen.lines.flat().findLast(({ start }) => start <= time);
      if (screen === shownScreen && spoken === shownWord) return;
      [shownScreen, shownWord] = [screen, spoken];
      fill(element, screen && caption(layout, screen, spoken));
    },
  };
}
