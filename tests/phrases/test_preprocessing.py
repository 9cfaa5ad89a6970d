"""What the encoders read: spellings of one phrase, head terms, legal forms, mixed languages."""

import pytest

from phraselight import group
from phraselight.phrases.items import collect
from phraselight.phrases.views.embedding import Embedder
from phraselight.phrases.views.languages import is_mixed
from phraselight.phrases.views.legal_forms import abbreviated
from phraselight.phrases.views.preprocessing import Preprocessor
from tests.phrases.lists import ANSWERS, KEYWORDS, THINGS, named, parts, rows


def read(phrases, by="auto", ignore=()):
    items = collect(phrases, caseless=True)
    preprocessor, _ = Preprocessor.fit(items, Embedder.of(by), ignore)
    return items.for_rows(preprocessor.preprocess(items).phrases)


@pytest.mark.parametrize(
    "spellings",
    [
        "economy|the economy|Economy.|econmy|the econmy|Econmy!",
        "healthcare|health care|Health-care|helthcare|our healthcare",
        "obamacare|obamacre|Obama care",
    ],
)
def test_spellings_of_one_phrase_are_read_as_the_commonest(spellings):
    first, *rest = spellings.split("|")
    assert set(read([first] * 20 + rest)) == {first}


def test_spellings_of_one_answer_are_one_group_that_is_named_by_the_commonest():
    economy = ["economy"] * 30 + ["the economy"] * 15 + ["Economy."] * 8 + ["econmy"] * 2
    found = group(economy + ["crime"] * 12 + ["healthcare"] * 10, other=True)
    assert named(found) == ["economy"] * 55 + ["crime"] * 12 + ["healthcare"] * 10


def test_in_a_long_list_a_rare_word_is_not_taken_for_a_typo_of_another():
    others = [f"{a}{b}{c}ology" for a in "bdfghk" for b in "aeiou" for c in "lmnrs"]
    phrases = ("acorn", "actor", "frying pan", "flying fish", "crayfish", "catfish")
    typos = ("the economy", "economy and jobs", "econmy")
    assert read([*phrases, *typos, *others])[:9] == (*phrases, "economy", typos[1], "economy")


def test_phrases_that_differ_in_a_number_or_a_sign_are_read_as_they_are():
    phrases = ("1.5 kg", "15 kg", "1 5 kg", "-5", "5", "C", "C#", "C++", "a", "?", "!", "A 4", "4")
    assert read(phrases) == phrases


def test_a_head_term_is_read_as_the_ignored_words():
    heads = ["Running Shoes", "best running shoes 2025", "shoe for running", "runningshoes.com"]
    others = ["trail running shoes", "running shoes 12", "best"]
    found = read(heads + others, ignore=("running shoes",))
    assert found == ("running shoes",) * 4 + ("trail", "12", "best")


def test_head_terms_are_a_group_of_their_own_now_and_in_a_later_list():
    heads = ["coffee", "best coffee", "coffees", "what is coffee"]
    others = (
        "coffee grinder|burr grinder for coffee|best coffee grinder|coffee beans|arabica coffee "
    )
    others += "beans|roasted coffee beans|coffee cake recipe|easy coffee cake|coffee walnut cake"
    found = group(heads + others.split("|"), ignore="coffee")
    assert frozenset(heads) in parts(found, heads + others.split("|"))
    assert named(found.assign(["coffee 2026", "www.coffee.com"])) == ["coffee"] * 2


def test_firms_that_share_only_a_legal_form_stay_apart():
    apart = (
        "Orlo GmbH & Co. KG|Vask GmbH & Co. KG|Zeb Holdings Ltd|Kip Holdings Ltd|Ib S.A. de C.V."
    )
    apart += "|Ox S.A. de C.V.|Lux Sp. z o.o.|Pol Sp. z o.o.|ООО Юг|ООО Ока|株式会社山|株式会社川"
    same = [["Quillfern Limited", "Quillfern, Ltd.", "QUILLFERN"], ["Tarn Inc", "Tarn Corp."]]
    same += [[name] for name in apart.split("|")]
    phrases = [name for names in same for name in names]
    found = group(phrases, by="spelling", threshold=0.6)
    assert parts(found, phrases) == set(map(frozenset, same))


def test_what_only_looks_like_a_legal_form_is_left():
    phrases = ("blood type AB", "flour 5 kg", "day spa")
    assert read(phrases, by="spelling") == phrases
    assert list(map(abbreviated, ["Group", "Tesco", "Visa Inc"])) == ["Group", "Tesco", "Visa I"]


def test_rows_in_other_languages_join_the_groups_of_their_topics():
    phrases, topics = rows({topic: ANSWERS[topic] for topic in ("delivery", "price", "app")})
    foreign = {
        "delivery": "El paquete llegó con retraso|Die Lieferung hat viel zu lange gedauert",
        "price": "El precio es demasiado alto|Das ist mir einfach zu teuer",
        "app": "La aplicación se cierra al abrirla|Приложение постоянно зависает",
    }
    more, theirs = rows(foreign)
    labels = group(phrases + more).labels
    assert len(set(zip(labels, topics + theirs, strict=True))) == len(set(labels)) == 3
    assert not Embedder.of("auto", language="en").fitted(collect(phrases + more)).is_multilingual


def test_foreign_titles_with_part_numbers_make_no_list_mixed():
    titles = [f"bosch geschirrspüler vollintegrierbar edelstahl smv4{n}gx" for n in range(9)]
    assert not is_mixed(rows(KEYWORDS)[0] + titles)
    assert is_mixed(rows(KEYWORDS)[0] + [title.rpartition(" ")[0] for title in titles])


def test_foreign_names_make_no_list_mixed():
    names = "Lycée de Bordeaux|Movimiento al Socialismo|Deutsche Akademie|kostas karagiannis|"
    names += "arnold schwarzenegger|smeg sta4523 dishwasher|oleic acid"
    for listed in (THINGS, KEYWORDS):
        assert not is_mixed(rows(listed)[0] + names.split("|"))
