"""Captioning one recording."""

import logging
from dataclasses import replace
from math import inf
from pathlib import Path

from phraselight.captions.screens import Screen
from phraselight.documents.transcript import emphasize_transcript, lay_out, write_captions
from phraselight.errors import InputError, UsageError, require_extra, spell, warn
from phraselight.files.decoding import read_text
from phraselight.files.media import clock, probe
from phraselight.files.replacing import Kind, check_writable, kind_of, write_bytes
from phraselight.speech.cues import with_word_times
from phraselight.speech.models.loading import Models
from phraselight.speech.transcribing import transcript_of
from phraselight.transcripts.formats import FORMATS, ass
from phraselight.transcripts.transcript import Transcript
from phraselight.video.containers import CONTAINERS
from phraselight.video.drawing import PREVIEW_SECONDS, Canvas
from phraselight.video.hdr import for_hdr
from phraselight.video.options import CaptionOptions
from phraselight.video.picture import picture_of

log = logging.getLogger(__name__)

_SUBTITLES = tuple(endings[0] for name, endings in FORMATS.items() if name != "ass")
CAPTION_ENDINGS = (*_SUBTITLES, ".ass", ".json")
_STILL = ".png"


class Job:
    """The constructor validates the call and the recording, so errors come before listening."""

    def __init__(self, source: Path, output: Path, options: CaptionOptions) -> None:
        self._output, self._options, self._ending = output, options, output.suffix.lower()
        self._is_preview = options.preview or options.at is not None or self._ending == _STILL
        check_call(output, options)
        self._media = probe(source)
        self._media.sound_choices(options.track)
        self._picture = picture_of(self._media)
        self._canvas = None if self._ending in CAPTION_ENDINGS else self._open_canvas()
        if options.moment and (end := self._media.duration) and options.moment >= end:
            problem = f"{source} ends at {clock(end)}. Give an earlier {spell('at')}."
            raise UsageError(problem, option="at")

    def run(self, shared: Models | None = None) -> None:
        """Take the given words or else listen, time and stress them, and write the result."""
        options, media, given = self._options, self._media, self._options.transcript
        path = None if given is None or isinstance(given, Transcript) else Path(given)
        kind = kind_of(self._output, path or media.path)
        if path and self._canvas and path.suffix.lower() == ".ass":
            text = read_text(path, encoding=options.encoding).text
            if ass.is_finished(text):
                self._draw_as_it_is(self._canvas, text, path, kind)
                return
        if path:
            given = Transcript.load(path, encoding=options.encoding, language=options.language)
        transcript = given if isinstance(given, Transcript) else None
        if transcript is not None:
            self._check_words(transcript, str(path or "the transcript"))
        is_corrected = options.replacements or (transcript is not None and transcript.edited)
        kind = Kind.CORRECTED if is_corrected else kind
        self._check_output(kind)
        if options.model:
            _ = options.marking.emphasizer

        models = shared or Models(options)
        first = transcript.cues[0].start if transcript is not None else 0.0
        start = first if options.moment is None else options.moment
        span = (start, start + PREVIEW_SECONDS) if self._is_preview else (0.0, inf)
        words = (
            transcript_of(models, media, options.script, span) if transcript is None else transcript
        )
        for old, new in options.replacements:
            words = words.replace(old, new)
        if transcript is not None and self._ending not in _SUBTITLES:
            words = with_word_times(models, media, words, span)
        # Unless other recordings need them, their memory is better spent on scoring and drawing.
        del models
        self.write(emphasize_transcript(words, options.marking), kind)

    def write(self, transcript: Transcript, kind: Kind = Kind.DRAFT) -> None:
        """Write the result from a transcript as it is."""
        look, punctuation, picture = self._options.marking, self._options.punctuation, self._picture
        self._check_output(kind := max(kind, transcript.kind))
        if self._canvas and picture:
            look = for_hdr(look, picture.frame, picture.hdr) if picture.hdr else look
            script = lay_out(transcript, look, picture.frame, punctuation=punctuation)
            moment = _preview_time(script.screens, self._media.duration)
            self._draw(self._canvas, script.text, moment, kind)
        else:
            frame = picture.frame if picture and not look.frame else None
            target = self._ending[1:]
            content = write_captions(transcript, target, look, frame, punctuation=punctuation)
            write_bytes(self._output, content, kind=kind)
        if not self._is_preview:
            stressed = [word.emphasized for word in transcript.words if not word.aside]
            log.info("Wrote %s: %d words, %d stressed.", self._output, len(stressed), sum(stressed))

    def _open_canvas(self) -> Canvas:
        if self._picture is None:
            holds = "only sound" if self._media.sounds else "no frame that can be decoded"
            raise InputError(
                f"{self._media.path} has {holds}, so there is no picture to draw on. For "
                f"captions, end the output's name in {', '.join(CAPTION_ENDINGS)}."
            )
        return Canvas(self._media, self._picture, self._output)

    def _check_output(self, kind: Kind) -> None:
        check_writable(self._output, kind=Kind.PREVIEW if self._is_preview else kind)

    def _check_words(self, transcript: Transcript, name: str) -> None:
        if not (words := [word for word in transcript.words if not word.aside]):
            raise InputError(f"{name} has no words. Name another file, or leave it out.")
        if (end := self._media.duration) and (late := sum(word.start > end for word in words)):
            problem = (
                f"{name} has {late} of its {len(words)} words after the end of "
                f"{self._media.path}, at {clock(end)}. Check that the two belong together, and "
                "that its times start from zero."
            )
            if late == len(words):
                raise InputError(problem)
            warn(problem)

    def _draw_as_it_is(self, canvas: Canvas, script: str, path: Path, kind: Kind) -> None:
        """Draw an ASS script of ours, which the user may have changed in an editor."""
        options = self._options
        changes = options.style or options.color or options.replacements or not options.punctuation
        if changes or options.marking.lays_out:
            warn(
                f"{path} is laid out already, and is drawn as it is. For another look or other "
                "words, start again from the recording or a transcript."
            )
        self._check_output(kind)
        middles = ((block.start + block.end) / 2 for block in ass.parse(script, str(path)))
        self._draw(canvas, script, next(middles, 0.0), kind)

    def _draw(self, canvas: Canvas, script: str, default_moment: float, kind: Kind) -> None:
        moment = self._options.moment
        if not self._is_preview:
            canvas.video(script, kind)
            return
        if self._ending == _STILL:
            moment = default_moment if moment is None else moment
            canvas.still(script, moment)
        else:
            moment = max(0.0, default_moment - PREVIEW_SECONDS / 2) if moment is None else moment
            canvas.video(script, Kind.PREVIEW, moment)
        log.info("Wrote %s, a preview at %s.", self._output, clock(moment))


def check_call(output: Path, options: CaptionOptions) -> None:
    """Refuse options that do not suit the kind of `output`, or a font or theme that is missing."""
    ending = output.suffix.lower()
    if ending not in (*CONTAINERS, _STILL, *CAPTION_ENDINGS):
        raise UsageError(
            f"cannot tell what to write to {output}. End its name in {', '.join(CONTAINERS)} "
            f"for a video, {_STILL} for one frame, or {', '.join(CAPTION_ENDINGS)} for captions."
        )
    if (options.preview or options.at is not None) and ending in CAPTION_ENDINGS:
        problem = f"a preview is drawn, so it cannot be {ending}. Name a .png or .mp4."
        raise UsageError(problem, option="preview")
    if options.frame and ending != ".ass":
        problem = f"{spell('frame')} is for an .ass file. A video keeps its own size."
        raise UsageError(problem, option="frame")
    if options.hints and options.transcript is not None:
        warn(f"{spell('hint')} changes no word of a transcript. Use {spell('replace')}.")
    require_extra("video", "Captioning a recording")
    if ending not in (*_SUBTITLES, ".json"):
        lay_out(Transcript(), options.marking)
    elif ending != ".json" and (option := replace(options.marking, words=None).lays_out):
        warn(f"{ending} files have no look, so {option} does nothing. An .ass file keeps it.")


def _preview_time(screens: list[Screen], end: float | None) -> float:
    """A moment that shows most of a look: a stressed word, while a later one is being said."""
    shown = [screen for screen in screens if not end or screen.end < end] or screens[:1]
    words = [[word for line in screen.lines for word in line] for screen in shown]
    best = max(
        words, key=lambda w: (any(x.emphasized for x in w), not w[-1].emphasized), default=[]
    )
    return (best[-1].start + best[-1].end) / 2 if best else 0.0
