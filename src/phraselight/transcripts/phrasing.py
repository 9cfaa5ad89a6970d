"""What a break between two words costs a reader, and what it costs to leave it out."""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

import regex

from phraselight.text.bonds import find_ties
from phraselight.text.lexicon import lexicon
from phraselight.text.passage import flags_of
from phraselight.text.sentences import CAPITAL_TITLES, TITLES, ends_sentence
from phraselight.transcripts.cue import TimedWord
from phraselight.transcripts.words import key_of

PAUSE = 0.7
"""Seconds of silence after which a screen is cleared."""
_BREATH, _LONG_PAUSE = 0.25, 3.0


class Gap(NamedTuple):
    """The place before a word: the cost of a break there, and the cost of having none."""

    cut: float
    keep: float = 0.0


ALWAYS = Gap(0, inf)
SENTENCE = Gap(-1, 14)
CLAUSE = Gap(0, 2)
BREATH = Gap(1, 1)
PHRASE = Gap(2)
ANYWHERE = Gap(4)
CLOSE = Gap(7)
"""Between a number and what it counts, a verb and its object, or two stressed words."""
STRANDED = Gap(24)
"""Between a small word and the word that it leans on, or after one as in "turned out"."""
DANGLING = Gap(36)
"""After a word such as "the" or "for", which means nothing until the next one comes."""
TIED = Gap(70)
"""Inside a name, a set phrase, an amount or a negation."""

_SET_PHRASES = {
    "en": """
        thank_you thank_you_so_much thank_you_very_much
        thanks_a_lot you're_welcome excuse_me good_morning good_afternoon good_evening
        good_night good_luck happy_birthday of_course you_know i_mean by_the_way kind_of sort_of
        a_lot a_bit a_little a_few at_all at_least at_last at_first at_once as_well as_soon_as
        in_fact in_general in_other_words for_example for_instance after_all all_right right_now
        right_away each_other one_another so_much very_much so_far no_one no_longer no_problem
        more_or_less back_and_forth and_so_on once_again last_night ice_cream high_school
        out_of because_of instead_of next_to such_as in_front_of as_long_as even_though
        social_media real_estate credit_card living_room
    """,
    "de": "vielen_dank danke_schön guten_morgen guten_tag guten_abend zum_beispiel vor_allem",
    "es": "por_favor muchas_gracias buenos_días buenas_noches por_ejemplo por_supuesto sin_embargo",
    "fr": "s'il_vous_plaît s'il_te_plaît merci_beaucoup bien_sûr par_exemple au_revoir en_fait",
    "it": "per_favore grazie_mille buona_sera per_esempio ad_esempio",
    "nl": "dank_je dank_u dank_je_wel dank_u_wel tot_ziens",
    "pt": "por_favor muito_obrigado muito_obrigada bom_dia boa_tarde boa_noite por_exemplo",
}
_PHRASES = {
    language: {tuple(phrase.split("_")) for phrase in phrases.split()}
    for language, phrases in _SET_PHRASES.items()
}
_LEAN_BACK = {
    "en": {"up", "down", "out", "off", "away", "back", "me", "him", "us", "them", "again"},
    "zh": set("的地得了着过吗呢吧啊们"),
}
"""Small words that complete the word before them."""
_PREPOSITIONS = {"en": "about as at by for from in into of on onto than to with without".split()}
_OBJECT = regex.compile(r"(?:you|it|her)(?! (?:are|is|was|were|can|will|have|has|do|need)\Z) .*")
"""In two words, a pronoun that belongs to the verb before it and not to the one after."""
_POSTPOSITIONAL = {"hi", "ja", "ko", "tr"}
"""Languages in which most small words do."""
_CLAUSE_END = regex.compile(r"(?r)[,;:，、；：،—–\])][\"'”’»]*\Z")
_OPENS = regex.compile(r"[(\[“«¿¡「]")


def find_gaps(words: Sequence[TimedWord], language: str, hints: Container[int] = ()) -> list[Gap]:
    """The gap before each word. `hints` are the ids of words at which a source had a break."""
    keys, lists = [key_of(word.text) for word in words], lexicon(language)
    small, opening = lists.function.words, lists.determiner.words | lists.conjunction.words
    leaning = small if language in _POSTPOSITIONAL else _LEAN_BACK.get(language, ())
    tied, gaps = set(_tied(words, keys, language)), [ALWAYS]
    for index, (last, word) in enumerate(pairwise(words), 1):
        before, after, pause = keys[index - 1], keys[index], word.start - last.end
        # "It" leans on the word before it in "Try it.", and on the next in "It works."
        leans_back = after in leaning or (after in small and not word.text[-1].isalnum())
        ends_small = before in small and index - 1 not in tied
        is_count = before.isdigit() or lists.is_number(before)
        if word.starts_turn(last) or pause > _LONG_PAUSE:
            gap = ALWAYS
        elif index in tied:
            gap = TIED
        elif _ends_sentence(last.text, word.text, after in small):
            gap = SENTENCE
        elif _CLAUSE_END.match(last.text) or _OPENS.match(word.text) or last.text[-1] in ".…":
            gap = CLAUSE
        elif before in _PREPOSITIONS.get(language, ()) or (ends_small and before in opening):
            gap = DANGLING
        elif leans_back or (ends_small and (before not in leaning or language == "en")):
            gap = STRANDED
        elif (is_count and after not in small) or (last.emphasized and word.emphasized):
            gap = CLOSE
        elif pause > _BREATH or word.space == "\n" or word.id in hints:
            gap = BREATH
        elif _OBJECT.match(" ".join(keys[index : index + 2])):
            gap = CLOSE
        else:
            gap = PHRASE if after in small or before in leaning else ANYWHERE
        gaps.append(gap._replace(keep=gap.keep + 4 + 4 * pause) if pause > PAUSE else gap)
    return gaps[: len(words)]


def _ends_sentence(text: str, following: str, is_small: bool) -> bool:
    """The next word settles an ellipsis, and an abbreviation such as "p.m."."""
    if text.endswith(("..", "…")):
        return not following[0].islower()
    return ends_sentence(text) or (text[-1] == "." and is_small and following.istitle())


def _tied(words: Sequence[TimedWord], keys: list[str], language: str) -> Iterator[int]:
    """The indexes of the words that are tied to the one before them."""
    texts = [" " * bool(word.space) + word.text for word in words]
    text, phrases = "".join(texts), _PHRASES.get(language, set())
    inside = flags_of(((tie.start + 1, tie.end) for tie in find_ties(text, language)), len(text))
    openers = {phrase[0] for phrase in phrases}
    for index, offset in enumerate(accumulate(map(len, texts[:-1]))):
        typed = words[index].text.removesuffix(".")
        is_title = typed.lower() in TITLES or typed in CAPITAL_TITLES
        # After a number, "ms" is a unit.
        if inside[offset] or (is_title and not (index and keys[index - 1].isdigit())):
            yield index + 1
        for stop in range(index + 2, index + 5) if keys[index] in openers else ():
            is_unbroken = all(word.text[-1].isalnum() for word in words[index : stop - 1])
            if is_unbroken and tuple(keys[index:stop]) in phrases:
                yield from range(index + 1, stop)
