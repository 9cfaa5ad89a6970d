"""The checks around Whisper, with a stand-in that has its faults. A sound's level is its line."""

from types import SimpleNamespace

import numpy as np
import pytest

from phraselight.speech.listening import Segment, _without_false_stops
from phraselight.speech.models.whisper import Decoded
from phraselight.speech.options import SpeechOptions
from phraselight.speech.recognizing import Recognizer
from phraselight.speech.sound import RATE
from phraselight.speech.voice import Utterance


class FaultyWhisper:
    """It translates what is not in the window's language, and starts words inside pauses."""

    languages = ("en", "de", "es")

    def __init__(self, spoken, most=99, drops=None):
        self.spoken, self.most, self.drops = spoken, most, drops

    def encode(self, samples, seconds=30):
        assert len(samples) <= seconds * RATE
        return samples

    def language_odds(self, samples):
        return {self.spoken[int(samples[samples > 0][0]) - 1]: 0.9}

    def decode(self, encodings, language, **_):
        found = []
        for samples in encodings:
            lines = [int(level) - 1 for level in np.unique(samples) if level]
            lines = [line for line in lines if line != self.drops or len(lines) == 1]
            found.append(Decoded(lines[: self.most], language, -0.1, False, len(lines) > self.most))
        return found

    def words(self, decoded):
        return [f" {decoded.language}{line}{part}" for line in decoded.tokens for part in "abc"]

    def word_times(self, samples, decoded, _seconds):
        lasts = [np.flatnonzero(samples == line + 1)[-1] / RATE for line in decoded.tokens]
        ends = [last - back for last in lasts for back in (1.4, 0.7, 0)]
        return list(zip([0, *ends], ends, strict=False))


def recognized(whisper, language=None):
    """A line of two seconds starts every five."""
    count = len(whisper.spoken)
    speech = [Utterance(5 * n + 1, 5 * n + 3, 5 * n, 5 * n + 5) for n in range(count)]
    samples = np.repeat([n * on for n in range(1, count + 1) for on in (0, 1, 1, 0, 0)], RATE)
    options = SpeechOptions(language=language)
    models = SimpleNamespace(whisper=whisper, aligner=lambda _: None, options=options)
    recognizer = Recognizer(models, samples.astype(np.float32), language)
    words = [word for _, window in recognizer.windows(speech) for word in window]
    return [(word.text.strip(), word.timing.start) for word in words[::3]], recognizer.foreign


def expected(spoken):
    return [(f"{name}{n}a", pytest.approx(5 * n + 1)) for n, name in enumerate(spoken)]


@pytest.mark.parametrize(
    "spoken", [["de"] * 3, ["en", "en", "de", "en"], ["es"] * 12 + ["en"] * 14 + ["de"]]
)
def test_each_line_is_in_its_own_language_and_starts_with_the_voice(spoken):
    assert recognized(FaultyWhisper(spoken)) == (expected(spoken), [])


@pytest.mark.parametrize("fault", [{"most": 2}, {"drops": 3}], ids=["cut off", "left out"])
def test_what_whisper_loses_is_heard_again(fault):
    assert recognized(FaultyWhisper(["en"] * 7, **fault))[0] == expected(["en"] * 7)


def test_what_the_quick_pass_is_unsure_of_is_heard_in_full_windows():
    class Deaf(FaultyWhisper):
        def decode(self, encodings, language, beam_size=1):
            found = super().decode(encodings, language)
            return found if beam_size > 1 else [d._replace(tokens=[], log_prob=-0.8) for d in found]

    assert recognized(Deaf(["en"] * 12))[0] == expected(["en"] * 12)


def test_a_full_stop_at_a_windows_end_goes_if_the_sentence_does_not_end():
    words = [" town.", " which", " Dr.", " van", " done.", " Next"]
    segments = _without_false_stops([Segment("en", [(word, 0, 1)]) for word in words])
    assert [segment.words[0][0] for segment in segments] == [" town", *words[1:]]


def test_a_language_that_the_user_gave_is_kept_and_another_is_noted():
    assert recognized(FaultyWhisper(["de", "en"]), "de") == (expected(["de", "de"]), [(6, "en")])
