"""Makes `groupsN/` for the newest format, N. Release 0.1 made `groups/`, in format 1.

Once a format is released, its files stand for that release, so never make them again.

Run from the repository's root: python -m tests.stored.make_groups
"""

import json
from pathlib import Path

from phraselight import group
from phraselight.phrases.groups.saving import FORMAT

PHRASES = (
    "rye bread|Sourdough loaf|banana bread||dog lead|puppy food|dog bed|cheap flights|"
    "flights to Rome|plane tickets|n/a|RYE BREAD"
).split("|")
NEW = ["wholemeal bread", "dog toys", "flight to Oslo", "dog beds", "no idea"]

if __name__ == "__main__":
    found = group(PHRASES, k=3, other=True, levels=2, weights=range(12), ignore="cheap")
    made = {
        "found": found,
        "edited": found.rename(0, "Baking").move("dog bed", "Furniture"),
        "coded": group(PHRASES, into={"food": ["bread"], "pets": "dogs", "travel": None}),
        "corrected": found.merge(1, 2).split(0).regroup().move("dog bed", 0).keep("rye bread"),
        "segments": found.assign(PHRASES, segment=[1, 2] * 6, weights=range(12)),
        "duplicates": group(PHRASES, by="spelling", threshold=0.3),
    }
    folder, answers = Path(__file__).parent / f"groups{FORMAT}", {}
    for name, groups in made.items():
        groups.save(folder / name)
        new = groups.assign(NEW, other=True).labels
        answers[name] = {"labels": groups.labels, "summary": groups.summary(), "new": new}
    (folder / "answers.json").write_text(json.dumps(answers) + "\n")
