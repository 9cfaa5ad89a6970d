"""Made-up answers whose true codes are known."""

import random

POINTS = {
    "Staff": ["the nurses were lovely", "a rude receptionist", "the doctor was kind"],
    "Waiting": ["I waited four hours", "the queue was very long", "seen two hours late"],
    "Parking": ["parking was awful", "the car park was full", "nowhere to park"],
    "Food": ["the soup was cold", "tasty meals", "lunch was stale"],
}
NAMES = list(POINTS)


def answers(count, seed=0, names=NAMES):
    """Texts of one to three points each, and their codes."""
    rng = random.Random(seed)
    codes = [rng.sample(names, rng.choice([1, 1, 2, 3][: len(names) + 1])) for _ in range(count)]
    texts = [
        rng.choice([", ", " and ", ". "]).join(rng.choice(POINTS[name]) for name in row)
        for row in codes
    ]
    return texts, codes


def first(count, codes):
    return [*codes[:count], *[None] * (len(codes) - count)]
