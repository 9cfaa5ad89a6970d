"""The files and folders that `train` is given, as texts to learn from and texts to hold out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from phraselight.errors import InputError
from phraselight.files.decoding import name_of, read_text
from phraselight.text.language import detect_language, language_code
from phraselight.training.labelled import (
    LabelledText,
    has_vote_columns,
    read_labelled,
    split_fold,
    text_key,
)
from phraselight.training.marked import has_genres, read_genres, read_marked

FEWEST_TEXTS = 50
_TABLES = (".tsv", ".csv")


def read_data(
    paths: Sequence[Path], language: str | None = None
) -> tuple[list[LabelledText], list[LabelledText]]:
    """Without `language`, that of each file is detected."""
    everything = []
    for path in paths:
        everything += _read_folder(path, language) if path.is_dir() else _read_file(path, language)
    distinct = len({text_key(text.tokens) for text in everything if text.genre != "filler"})
    parts = split_fold(everything)
    if not all(map(_has_stress, parts)):
        # Too few topics for some to fall on each side.
        parts = split_fold([replace(text, topic="") for text in everything])
    if distinct < FEWEST_TEXTS or not _has_stress(parts[1]):
        raise InputError(
            f"too little data: found {distinct} different texts with stressed words, and training "
            f"needs at least {max(FEWEST_TEXTS, distinct + 20 * (distinct >= FEWEST_TEXTS))} "
            "(200 work well). Write a text a line, with **bold** on the words to stress."
        )
    return parts


def tables_in(folder: Path) -> list[Path]:
    tables = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in _TABLES)
    if not tables:
        raise InputError(f"{folder} holds no .tsv or .csv file. Name the files to read.")
    return tables


def _has_stress(texts: Sequence[LabelledText]) -> bool:
    return any(text.genre != "filler" for text in texts)


def _read_folder(folder: Path, language: str | None) -> list[LabelledText]:
    """Each file is a topic, unless it is named for its language."""
    return [
        text if path.stem == text.language else replace(text, topic=path.stem)
        for path in tables_in(folder)
        for text in _read_file(path, language)
    ]


def _read_file(path: Path, language: str | None) -> list[LabelledText]:
    content = read_text(path).text
    if has_vote_columns(content):
        texts = read_labelled(path, content)
    elif path.suffix.lower() in _TABLES and has_genres(content):
        texts = read_genres(path)
    else:
        texts = read_marked(content)
    if not texts:
        raise InputError(
            f"{name_of(path)} has nothing to learn from. Write a text a line with **bold** on "
            "the words to stress, or tokens and their votes separated by tabs."
        )
    code = (
        language_code(language) if language else detect_language(" ".join(t.tokens) for t in texts)
    )
    return [replace(text, language=code) for text in texts]
