"""Marks for speech engines, each of which takes its own part of SSML."""

import html
import re
from dataclasses import dataclass

from phraselight.emphasis.spans import Span, StressedText, rewritten
from phraselight.errors import UsageError, spell

_EMPHASIS = ('<emphasis level="moderate">', "</emphasis>")
_FULL_ROOT = '<speak version="1.0" xmlns="http://www.w3.org/2001/10/synthesis" xml:lang="{}">'

ENGINES = {
    "w3c": _EMPHASIS,
    "google": _EMPHASIS,
    "polly": _EMPHASIS,
    # These voices refuse <emphasis> and pitch.
    "polly-neural": ('<prosody volume="+4dB" rate="85%">', "</prosody>"),
    # Azure changes only the rate of single words, and reads a percentage as a change.
    "azure": ('<prosody rate="-20%">', "</prosody>"),
}
"""What goes around a stressed span."""

_AZURE_VOICES = """
    en-US-Jenny ar-SA-Zariyah de-DE-Katja es-ES-Elvira fr-FR-Denise hi-IN-Swara id-ID-Gadis
    it-IT-Elsa ja-JP-Nanami ko-KR-SunHi nl-NL-Colette pl-PL-Agnieszka pt-BR-Francisca
    ru-RU-Svetlana th-TH-Premwadee tr-TR-Emel zh-CN-Xiaoxiao
""".split()
_AZURE_WITH_EMPHASIS = {"en-us-guyneural", "en-us-davisneural", "en-us-janeneural"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Left alone after a tag, a full stop can be read out as "dot".
CLOSING = re.compile(r"""[.,;:!?…。，！？؟،"'”’»)\]]*+(?:[ \u00a0\u202f][.;:!?…]++(?!\S))?""")


@dataclass(frozen=True)
class Profile:
    """The SSML that an engine takes, and on Azure one of its voices. Make one with `profile`."""

    engine: str
    voice: str | None

    @property
    def marks(self) -> tuple[str, str]:
        return _EMPHASIS if self._is_strict else ENGINES[self.engine]

    @property
    def _is_strict(self) -> bool:
        """Azure takes <emphasis> from a few voices, and not inside <p>, <s> or <prosody>."""
        return (self.voice or "").lower() in _AZURE_WITH_EMPHASIS

    def frame(self, language: str) -> tuple[str, str]:
        """What goes around a whole document in `language`."""
        if self.engine == "w3c":
            return _FULL_ROOT.format(_xml_lang(language)), "</speak>"
        if self.engine != "azure":
            # The others take the language from the voice that the request names.
            return "<speak>", "</speak>"
        voice = self.voice or _azure_voice(language)
        locale = re.match("[a-z]{2,3}-[A-Z]{2}(?=-)", voice)
        root = _FULL_ROOT.format(locale.group() if locale else _xml_lang(language))
        return f'{root}<voice name="{html.escape(_NOT_XML.sub("", voice))}">', "</voice></speak>"

    def paragraph(self, body: str, language: str | None = None) -> str:
        """`body` as a paragraph, which is in the document's language unless one is given."""
        if self._is_strict:
            return f'{body}<break strength="strong"/>'
        if language and self.engine == "w3c":
            return f'<p xml:lang="{_xml_lang(language)}">{body}</p>'
        return f"<p>{body}</p>"


def profile(engine: str | None, voice: str | None) -> Profile:
    engine = engine or "w3c"
    if engine not in ENGINES:
        raise UsageError(f'there is no engine "{engine}". Choose one of: {", ".join(ENGINES)}.')
    if voice and engine != "azure":
        raise UsageError(
            f"only Azure names its voice in SSML. Give {spell('engine', 'azure')} too.",
            option="engine",
        )
    return Profile(engine, voice)


def to_ssml(emphasis: StressedText, profile: Profile) -> str:
    """The marked text, without the profile's frame."""
    text, spans = emphasis.text, emphasis.spans
    closed = []
    for span, limit in zip(spans, [*(span.start for span in spans[1:]), len(text)], strict=False):
        closing = CLOSING.match(text, span.end, limit)
        end = closing.end() if closing else span.end
        closed.append(Span(text[span.start : end], span.start, end))
    return rewritten(text, closed, lambda span: _escape(span.text).join(profile.marks), _escape)


def _xml_lang(language: str) -> str:
    return "en-US" if language == "en" else html.escape(language)


def _azure_voice(language: str) -> str:
    # A multilingual voice finds the language for itself.
    own = (voice for voice in _AZURE_VOICES if voice[:2] == language[:2])
    return f"{next(own, 'en-US-AvaMultilingual')}Neural"


def _escape(text: str) -> str:
    return html.escape(_NOT_XML.sub(" ", text)).replace("&#x27;", "&apos;")
