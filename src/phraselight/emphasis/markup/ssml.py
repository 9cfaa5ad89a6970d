"""Marks for speech engines, each of which takes its own part of SSML."""

import html
import re
from dataclasses import dataclass

from phraselight.emphasis.spans import StressedText
from phraselight.errors import UsageError

_EMPHASIS = ('<emphasis level="moderate">', "</emphasis>")
_FULL_ROOT = '<speak version="1.0" xmlns="http://www.w3.org/2001/10/synthesis" xml:lang="{}">'


@dataclass(frozen=True)
class Profile:
    """What goes around a whole document, and around each stressed span."""

    frame: tuple[str, str]
    marks: tuple[str, str]


ENGINES = {
    "w3c": Profile((_FULL_ROOT.format("en-US"), "</speak>"), _EMPHASIS),
    "google": Profile(("<speak>", "</speak>"), _EMPHASIS),
    "polly": Profile(("<speak>", "</speak>"), _EMPHASIS),
    # These voices refuse <emphasis> and pitch.
    "polly-neural": Profile(
        ("<speak>", "</speak>"), ('<prosody volume="+4dB" rate="85%">', "</prosody>")
    ),
    # Azure changes only the rate of single words, and reads a percentage as a change.
    "azure": Profile((_FULL_ROOT, "</voice></speak>"), ('<prosody rate="-20%">', "</prosody>")),
}

_AZURE_VOICE = "en-US-JennyNeural"
_AZURE_WITH_EMPHASIS = {"en-us-guyneural", "en-us-davisneural", "en-us-janeneural"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Left alone after a tag, a full stop can be read out as "dot".
CLOSING = re.compile(r"""[.,;:!?…。，！？؟،"'”’»)\]]*+(?:[ \u00a0\u202f][.;:!?…]++(?!\S))?""")


def profile(engine: str | None, voice: str | None) -> Profile:
    engine = engine or "w3c"
    if engine not in ENGINES:
        raise UsageError(f'there is no engine "{engine}". Choose one of: {", ".join(ENGINES)}.')
    if engine != "azure":
        if voice:
            raise UsageError("only Azure names its voice in SSML. Give the engine azure too.")
        return ENGINES[engine]
    voice = voice or _AZURE_VOICE
    locale = re.match("[a-z]{2,3}-[A-Z]{2}(?=-)", voice)
    root, end = ENGINES[engine].frame
    start = root.format(locale.group() if locale else "en-US")
    start += f'<voice name="{html.escape(_NOT_XML.sub("", voice))}">'
    stresses = voice.lower() in _AZURE_WITH_EMPHASIS
    return Profile((start, end), _EMPHASIS if stresses else ENGINES[engine].marks)


def to_ssml(emphasis: StressedText, profile: Profile) -> str:
    """The marked text, without the profile's frame."""
    text, spans = emphasis.text, emphasis.spans
    written, done = [], 0
    for index, span in enumerate(spans):
        limit = spans[index + 1].start if index + 1 < len(spans) else len(text)
        closing = CLOSING.match(text, span.end, limit)
        end = closing.end() if closing else span.end
        written += [_escape(text[done : span.start]), profile.marks[0]]
        written += [_escape(text[span.start : end]), profile.marks[1]]
        done = end
    return "".join([*written, _escape(text[done:])])


def _escape(text: str) -> str:
    return html.escape(_NOT_XML.sub(" ", text)).replace("&#x27;", "&apos;")
