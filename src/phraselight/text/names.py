"""Finding names of several words, by their capitals where those say anything."""

from collections.abc import Iterator

from phraselight.text.scripts import KATAKANA_WORD
from phraselight.text.sentences import TITLES
from phraselight.text.wording import Wording

_LONGEST = 6


def find_names(wording: Wording) -> Iterator[range]:
    """The words of each name that has more than one, in order."""
    names, done = wording.lexicon.name, 0
    for sentence in wording.sentences():
        headline = _is_headline(wording, sentence)
        for index in sentence:
            is_lower = wording.typed[index].islower()
            # A recogniser may write "dr. alder" with no capitals.
            is_title = wording.keys[index] in TITLES and wording.gaps[index + 1] == ". "
            if index < done or (
                is_lower and not is_title and wording.keys[index] not in names.sequences
            ):
                continue
            stop = index + max(
                wording.length_at(names, index), 2 * (is_title and index + 1 in sentence)
            )
            if not is_lower:
                by_capitals = _end_in_headline if headline else _end_in_prose
                stop = max(
                    stop, by_capitals(wording, index), _end_in_transliteration(wording, index)
                )
            if stop > index + 1:
                yield range(index, stop)
                done = stop


def _is_headline(wording: Wording, sentence: range) -> bool:
    """Whether a sentence is in Title Case or in capitals, so that a capital makes no name."""
    capitals = 0
    for index in sentence:
        typed = wording.typed[index]
        if typed[0].isupper():
            capitals += 1
        elif typed[0].isalpha() and not wording.lexicon.is_light(wording.keys[index]):
            return False
    # Two or three such words by themselves may well be a name and no more.
    return capitals > 3 or all(wording.typed[index].isupper() for index in sentence)


def _end_in_prose(wording: Wording, start: int) -> int:
    if not _may_start(wording, start):
        return start
    words, stop = wording.lexicon, start + 1
    while stop - start < _LONGEST and _runs_on(wording, stop):
        after_link = stop
        while wording.typed[after_link] in words.name_link.words or (
            after_link > stop and wording.typed[after_link] == "the"
        ):
            if after_link - stop == 2 or not wording.joined(after_link + 1):
                return stop
            after_link += 1
        # With capitals on all nouns, "Tag der Arbeit" looks just like "Otto von Bismarck".
        if (
            after_link > stop
            and words.capital_nouns
            and wording.keys[start] not in words.name_start
        ):
            break
        if not (_is_part(wording, after_link) or _is_model_number(wording, after_link)):
            break
        stop = after_link + 1
    return stop


def _may_start(wording: Wording, index: int) -> bool:
    words, key = wording.lexicon, wording.keys[index]
    if key in words.name_start and _has_capital(wording, index):
        return True
    if not _is_part(wording, index):
        return False
    if wording.starts_sentence(index):
        return key not in words.ordinary and not words.is_number(key)
    if not words.capital_nouns:
        return True
    # "eine Tasse Kaffee", "20 Prozent Rabatt": a noun follows an article or a number.
    before = wording.keys[index - 1]
    return not (before in words.determiner or words.is_number(before) or before[-1].isdigit())


def _end_in_headline(wording: Wording, start: int) -> int:
    """Here a name is known only by its first word, such as a given name or a title."""
    starts, keys, stop = wording.lexicon.name_start, wording.keys, start + 1
    if keys[start] not in starts:
        return start
    while stop - start < 3 and _runs_on(wording, stop) and _is_part(wording, stop):
        stop += 1
        if len(keys[stop - 1]) > 1 and keys[stop - 1] not in starts:
            break
    return stop


def _end_in_transliteration(wording: Wording, start: int) -> int:
    """Chinese and Japanese part a foreign name with dots, or spell it in a run of katakana."""
    keys, gaps, stop = wording.keys, wording.gaps, start + 1
    while stop < min(len(keys), start + _LONGEST) and (
        gaps[stop] in ("·", "・")
        or (not gaps[stop] and KATAKANA_WORD.fullmatch(keys[stop - 1] + keys[stop]))
    ):
        stop += 1
    return stop


def _runs_on(wording: Wording, index: int) -> bool:
    if not 0 < index < len(wording.keys):
        return False
    gap = wording.gaps[index]
    return gap in (" ", " & ") or (gap == ". " and not wording.starts_sentence(index))


def _has_capital(wording: Wording, index: int) -> bool:
    typed = wording.typed[index]
    return typed[0].isupper() or (typed[0].isalpha() and typed[1:2].isupper())


def _is_part(wording: Wording, index: int) -> bool:
    words, key = wording.lexicon, wording.keys[index]
    if not _has_capital(wording, index):
        return False
    return key in words.name_start or not (words.is_light(key) or key in words.negation)


def _is_model_number(wording: Wording, index: int) -> bool:
    """As in "iPhone 15" and "Windows 11", and not "Save 20" or "in Paris 20 years ago"."""
    words, before = wording.lexicon, index - 1
    if not wording.keys[index].isdigit() or not _has_capital(wording, before):
        return False
    if wording.joined(index + 1) and wording.length_at(words.unit, index + 1):
        return False
    if wording.typed[before].istitle() and (words.capital_nouns or wording.starts_sentence(before)):
        return False
    return wording.keys[before] not in words.ordinary
