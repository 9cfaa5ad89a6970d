"""The endings that firms' names share: "Ltd", "GmbH & Co. KG", "Holdings Inc."."""

from collections.abc import Sequence
from functools import cache

import regex

_CLEAR = """
    aps berhad bhd bv bvba corp corporation eirl eurl gbr gmbh inc incorporated kft kgaa limitada
    limited llc llp ltd ltda ltée mbh nv ohg oyj plc pllc pte pty pvt sarl sasu sdn sprl srl sro
    zrt
""".split()
_AMBIGUOUS = "ab ag as asa co cv doo ev kg kk lda lp oy pc sa sas se sl snc spa spzoo ug".split()
"""These are also units, codes and words, so they are no sign that a list is one of firms."""
_GENERIC = """
    associates bros brothers cie company enterprise enterprises group groupe gruppe
    haftungsbeschränkt holding holdings industries international partners partnership private
    public sons ventures
""".split()
_ANYWHERE = (
    r"\b(?:ООО|ОАО|ЗАО|ПАО|ТОВ)\b|(?:股份)?有限(?:责任)?公司|(?:株式|有限|合同)会社|주식회사"
)
_LEAST_SHARE = 0.02


def _any_of(forms: Sequence[str]) -> str:
    """Also as in "S.A.", "A/S" and "Sp. z o.o."."""
    spelt = (r"(?:[./] ?| (?=z|o\.))?".join(form) for form in sorted(forms, key=len, reverse=True))
    return rf"(?:{'|'.join(spelt)})\b"


@cache
def _sign() -> regex.Pattern[str]:
    return regex.compile(rf"\s{_any_of(_CLEAR)}|{_ANYWHERE}", regex.I)


@cache
def _ending() -> regex.Pattern[str]:
    """Compiled only when it is needed, as that takes a good part of a second."""
    forms = rf"(?:{_any_of([*_CLEAR, *_AMBIGUOUS, *_GENERIC])}(?:[\s.,&+()]|and |de )*+)++"
    return regex.compile(rf"(?<=\w\W?)[\s,(]+(?:& ?|and )?(?=(\w)){forms}$|{_ANYWHERE}", regex.I)


def are_firms(phrases: Sequence[str]) -> bool:
    sample = phrases[:: len(phrases) // 1000 + 1]
    return sum(bool(_sign().search(text)) for text in sample) >= max(2, _LEAST_SHARE * len(sample))


def abbreviated(name: str) -> str:
    """`name` with its ending cut to a letter. That counts for little, and Ltd matches Limited."""
    return _ending().sub(lambda match: f" {match[1] or ''}", name).strip() or name
