"""The timed word, and the cue that shows several of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from phraselight.text.passage import Styles


@dataclass(frozen=True, slots=True)
class TimedWord:
    """A word with its punctuation. Times are in seconds."""

    id: int
    """Unique in its transcript. No edit changes it."""
    text: str
    start: float
    end: float
    space: str = " "
    """What parts it from the word before: a space, the user's line break, or nothing."""
    wrapped: bool = False
    """Whether a line break that Phraselight chose goes before it."""
    timed: bool = True
    """Whether its times were measured, and not estimated from the length of its cue."""
    speaker: str = ""
    turn: bool = False
    """Whether someone unnamed starts to speak here, as after a dash."""
    aside: bool = False
    """Whether it is written but not said: a speaker's label, a dash or a note of a sound."""
    styles: Styles = frozenset()
    """The look that its file gave its whole line, such as italics."""
    mark: Styles = frozenset()
    """The look with which its file's author stressed it."""
    drafted: bool = False
    """Whether the model stressed it."""
    pin: bool | None = None
    """The user's choice of stress, which overrides the author's and the model's."""

    @property
    def authored(self) -> bool:
        return bool(self.mark)

    @property
    def emphasized(self) -> bool:
        return self.authored or self.drafted if self.pin is None else self.pin

    def starts_turn(self, last: "TimedWord") -> bool:
        """Whether someone else says this word than said `last`."""
        return self.turn or self.speaker not in ("", last.speaker)


@dataclass(frozen=True, slots=True)
class Cue:
    """A subtitle: words that are shown from `start` to `end`, in seconds."""

    id: int
    start: float
    end: float
    words: tuple[TimedWord, ...]
    kept: bool = False
    """Whether its times and breaks are the user's, from a file or an edit."""
    settings: str = ""
    """Its place on the picture, as WebVTT spells that."""

    @property
    def lines(self) -> list[list[TimedWord]]:
        lines: list[list[TimedWord]] = []
        for word in self.words:
            if not lines or word.wrapped or word.space == "\n":
                lines.append([])
            lines[-1].append(word)
        return lines

    @property
    def text(self) -> str:
        return "\n".join(map(text_of, self.lines))

    @property
    def speaker(self) -> str:
        return next((word.speaker for word in self.words if word.speaker), "")

    @property
    def timed(self) -> bool:
        return all(word.timed or word.aside for word in self.words)

    @property
    def spoken(self) -> list[TimedWord]:
        """The words that are said. One after an aside takes over the aside's space."""
        words, space = [], ""
        for word in self.words:
            space = "\n" if "\n" in (space, word.space) else word.space or space
            if not word.aside:
                words.append(word if word.space == space else replace(word, space=space))
                space = ""
        return words


def text_of(words: Iterable[TimedWord]) -> str:
    """The words with what parts them."""
    return "".join(word.space + word.text for word in words).lstrip()
