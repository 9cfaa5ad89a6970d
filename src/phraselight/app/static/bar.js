// The bar across the top of a piece of work: the way back, undo and redo, and the downloads.
import { iconButton } from "./shared/controls.js";
import { menu } from "./shared/dialogs.js";
import { topBar } from "./shared/top.js";

export const homeButton = () => iconButton("back", "Back to the start", () => (location.hash = ""));

/** `special` maps the `what` of a download to a function that takes the action in its place. */
export function workBar(session, special = {}) {
  const entry = ({ what, format, ...shown }) => ({
    ...shown,
    tag: format,
    run: () => (special[what] ?? session.download)({ type: "export", what, format }),
  });
  return topBar({
    title: session.view.name,
    before: homeButton(),
    undo: session.undo,
    redo: session.redo,
    download: () => menu("Download", session.view.downloads.map(entry)),
  });
}
