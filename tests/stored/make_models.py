"""Made the models in emphasis/, and the answers that they gave.

They stand for the models that users have saved, so a later release must still open them. Do not
remake them to make a test pass. `transformer` has a graph that takes one text at a time, and
`pruned` one that takes batches. Those, `bilstm` and `crf` have format 1. `format-2` is `pruned` as
that format saves it, with words' lengths, and `format-3` is the same but multilingual.
`format-4` has links, and has learnt to stress a quality with its thing. For a new format, add more:

    python -m tests.stored.make_models FOLDER
"""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

from phraselight import Emphasizer
from phraselight.training.settings import Settings
from phraselight.training.train import train
from tests.tiny_emphasis import marked_lines, tiny_glove, write_marked, write_voted
from tests.tiny_text_models import tiny_bert

TEXTS = ["They ordered nine secret pianos at sunrise.", "DON’T PAY $12 FOR 40 LAMPS!"]


def rename(manifest, old, new):
    """A manifest records where its sources were, which must not be a place on this machine."""
    manifest.write_text(manifest.read_text().replace(json.dumps(str(old)), json.dumps(new)))


def main(folder):
    folder.mkdir(parents=True)
    os.chdir(folder)
    lines = marked_lines(120)
    glove = tiny_glove(folder / "glove.txt")
    with tempfile.TemporaryDirectory() as scratch:
        data = [write_voted(Path(scratch, "votes.txt"), lines)]
        base = str(tiny_bert(Path(scratch, "bert"), lines))
        quick = {"epochs": 15, "learning_rate": 0.01}
        train(data, folder / "transformer", "finetune", Settings(base=base, **quick))
        settings = Settings(base=base, prune=0.5, language="de", **quick)
        train(data, folder / "pruned", "finetune", settings)
        terms = [re.sub(r"\*\*(\w+)\*\* (\w+ \w+)", r"\1 **\2**", line) for line in lines]
        marked = [write_marked(Path(scratch, "terms.md"), terms)]
        train(marked, folder / "format-4", "finetune", Settings(base=base, prune=0.5, **quick))
        settings = Settings(glove=glove, layer_size=24, **quick)
        train(data, folder / "bilstm", "dl-glove-attention", settings)
        train(data, folder / "crf", "crf", Settings())
    for kind in ("transformer", "pruned", "format-4"):
        rename(folder / kind / "model.json", base, "tiny-bert")
    rename(folder / "bilstm" / "model.json", glove, "glove.txt")
    answers = {
        kind: {
            text: [round(word.score, 5) for word in Emphasizer(kind).emphasize(text).words]
            for text in TEXTS
        }
        for kind in ("transformer", "pruned", "format-4", "bilstm", "crf")
    }
    (folder / "answers.json").write_text(json.dumps(answers, indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
