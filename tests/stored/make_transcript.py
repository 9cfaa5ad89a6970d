"""Writes transcripts/format-N.json, with every kind of field. Run it once for a new format."""

from pathlib import Path

from phraselight import Transcript
from phraselight.transcripts.formats.stored import FORMAT

SOURCE = """WEBVTT

00:00.000 --> 00:02.000 line:0
<v Ann><i>We bake good bread</i>

00:02.000 --> 00:04.000
<v Ann>before dawn, and it rests all night.

00:04.000 --> 00:06.000
- [laughs] Is it <b>far</b>?
- Not at all.
"""

transcript = Transcript.parse(SOURCE, "vtt", "talk", "en")
transcript = transcript.with_draft({word.id for word in transcript.cues[1].words[1::5]})
transcript = transcript.retype(0, "We bake **rye** bread").stress(1, 1, on=False).join(0)
transcript = transcript.with_word_times({transcript.words[0].id: (0.25, 0.5)})
transcript.save(Path(__file__).parent / "transcripts" / f"format-{FORMAT}.json")
