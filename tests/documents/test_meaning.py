"""Whatever the scores, the format and the options, a mark never splits what belongs together."""

import random
import re
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, strategies as st

from phraselight import Emphasizer, emphasize_file
from tests.documents.conftest import ANY_MODEL

# A unit is in [brackets]. Of a negation's, the first word may stand alone, as its ^ shows.
SENTENCES = {
    "en": [
        "Tickets are [^not refundable].",
        "Parking is [^no longer free], sadly.",
        "We bake it [^without sugar], every day.",
        "She [^doesn't travel], she writes.",
        "The walk takes [twenty five minutes] from here.",
        "Prices fell by [-30 %] in spring.",
        "They raised [€ 5 million] last week.",
        "The tank holds [40 litres] of water.",
        "Yesterday we met [Grace Okafor] at the station.",
        "The shop in [San Luis Obispo] opens soon.",
    ],
    "de": [
        "Die Karten sind [^nicht erstattbar].",
        "Es kostet [20 Euro] für alle.",
        "Gestern sprach [Sabine Okafor] darüber.",
    ],
    "fr": ["Un pain [^sans gluten], enfin.", "Comptez [1 200 €] pour le voyage."],
    "es": ["El billete [^no caduca].", "Vivimos en [Buenos Aires] desde hace [tres años]."],
    "ru": ["Билеты [^не возвращаются].", "Это стоит [500 рублей] для всех."],
    "zh": ["门票[^不能退款]。", "今天只要[99元]。"],
    "ja": ["本日は[500円]です。"],
}
FORMATS = {
    "txt": lambda lines: "\n".join(lines),
    "md": lambda lines: "\n\n".join(lines),
    # A cue ends after every second word, and so inside many units.
    "srt": lambda lines: "".join(
        f"{n + 1}\n00:{n // 60:02}:{n % 60:02},000 --> 00:{n // 60:02}:{n % 60:02},900\n{cue}\n\n"
        for n, cue in enumerate(re.findall(r"\S+(?: \S+)?", "\n".join(lines)))
    ),
}
OPTIONS = [{}, {"top": 1}, {"top": 2}, {"share": 0.3}, {"density": 0.1}, {"density": 0.4}]


class RandomScores:
    def __init__(self, seed):
        self._rng = random.Random(seed)

    def score(self, texts):
        return [np.array([self._rng.random() for _ in tokens]) for tokens in texts]


def stressed(output):
    """For each letter and sign of the text, whether it is bold."""
    output = re.sub(r"(?m)^\d+\n.* --> .*$", "", output)
    parts = re.split(r"\*\*|</?(?:b|strong)>", output)
    return [index % 2 == 1 for index, part in enumerate(parts) for c in part if not c.isspace()]


@pytest.mark.filterwarnings("ignore:the model knows English")
@pytest.mark.parametrize("suffix", FORMATS)
@given(st.sampled_from(list(SENTENCES)), st.sampled_from(OPTIONS), st.integers(0, 10**6))
def test_no_negation_unit_or_name_is_split_off(tmp_path, suffix, language, options, seed):
    lines = random.Random(seed).choices(SENTENCES[language], k=6)
    source, output = tmp_path / f"in.{suffix}", tmp_path / f"out.{suffix}"
    source.write_text(FORMATS[suffix]([re.sub(r"[][^]", "", line) for line in lines]), "utf-8")
    output.unlink(missing_ok=True)
    with mock.patch("phraselight.emphasis.emphasizer.load_scorer", return_value=RandomScores(seed)):
        model = Emphasizer(ANY_MODEL)
    emphasize_file(source, output, model=model, language=language, **options)

    bold = stressed(output.read_text("utf-8"))
    assert any(bold)
    for before, negation, unit in re.findall(r"([^[]*)\[(\^?)([^]]*)\]", "".join(lines)):
        skipped, size = len("".join(before.split())), len("".join(unit.split()))
        own, bold = bold[skipped : skipped + size], bold[skipped + size :]
        assert own == sorted(own, reverse=True) if negation else len(set(own)) == 1, unit
