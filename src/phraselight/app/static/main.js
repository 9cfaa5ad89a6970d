// Which screen is shown: the start, or the work that the address names after its "#".
import { act, report } from "./api.js";
import { acceptDrops } from "./files.js";
import { chooseScreen, homeScreen } from "./home.js";
import { KINDS, loadKinds } from "./kinds.js";
import { Session } from "./session.js";
import { setupScreen } from "./setup.js";
import { fill, save } from "./shared/dom.js";
import { setShortcuts } from "./shared/keys.js";
import { clearNotice } from "./shared/notices.js";

const loaded = loadKinds();
let [latest, session] = [0, null];

/** A screen has `elements`, and may have `shortcuts` and something to do once it is `shown`. */
function show({ elements, shortcuts = [], shown }, name) {
  for (const box of document.querySelectorAll("dialog")) box.close();
  fill(document.getElementById("screen"), elements);
  document.title = name ? `${name} · Phraselight` : "Phraselight";
  setShortcuts(shortcuts);
  shown?.();
}

async function route(kind) {
  const [id, turn] = [encodeURIComponent(location.hash.slice(1)), ++latest];
  session?.close();
  await loaded;
  if (!id) {
    const home = await homeScreen();
    return turn === latest && show(home);
  }
  try {
    const view = await act(id, { action: { type: "open", kind } }, "Making the draft");
    if (turn !== latest) return;
    if (view.screen === "choose") return show(chooseScreen(view, route), view.name);
    if (view.screen === "setup") return show(setupScreen(id, view, route), view.name);
    if (!view.screen) {
      if (view.earlier?.url) save(view.earlier.url, view.earlier.name);
      return route();
    }
    session = new Session(id, view);
    show(KINDS[view.screen].screen(session), view.name);
  } catch (error) {
    if (turn !== latest) return;
    history.replaceState(null, "", location.pathname);
    await route();
    report(error);
  }
}

addEventListener("hashchange", () => (clearNotice(), route()));
addEventListener(
  "beforeunload",
  (event) => "saving" in document.body.dataset && event.preventDefault(),
);
acceptDrops();
route();
