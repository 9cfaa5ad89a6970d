// A line as a card, drawn by the server each time that a choice changes.
import { CANCELLED, sentence as capitalized } from "../api.js";
import { chooseFile } from "../files.js";
import { button, choices, field, titled } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { fill, h } from "../shared/dom.js";

const FORMATS = ["png", "jpg", "webp", "svg", "pdf"];
// Asked for these, an iPhone converts its HEIC photos.
const PHOTOS = "image/jpeg,image/png,image/webp,image/avif,image/tiff";
const remembered = new WeakMap();

/** `sentence` and `passage` are the indices of a first word and a last. */
export function showCard(session, { sentence, passage }) {
  const { themes, sizes } = session.view.content;
  const card = remembered.get(session) ?? {
    theme: themes[0],
    size: sizes[0],
    by: "",
    subline: "",
    photo: null,
    format: "png",
  };
  remembered.set(session, card);
  const [easel, problem] = [h(".easel"), h("p.problem", { role: "alert", hidden: true })];
  let [words, isDrawing, isStale] = [sentence, false, false];

  function showProblem(error) {
    problem.hidden = !error || error === CANCELLED;
    problem.textContent = problem.hidden ? "" : capitalized(error.message);
  }

  async function drawn(choices) {
    const { url } = await session.ask({ type: "card", words, ...choices, format: "jpg" });
    const picture = h("img", { src: url, alt: "The card" });
    await picture.decode();
    return picture;
  }

  async function draw() {
    isStale = isDrawing;
    if (isStale) return;
    isDrawing = true;
    easel.ariaBusy = true;
    // A card that cannot be drawn is not shown as an earlier one.
    const picture = await drawn(card).catch(showProblem);
    if (picture) showProblem(null);
    fill(easel, picture);
    isDrawing = false;
    easel.ariaBusy = false;
    if (isStale) draw();
  }

  function set(change) {
    Object.assign(card, change);
    theme.show(card.theme);
    noPhoto.hidden = !card.photo;
    draw();
  }

  /** A photo that cannot be drawn is reported, and leaves the card as it was. */
  async function usePhoto(file) {
    const change = { photo: file && (await session.attach(file)), theme: "photo" };
    if (change.photo) drawn({ ...card, ...change }).then(() => set(change), showProblem);
  }

  const theme = choices("Theme", themes.map(titled), card.theme, (name) => set({ theme: name }));
  const photo = button("Choose a photo", async () => usePhoto(await chooseFile(PHOTOS)), {
    symbol: "upload",
  });
  const noPhoto = button("Remove", () => (photo.focus(), set({ photo: null })), { look: "plain" });
  const line = (name, placeholder) =>
    h("input.input", {
      value: card[name],
      dir: "auto",
      placeholder,
      oninput: ({ target }) => set({ [name]: target.value }),
    });
  const controls = h(
    ".stack",
    null,
    problem,
    `${sentence}` !== `${passage}` &&
      choices(
        "Text",
        [
          [sentence, "Sentence"],
          [passage, "Paragraph"],
        ],
        sentence,
        (range) => ((words = range), draw()),
      ),
    theme,
    choices("Size", sizes.map(titled), card.size, (size) => set({ size })),
    h(".row", null, photo, noPhoto),
    h(
      ".row",
      null,
      field("Subline", line("subline", "A date or a price")),
      field("By", line("by", "A name")),
    ),
    choices(
      "Format",
      FORMATS.map((format) => [format, format.toUpperCase()]),
      card.format,
      (format) => (card.format = format),
    ),
    button("Download the card", () => session.download({ type: "card", words, ...card }), {
      look: "primary",
      symbol: "download",
    }),
  );
  set({});
  return dialog("Card", () => h(".card-maker", { ondropfile: usePhoto }, easel, controls), ".card");
}
