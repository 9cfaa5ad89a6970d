// The kinds of work that the server has. The folder of each holds screen.css, and screen.js, whose
// default export has:
//   title, about, icon, specimen()   its card on the first page
//   prompt                           what the card asks for
//   verb, endingOf(text)             where text can be pasted: the button, and the file's ending
//   example                          optional: the name and the text of a file to try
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

export const KINDS = Object.fromEntries(await Promise.all((await call("GET", "kinds")).map(load)));
