"""Column names: how they are compared, told apart, and known to mean "the phrase"."""

import re
import unicodedata
from collections.abc import Iterable

# The earlier line wins when a table has names from several.
_RANKED = (
    "phrase, phrases",
    "keyword, keywords, key word, keyphrase, keyword text, query, queries, top queries, term,"
    " terms, search term, search terms, search query, search queries, search keyword, suchbegriff,"
    " suchanfrage, mot clé, mots clés, requête, palabra clave, palavra chave, zoekwoord",
    "text, texts, texte, texto",
    "title, titles, name, names, product name, product title, item name, caption, headline, quote,"
    " titel, titre, título, nom, nombre",
    "product, products, item, items, tag, tags, word, words, entity, sentence, question",
)
_RANKS = {name: rank for rank, names in enumerate(_RANKED) for name in names.split(", ")}
_WEIGHT = re.compile(
    r"\b(volumen?|suchvolumen|searches|count|frequency|weight|wt|gewicht|poids|peso|impressions)\b"
)
_GAPS = re.compile(r"[\s_\-\u200b\ufeff]+")


def plain(name: str) -> str:
    """`name` without the differences of case and spacing that people do not see."""
    return _GAPS.sub(" ", unicodedata.normalize("NFKC", name).casefold()).strip()


def rank(name: str) -> int | None:
    """How surely `name` is that of a column of phrases: 0 is surest, None is not at all."""
    return _RANKS.get(plain(name))


def is_weight(name: str) -> bool:
    return _WEIGHT.search(plain(name)) is not None


def find(asked: str, names: list[str]) -> int | None:
    """The index of a column or sheet, by its name, its name in another case, or its position."""
    places = [str(place) for place in range(1, len(names) + 1)]
    spellings = ((asked, names), (plain(asked), list(map(plain, names))), (asked, places))
    return next((among.index(name) for name, among in spellings if name in among), None)


def distinct(names: Iterable[str]) -> list[str]:
    """A name for each column: repeats get a number, and blanks are called by their place."""
    given = [
        name if name.strip() else f"column {place}" for place, name in enumerate(names, start=1)
    ]
    taken = set(given)
    counts: dict[str, int] = {}
    result = []
    for name in given:
        numbered = name
        while name in counts and numbered in taken:
            counts[name] += 1
            numbered = f"{name} ({counts[name]})"
        counts.setdefault(name, 1)
        taken.add(numbered)
        result.append(numbered)
    return result


def quoted(text: str) -> str:
    """A cell or name as a message shows it."""
    return f'"{shortened(text)}"'


def shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 60 else f"{text[:59]}…"


def listed(names: list[str]) -> str:
    more = f" and {len(names) - 40:,} more" if len(names) > 40 else ""
    return ", ".join(map(shortened, names[:40])) + more
