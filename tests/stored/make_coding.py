"""Writes a saved coding in today's format: python -m tests.stored.make_coding FOLDER

Run it once for each new format. A stored folder is never made again.
"""

import sys

import phraselight

TEXTS = ["Cold soup", "Rude nurse, and nowhere to park", "", "n/a", "The lift was broken", "Stale"]


def main(folder):
    earlier = phraselight.code(
        ["Tasty meals", "A kind doctor", "A full car park"],
        codebook={"Food": "Meals and drinks", "Staff": ["the nurses"], "Parking": None},
        coded=["Food", "Staff", None],
    )
    coding = earlier.assign(TEXTS, weights=[1, 2, 3, 4, 5, 6.5], segment=["May", "June"] * 3)
    coding = coding.correct(1, "Staff; Parking", drawn=True).add("Lifts").learn()
    coding.correct(4, "Lifts").correct(5, []).rename("Food", "Meals").save(folder)


if __name__ == "__main__":
    main(sys.argv[1])
