"""The kinds of work. Each has an editor here, and its screen in `static/KIND/screen.js`."""

import mimetypes
from pathlib import Path

from phraselight.app.captions.editor import CaptionsEditor
from phraselight.app.coding.editor import CodingEditor
from phraselight.app.editor import Editor
from phraselight.app.groups.editor import GroupsEditor
from phraselight.app.words.editor import WordsEditor
from phraselight.documents.options import Options
from phraselight.documents.routes import format_of
from phraselight.errors import InputError

EDITORS: dict[str, type[Editor]] = {
    "words": WordsEditor,
    "captions": CaptionsEditor,
    "groups": GroupsEditor,
    "coding": CodingEditor,
}

_OTHER_TEXT = ("text/", "application/json", "application/xml")


def kinds_for(name: str) -> list[str]:
    """The kinds of work that can read a file of this name. Raises if there is none."""
    ending = Path(name).suffix.lower()
    if kinds := [kind for kind, editor in EDITORS.items() if ending in editor.ENDINGS]:
        return kinds
    # For a PDF and the like, this raises with the type to save it as.
    format_of(Path(name), Options())
    media_type, compression = mimetypes.guess_type(f"file{ending}")
    if not compression and (media_type or "text/").startswith(_OTHER_TEXT):
        return kinds_for("file.txt")
    is_picture = (media_type or "").startswith("image/")
    raise InputError(
        f"“{name}” is {'a picture' if is_picture else f'a {ending} file'}, which the app does not "
        "open. It takes text, Word and PowerPoint files, sheets, captions, video and sound."
    )


def usual_kind(name: str) -> str | None:
    """None if the user has to choose, as for a list or a sheet."""
    kinds = kinds_for(name)
    # Words keeps an ASS file's own styles and signs, which are why people use that format.
    if "captions" in kinds:
        return "words" if name.lower().endswith((".ass", ".ssa")) else "captions"
    return kinds[0] if len(kinds) == 1 else None
