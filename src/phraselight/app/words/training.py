"""A house style, trained on the lines that the user has corrected."""

from contextlib import suppress

from phraselight.app.editor import Source
from phraselight.app.store import new_name
from phraselight.errors import InputError, MissingExtraError, require_extra
from phraselight.files.atomic import scratch_folder


def can_train() -> bool:
    with suppress(MissingExtraError):
        require_extra("models", "Training")
        return True
    return False


def train(source: Source, lines: list[str]) -> str:
    """Learn from `lines` and the corrected ones of all other work. Returns the style's name."""
    from phraselight.training import train as training
    from phraselight.training.reading import FEWEST_TEXTS
    from phraselight.training.settings import Settings

    lines = lines + [line for other in source.others("pin") for line in other.corrected_lines()]
    if (count := len(set(lines))) < FEWEST_TEXTS:
        raise InputError(
            f"a house style needs {FEWEST_TEXTS} different lines, and there are {count} so "
            "far. Correct more, in this file or in others."
        )
    style = new_name()
    with scratch_folder() as folder:
        file = folder / "your lines.md"
        file.write_text("\n".join(lines), encoding="utf-8", errors="replace")
        training.train([file], source.store.styles / style, "finetune", Settings())
    return style
