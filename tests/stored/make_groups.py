"""Made `groups/`, once. Those files stand for a released version, so never make them again.

Run from the repository's root: python -m tests.stored.make_groups
"""

import json
import os
from dataclasses import replace
from pathlib import Path

from phraselight.phrases.describing import Describer
from phraselight.phrases.grouping import Target, group_items
from phraselight.phrases.items import collect
from phraselight.phrases.views import VIEWS
from phraselight.runtime.workers import Workers
from tests.tiny_text_models import tiny_bert

PHRASES = ["sea", "the sea", "", "bright lamps", "lamps", "quiet garden", "your garden", "sea"]
NEW = ["a quiet sea", "12 lamps", "garden"]

if __name__ == "__main__":
    folder = Path(__file__).parent / "groups"
    tiny_bert(folder / "encoder")
    os.chdir(folder)
    os.environ["PHRASELIGHT_CACHE"] = "cache"
    # A relative name, so that the folder works from any checkout.
    views = [VIEWS["kind"], VIEWS["topic"]]
    describer = Describer(
        tuple(replace(view, parts=(replace(view.parts[0], model="encoder"),)) for view in views)
    )
    answers = {}
    for name, (k, into) in {"found": (3, None), "named": (None, "sea,lamps")}.items():
        target = Target.of(k, None, into, describer)
        groups = group_items(collect(PHRASES), describer, target, Workers())
        groups.save(name)
        new = groups.assign(NEW)
        answers[name] = {"names": groups.names, "labels": groups.labels, "new": new.labels}
        answers[name]["new_fits"] = new.fits
    Path("answers.json").write_text(json.dumps(answers) + "\n")
