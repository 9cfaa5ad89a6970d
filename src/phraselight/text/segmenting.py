"""Cutting text that is written without spaces into words."""

from collections.abc import Iterable

import regex

from phraselight.text.scripts import KATAKANA_WORD

_MARK = regex.compile(r"\p{M}")
_HIRAGANA = regex.compile(r"\p{Hiragana}+")
_INFLECTS = regex.compile(r".*\p{Hiragana}|\p{Han}")
_LONG_ENDINGS = frozenset("しょう しそう ながら ました なかった られる ません".split())

_PARTICLES = frozenset(
    """
    は が を に へ と で も の や か ね よ から まで より だけ など こそ には では でも とは という
    について だ です な こと もの とき ため この その あの お ご
    """.split()
)
"""Short Japanese words that stand alone, and are never part of the word before them."""


def segment(run: str, *, japanese: bool) -> list[str]:
    """The words of a run of letters. Joined, they are exactly the run.

    `japanese` tells how to read ideographs, which Chinese and Japanese share.
    """
    if not japanese and _is_simplified(run):
        import rjieba

        return list(rjieba.cut(run))
    from icu4py.breakers import WordBreaker

    return _join_inflections(WordBreaker(run, "und"))


def _is_simplified(run: str) -> bool:
    """Jieba cuts simplified Chinese better than ICU does, and traditional Chinese worse."""
    return len(run.encode("gb2312", "ignore")) == 2 * len(run)


def _join_inflections(pieces: Iterable[str]) -> list[str]:
    """ICU's dictionary has no inflections, so it cuts できません into でき, ま and せん."""
    words: list[list[str]] = []
    for piece in pieces:
        if words and _continues(words[-1][-1], piece):
            words[-1].append(piece)
        else:
            words.append([piece])
    return ["".join(word) for word in words]


def _continues(before: str, piece: str) -> bool:
    if _MARK.match(piece) or piece[0] in "っんゃゅょーッン々":
        return True
    if KATAKANA_WORD.fullmatch(before + piece):
        return len(before) == 1 or len(piece) == 1
    if before in _PARTICLES:
        return before == "で" and piece in ("した", "す", "しょう")
    return bool(
        (len(piece) <= 2 or piece in _LONG_ENDINGS)
        and piece not in _PARTICLES
        and _HIRAGANA.fullmatch(piece)
        and _INFLECTS.fullmatch(before)
    )
