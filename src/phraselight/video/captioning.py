"""A recording in, and captions or a captioned video out."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from phraselight.captions.screens import Screen
from phraselight.documents.transcript import emphasize_transcript, lay_out, write_captions
from phraselight.errors import InputError, UsageError, require_extra, warn
from phraselight.files.decoding import read_text
from phraselight.files.media import clock, probe
from phraselight.files.replacing import Kind, check_writable, forced, kind_of, write_bytes
from phraselight.options import PathName, taking
from phraselight.speech.listening import Listener
from phraselight.speech.whisper import SpeechModel
from phraselight.transcripts.formats import ass, format_of
from phraselight.transcripts.transcript import Transcript
from phraselight.video.containers import CONTAINERS
from phraselight.video.drawing import PREVIEW_SECONDS, Canvas
from phraselight.video.hdr import for_hdr
from phraselight.video.options import CaptionOptions
from phraselight.video.picture import picture_of

log = logging.getLogger(__name__)

_CAPTIONS = (".srt", ".vtt", ".ass", ".json")
_STILL = ".png"


@taking(CaptionOptions)
def caption(source: PathName, output: PathName, **options: Any) -> None:
    """Caption a video or a sound file, with the right words stressed.

    The ending of `output` chooses a video with the captions drawn in (.mp4, .mov, .mkv, .webm),
    one frame of it (.png), or captions (.srt, .vtt, .ass, .json). The keywords are the flags of
    `phraselight caption`. What is heard is cached, so a second call does not listen again.
    """
    chosen = CaptionOptions(**options)
    with forced(chosen.force):
        _Job(Path(source), Path(output), chosen).run()


class _Job:
    """Whatever can be refused is refused as it is made, before the long work."""

    def __init__(self, source: Path, output: Path, options: CaptionOptions) -> None:
        self.output, self.options, self.ending = output, options, output.suffix.lower()
        self.is_preview = options.preview or options.at is not None or self.ending == _STILL
        self.words_from: Transcript | Path | Listener
        if options.transcript is None:
            model = SpeechModel(options.speech_model)
            self.words_from = Listener(model, options.language, tuple(options.hint), options.track)
        elif isinstance(options.transcript, Transcript):
            self.words_from = options.transcript
        else:
            self.words_from = Path(options.transcript)
            format_of(self.words_from)
        self._check_call()
        require_extra("video", "Captioning a recording")
        self.media = probe(source)
        self.picture = picture_of(self.media)
        self.canvas = None if self.ending in _CAPTIONS else self._canvas()
        if options.moment and self.media.duration and options.moment >= self.media.duration:
            raise UsageError(
                f"{source} ends at {clock(self.media.duration)}. Give an earlier --at."
            )
        self.kind = kind_of(
            output, self.words_from if isinstance(self.words_from, Path) else source
        )
        check_writable(output, kind=Kind.PREVIEW if self.is_preview else self.kind)
        _ = options.marking.emphasizer

    def run(self) -> None:
        given, marking = self.words_from, self.options.marking
        if isinstance(given, Listener):
            transcript = self._heard(given)
        elif isinstance(given, Transcript):
            transcript = given
        elif self.canvas and ass.is_finished(
            text := read_text(given, encoding="utf-8").text if format_of(given) == "ass" else ""
        ):
            self._draw_as_it_is(self.canvas, text, str(given))
            return
        else:
            transcript = self._read(given)
        transcript = emphasize_transcript(transcript, marking)
        if self.canvas:
            self._draw_words(self.canvas, transcript)
        else:
            picture = None if marking.frame else self.picture
            frame = picture.frame if picture else None
            content = write_captions(transcript, self.ending[1:], marking, frame)
            write_bytes(self.output, content, kind=max(self.kind, transcript.kind))
        if not self.is_preview:
            stressed = [word.emphasized for word in transcript.words]
            log.info("Wrote %s: %d words, %d stressed.", self.output, len(stressed), sum(stressed))

    def _check_call(self) -> None:
        options, output = self.options, self.output
        if self.ending not in (*CONTAINERS, _STILL, *_CAPTIONS):
            raise UsageError(
                f"cannot tell what to write to {output}. End its name in {', '.join(CONTAINERS)} "
                f"for a video, {_STILL} for one frame, or {', '.join(_CAPTIONS)} for captions."
            )
        if self.is_preview and self.ending in _CAPTIONS:
            raise UsageError(
                f"a preview is drawn, so it cannot be {self.ending}. Name a .png or .mp4."
            )
        if options.frame and self.ending != ".ass":
            raise UsageError("--frame is for an .ass file. A video keeps its own size.")
        if options.transcript and (options.hint or options.speech_model):
            warn(
                "with --transcript nothing is listened to, so --hint and --speech-model do nothing."
            )
        if self.ending in (".srt", ".vtt") and (
            flag := replace(options.marking, words=None).lays_out
        ):
            warn(
                f"{self.ending} files have no look, so {flag} does nothing. An .ass file keeps it."
            )

    def _canvas(self) -> Canvas:
        if self.picture is None:
            raise InputError(
                f"{self.media.path} has only sound, so there is no picture to draw on. For "
                f"captions, end the output's name in {', '.join(_CAPTIONS)}."
            )
        # This finds a theme or a font that is not there.
        lay_out(Transcript(), self.options.marking, self.picture.frame)
        return Canvas(self.media, self.picture, self.output)

    def _heard(self, listener: Listener) -> Transcript:
        media, moment = self.media, self.options.moment or 0.0
        segments = listener.near(media, moment) if self.is_preview else listener.whole(media)
        transcript = Transcript.from_words(segments, language=self.options.language)
        if not transcript.cues:
            where = f" after {clock(moment)}" * bool(moment)
            raise InputError(
                f"no speech was heard in {media.path}{where}, so nothing was written. If there is "
                "some, or it is sung, give its words with --transcript."
            )
        return transcript

    def _read(self, path: Path) -> Transcript:
        options = self.options
        transcript = Transcript.load(path, encoding=options.encoding, language=options.language)
        if not (words := [word for word in transcript.words if not word.aside]):
            raise InputError(f"{path} has no words. Name another file, or leave it out.")
        if (end := self.media.duration) and (late := sum(word.start > end for word in words)):
            problem = (
                f"{path} has {late} of its {len(words)} words after the end of "
                f"{self.media.path}, at {clock(end)}. Check that the two belong together, and "
                "that its times start from zero."
            )
            if late == len(words):
                raise InputError(problem)
            warn(problem)
        return transcript

    def _draw_words(self, canvas: Canvas, transcript: Transcript) -> None:
        picture, marking = canvas.picture, self.options.marking
        look = for_hdr(marking, picture.frame, picture.hdr) if picture.hdr else marking
        script = lay_out(transcript, look, picture.frame)
        self._draw(canvas, script.text, _showpiece(script.screens, self.media.duration))

    def _draw_as_it_is(self, canvas: Canvas, script: str, name: str) -> None:
        """A script of ours, which the user may have changed in an editor."""
        options = self.options.marking
        if options.lays_out or options.style or options.color:
            warn(
                f"{name} is laid out already, and is drawn as it is. For another look, "
                "start again from the recording or a transcript."
            )
        self._draw(
            canvas, script, next(((c.start + c.end) / 2 for c in ass.parse(script, name)), 0.0)
        )

    def _draw(self, canvas: Canvas, script: str, showpiece: float) -> None:
        moment = self.options.moment
        if not self.is_preview:
            canvas.video(script, self.kind)
            return
        if self.ending == _STILL:
            moment = showpiece if moment is None else moment
            canvas.still(script, moment)
        else:
            moment = max(0.0, showpiece - PREVIEW_SECONDS / 2) if moment is None else moment
            canvas.video(script, Kind.PREVIEW, moment)
        log.info("Wrote %s, a preview at %s.", self.output, clock(moment))


def _showpiece(screens: list[Screen], end: float | None) -> float:
    """A moment that shows most of a look: a stressed word, while a later one is being said."""
    shown = [screen for screen in screens if not end or screen.end < end] or screens[:1]
    words = [[word for line in screen.lines for word in line] for screen in shown]
    best = max(words, key=lambda w: (any(x.emphasized for x in w), not w[-1].emphasized))
    return (best[-1].start + best[-1].end) / 2
