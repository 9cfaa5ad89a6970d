"""Rows of totals above or below an export's data, told from a phrase such as "total"."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache

from phraselight.files.tables import names
from phraselight.files.tables.cells import Cells, as_text, is_blank
from phraselight.files.tables.numbers import figures_in, is_no_figure, looks_numeric

# These could be somebody's keyword.
_WORDS = (
    "total, totals, sum, gesamt, summe, totaux, somme, totale, totali, totales,"
    " totais, suma, soma, somma, totaal, totalen, totalt, summa, i alt, yhteensä, razem, łącznie,"
    " ogółem, celkem, spolu, összesen, toplam, jumlah, tổng, итого, всего, итог, всього, разом,"
    " σύνολο, المجموع, الإجمالي, कुल, รวม, 合計, 合计, 总计, 總計, 総計, 합계, 총계"
)
# Nobody means these as a phrase, when they have figures beside them.
_LABELS = (
    "grand total, grand totals, subtotal, sub total, overall total, report total, total result,"
    " total and average, totals and averages, gesamtergebnis, gesamtsumme, zwischensumme,"
    " total général, sous total, total general, suma total, total geral, totale complessivo,"
    " totale generale, eindtotaal, totalsumma, hovedtotal, totalsum, kaikki yhteensä, suma końcowa,"
    " suma całkowita, celkový součet, végösszeg, genel toplam, total keseluruhan, tổng cộng,"
    " общий итог, загальний підсумок, γενικό άθροισμα, ผลรวมทั้งหมด, 総合計, 총합계"
)
_WORD_SET, _LABEL_SET = (set(map(names.plain, text.split(", "))) for text in (_WORDS, _LABELS))
# "Total: Search terms", "Total - all campaigns" or "Total (12)".
_REMARK = re.compile(r"[:：(（]| [-–—] ")
_SUM = re.compile(r"=(?:SUM|SUBTOTAL)\(", re.IGNORECASE)
_MOST = 20
# Exports round their figures.
_TOLERANCE = 0.01


class Verdict(Enum):
    """What a row at either end is. The value ends a message about it."""

    TOTAL = "is a row of totals, and was left out. If it is a phrase, move it among the other rows."
    UNLABELED = "looks like a row of totals. It has no phrase, and was kept as a blank one."
    PHRASE = "was read as a phrase, as its figures are no totals. Delete it if it is none."


@dataclass(frozen=True)
class _Candidate:
    """A row with figures, and with no text, or the word for a total as its first."""

    row: Cells
    column: int | None = None
    is_sure: bool = False
    has_remark: bool = False


def find_totals(rows: Sequence[Cells], width: int) -> dict[int, Verdict]:
    """The rows to tell of, by index. `rows` has no empty ones, and `width` is the header's."""
    candidates: dict[int, _Candidate] = {}
    for end in (range(len(rows)), range(len(rows) - 1, -1, -1)):
        for index in end[:_MOST]:
            if (candidate := _candidate(rows[index], width)) is None:
                break
            candidates[index] = candidate
    if not 0 < len(candidates) < len(rows):
        return {}
    data = _Data([row for index, row in enumerate(rows) if index not in candidates])
    first = next(index for index in range(len(rows)) if index not in candidates)
    sure = [i for i, row in candidates.items() if row.is_sure or data.bears_out(row, i > first)]
    verdicts = {}
    for index, candidate in sorted(candidates.items()):
        if candidate.column is not None:
            # "Total: Other search terms" adds up rows that are not there, beside one that adds up.
            is_total = index in sure or (sure and candidate.has_remark)
            verdicts[index] = Verdict.TOTAL if is_total else Verdict.PHRASE
        elif any(map(is_blank, candidate.row)) and data.adds_up_to(candidate.row):
            verdicts[index] = Verdict.UNLABELED
    return verdicts


def _candidate(row: Cells, width: int) -> _Candidate | None:
    cells = [as_text(cell) for cell in row]
    has_sum = any(map(_SUM.match, cells))
    if not has_sum and not any(map(looks_numeric, cells)):
        return None
    texts = (i for i, text in enumerate(cells) if not (looks_numeric(text) or is_no_figure(text)))
    if (column := next(texts, None)) is None or _SUM.match(cells[column]):
        return _Candidate(row)
    label, *remark = _REMARK.split(cells[column], maxsplit=1)
    if (label := names.plain(label)) not in _WORD_SET | _LABEL_SET:
        return None
    # Google Analytics puts the label in a cell of its own, past the header's last.
    is_sure = label in _LABEL_SET or has_sum or 0 < width <= column
    return _Candidate(row, column, is_sure, bool(remark))


class _Data:
    """The rows that are surely no totals."""

    def __init__(self, rows: list[Cells]) -> None:
        self._rows = rows
        self._figures = cache(lambda column: figures_in(self._column(column)))

    def adds_up_to(self, row: Cells) -> bool:
        return any(
            math.isclose(figure, sum(parts), rel_tol=_TOLERANCE)
            for figure, parts in self._beside(row, range(len(row)))
            # The numbers of the first three rows add up by chance.
            if [part for part in parts[:4] if part] != [1, 2]
        )

    def bears_out(self, candidate: _Candidate, is_below: bool) -> bool:
        if (column := candidate.column) is None:
            return False
        row = candidate.row
        pairs = self._beside(row, range(column + 1, len(row)))
        if any(figure >= sum(parts) * (1 - _TOLERANCE) for figure, parts in pairs):
            return True
        # Figures left of the label may as well be ids or ranks.
        if not pairs or (label := as_text(row[column])).islower():
            return self.adds_up_to(row)
        # An average, or a count of distinct people, is less than the sum. A capital tells those
        # among keywords, and so does the largest figure, unless that is just the top of a ranking.
        texts = self._column(column)
        stands_out = label != label.lower() and all(text == text.lower() for text in texts)
        return any(
            (stands_out and figure >= min(parts)) or (is_below and figure > max(parts))
            for figure, parts in pairs
        )

    def _beside(self, row: Cells, columns: range) -> list[tuple[float, list[float]]]:
        """Each figure of `row`, with those of the data in its column."""
        return [
            (figure, self._figures(column))
            for column in columns
            for figure in figures_in([as_text(row[column])])
            if any(self._figures(column))
        ]

    def _column(self, column: int) -> Iterable[str]:
        return (as_text(row[column]) for row in self._rows if column < len(row))
