// The kinds of work that the server has. The folder of each holds screen.css, and screen.js, whose
// default export has:
//   title, about, icon, specimen()   its card on the first page
//   prompt, verb, endingOf(text)     for pasted text: the invitation, the button, the file's ending
//   example                          the name and the text of a file to try
//   companionOf(file, files)         optional: another dropped file that is an option of this one
//   screen(session)                  gives { elements, shortcuts, shown() }
import { call } from "./api.js";
import { h } from "./shared/dom.js";

async function load(name) {
  const styled = new Promise((onload) =>
    document.head.append(h("link", { rel: "stylesheet", href: `${name}/screen.css`, onload })),
  );
  const [module] = await Promise.all([import(`./${name}/screen.js`), styled]);
  return [name, module.default];
}

/** Filled before the first screen is shown. The kinds' own modules may import this one. */
export const KINDS = {};
/** The server's file endings for `subtitles` and for a `recording`, filled at the same time. */
export const ENDINGS = {};

export async function loadKinds() {
  const { names, endings } = await call("GET", "kinds");
  Object.assign(ENDINGS, endings);
  Object.assign(KINDS, Object.fromEntries(await Promise.all(names.map(load))));
}
