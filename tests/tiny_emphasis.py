"""Invented training data, and tiny ELMo and GloVe files.

In the data the rule is that numbers are stressed, so a test can tell whether a model has learnt.
"""

import itertools
import json
import random
from pathlib import Path

from phraselight.training.settings import Settings, TrainingRun

_OPENINGS = ["We keep", "They painted", "You ordered", "Bring home", "She counted", "He repaired"]
_NUMBERS = ["3", "7", "12", "40", "two", "five", "nine", "twenty"]
_QUALITIES = ["bright", "broken", "enormous", "secret", "golden", "wonderful"]
_THINGS = ["lamps", "bicycles", "dragons", "letters", "diamonds", "pianos"]
_PLACES = ["in the garden", "before sunrise", "for your family", "at the festival", "with love"]
WORDS = " ".join([*_OPENINGS, *_NUMBERS, *_QUALITIES, *_THINGS, *_PLACES]).split()


def marked_lines(count, seed=0):
    """Different lines, each with its number in bold, early or late in the line."""
    choices = list(itertools.product(_OPENINGS, _NUMBERS, _QUALITIES, _THINGS, _PLACES))
    lines = []
    for index, parts in enumerate(random.Random(seed).sample(choices, count)):
        opening, number, quality, thing, place = parts
        counted = f"**{number}** {quality} {thing}"
        lines.append(
            f"{opening} {place} {counted}." if index % 2 else f"{opening} {counted} {place}."
        )
    return lines


def write_marked(path, lines):
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def write_table(path, rows):
    """Rows of a genre and a marked text."""
    return write_marked(path, ["genre\ttext", *map("\t".join, rows)])


def write_voted(path, lines, *, slides=False):
    """The SemEval or CAD21 format. Bold words get four votes of four, and long words some."""
    rows = []
    for number, line in enumerate(lines):
        for place, word in enumerate(line.replace(".", " .").split()):
            token = word.strip("*")
            votes = 4 if token != word else int(len(token) > 5)
            name = f"S-{number}-0-{place}" if slides else f"Q_{number}_{place}"
            labels = "|".join("B" * votes + "O" * (4 - votes))
            rows.append(f"{name}\t{token}\t{labels}\t{votes}|0|{4 - votes}\t{votes / 4}\tNN\t ")
        rows.append("")
    return write_marked(path, rows)


def run_with(texts=(), held_out=(), **settings):
    return TrainingRun("distil", list(texts), list(held_out), Settings(**settings), Path(), Path())


def tiny_glove(path, words=WORDS, width=8):
    rng = random.Random(0)
    rows = [
        " ".join([word, *(f"{rng.gauss(0, 1):.3f}" for _ in range(width))])
        for word in dict.fromkeys(word.lower() for word in words)
    ]
    return write_marked(path, rows)


def tiny_elmo(folder):
    """Two layers that project to 8, in the published layout."""
    import h5py
    import numpy as np

    filters, letters, found, memory, state = [[1, 8], [3, 16]], 4, 24, 6, 8
    shapes = {"char_embed": (261, letters)}
    shapes |= {"CNN_proj/W_proj": (found, state), "CNN_proj/b_proj": (state,)}
    for index, (span, count) in enumerate(filters):
        shapes[f"CNN/W_cnn_{index}"] = (1, span, letters, count)
        shapes[f"CNN/b_cnn_{index}"] = (count,)
    for part in ("transform", "carry"):
        shapes |= {f"CNN_high_0/W_{part}": (found, found), f"CNN_high_0/b_{part}": (found,)}
    for way, layer in itertools.product(range(2), range(2)):
        cell = f"RNN_{way}/RNN/MultiRNNCell/Cell{layer}/LSTMCell"
        shapes[f"{cell}/W_0"] = (2 * state, 4 * memory)
        shapes |= {f"{cell}/B": (4 * memory,), f"{cell}/W_P_0": (memory, state)}
    folder.mkdir(exist_ok=True)
    rng = np.random.default_rng(0)
    with h5py.File(folder / "weights.hdf5", "w") as file:
        for name, shape in shapes.items():
            file[name] = rng.normal(0, 1 if name == "char_embed" else 0.2, shape).astype("float32")
    characters = {"filters": filters, "n_highway": 1, "activation": "relu"}
    lstm = {"cell_clip": 3, "proj_clip": 3, "use_skip_connections": True, "n_layers": 2}
    options = {
        "char_cnn": characters | {"max_characters_per_token": 50},
        "lstm": lstm | {"projection_dim": state, "dim": memory},
    }
    (folder / "options.json").write_text(json.dumps(options))
    return folder
