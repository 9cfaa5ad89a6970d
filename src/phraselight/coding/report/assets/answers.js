// The answers behind one bar.
import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { counted, fill, h, own } from "../shared/dom.js";

const PAGE = 100;

/**
 * `load(count)` gives the first `count` answers, and the `total`.
 * With `canChoose`, the promise gives the answer that was clicked.
 */
export function showAnswers(facts, code, part, load, { canChoose = false } = {}) {
  const title = facts.codes[code].name + (part ? ` · ${facts.parts[part].name}` : "");
  const build = (close) => {
    const [about, list, foot] = [
      h("p.quiet.small"),
      h("ul.coded-answers", { tabIndex: 0 }),
      h("footer"),
    ];
    const item = (answer) => {
      const tags = answer.labels.map((label) =>
        h("span.share-tag", null, own(facts.codes[label].name)),
      );
      const content = [
        h("span", { dir: "auto" }, answer.text),
        h("span.row.wrap", null, tags, answer.isOwn && h("span.quiet.small", null, "by hand")),
      ];
      const choose = { type: "button", onclick: () => close(answer) };
      return h("li", null, h(canChoose ? "button" : "div", canChoose ? choose : null, content));
    };
    async function grow(count) {
      const { answers = [], total = 0 } = (await load(count)) ?? {};
      const estimate = facts.sample || facts.earlier ? " The share also allows for mistakes." : "";
      const hint = canChoose ? " Choose one to correct it." : "";
      about.textContent = `Given to ${counted(total, "answer")}, the surest first.${estimate}${hint}`;
      fill(list, answers.map(item));
      fill(foot, count < total && button("Show more", () => grow(4 * count)));
    }
    grow(PAGE);
    return [about, list, foot];
  };
  return dialog(title, build);
}
