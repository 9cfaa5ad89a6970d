"""Reading the scripts that we lay out, with a parser that is not ours."""

import json
import re
from pathlib import Path

import pysubs2

CASES = Path(__file__).parent / "cases"
SPOKEN, STRESSED = r"\c&H7AFF5C&", r"\c&H00D4FF&"


def case(name):
    return (CASES / name).read_bytes()


def events(script):
    script = script.decode() if isinstance(script, bytes) else script
    return [event for event in pysubs2.SSAFile.from_string(script) if not event.is_drawing]


def shown(script):
    """The text of each screen. The events of one screen differ only in their tags."""
    texts, last = [], None
    for event in events(script):
        if not last or event.plaintext != last.plaintext or event.text == last.text:
            texts.append(" ".join(event.plaintext.split()))
        last = event
    return texts


def said(script):
    return " ".join(shown(script))


def tagged(event, tag):
    return "".join(re.findall(re.escape(tag) + r"[^}]*\}([^{]*)", event.text))


def lit(script):
    """When each word is lit, in milliseconds, in a script with no stressed words."""
    return [(tagged(event, SPOKEN), event.start, event.end) for event in events(script)]


def stressed(script):
    return list(dict.fromkeys(filter(None, (tagged(event, STRESSED) for event in events(script)))))


def outline(transcript):
    """Each cue as `cues` takes it."""
    return [(cue.text, cue.start, cue.end) for cue in transcript.cues]


def emphasized(transcript):
    return [word.text for word in transcript.words if word.emphasized]


def timed(*words):
    """A transcript of (text, start, end) for each word."""
    return json.dumps({"words": [{"word": w, "start": a, "end": b} for w, a, b in words]})


def spoken(text, pace=0.3):
    return timed(*((word, n * pace, (n + 1) * pace) for n, word in enumerate(text.split())))


def cues(*listed):
    """An SRT file of (text, start, end) for each cue."""

    def clock(seconds):
        minutes, rest = divmod(round(abs(seconds) * 1000), 60_000)
        digits = f"{minutes // 60:02}:{minutes % 60:02}:{rest // 1000:02},{rest % 1000:03}"
        return "-" * (seconds < 0) + digits

    return "".join(
        f"{n}\n{clock(start)} --> {clock(end)}\n{text}\n\n"
        for n, (text, start, end) in enumerate(listed, 1)
    )
