"""Grouping with real weights, on small lists of the kinds that people bring."""

import pytest

from phraselight import group
from phraselight.phrases.clustering.agreement import agreement
from tests.phrases import lists


@pytest.mark.parametrize(("name", "least"), [("THINGS", 0.9), ("KEYWORDS", 0.9), ("ANSWERS", 0.7)])
def test_the_released_views_find_the_classes(real_views, name, least):
    classes = getattr(lists, name)
    phrases, truth = lists.rows(classes)
    assert agreement(truth, group(phrases, k=len(classes), by=real_views).labels).acc >= least


@pytest.mark.parametrize(("name", "least"), [("THINGS", 0.9), ("KEYWORDS", 0.95), ("ANSWERS", 0.9)])
def test_the_default_finds_the_classes_and_their_number(name, least):
    classes = getattr(lists, name)
    phrases, truth = lists.rows(classes)
    assert agreement(truth, group(phrases, k=len(classes)).labels).acc >= least
    assert abs(len(group(phrases).names) - len(classes)) <= 1


GERMAN = (
    "Akkuschrauber mit Koffer|Bohrmaschine mit Zubehör|Stichsäge mit Laser|Winkelschleifer mit "
    "Scheibe;Futter für Hunde|Leine für Welpen|Kratzbaum für Katzen|Käfig für Hamster;Vollmilch 1 "
    "Liter|Erdbeerjoghurt|Frischkäse|Süßrahmbutter"
)
MISSPELT = (
    "wireless keyboard|wirless keybord|keyboard wireless;vacuum cleaner|vacum cleener|cordless "
    "vacuum cleaner;washing machine|washng machne|washing machine 8kg;coffee grinder|cofee grindr|"
    "electric coffee grinder"
)
GLOVES = (
    "nike running gloves|nike gloves men|nike gloves women;wool gloves|leather gloves|cotton "
    "gloves;best gloves for skiing|best gloves for cycling|best gloves for winter"
)
COMPLAINTS = (
    "rent is too high|cannot afford rent|housing costs;buses are late|no buses at night|train "
    "delays;don't know|dont know|n/a|none|-|?"
)
VOLUMES = "wool gloves|leather gloves;garden hose|garden rake|garden spade"


@pytest.mark.parametrize(
    ("listed", "options"),
    [
        (MISSPELT, {"k": 4}),
        (GLOVES, {"k": 3}),
        (COMPLAINTS, {"k": 2, "other": True}),
        (VOLUMES, {"k": 2, "weights": [9000, 5000, 30, 20, 10]}),
    ],
    ids=["misspelt", "gloves", "non-answers", "volumes"],
)
def test_short_awkward_lists_fall_into_their_groups_under_names_they_bear_out(listed, options):
    wanted = [part.split("|") for part in listed.split(";")]
    phrases = [phrase for part in wanted for phrase in part]
    found = group(phrases, **options)
    assert lists.parts(found, phrases) == set(map(frozenset, wanted))
    for label, name in enumerate(found.names[: options["k"]]):
        members = " ".join(member.phrase for member in found.members(label))
        assert set(name.replace(",", "").split()) <= set(members.split())
        assert name not in ("for", "best", "are")


def test_a_german_list_is_read_as_such_and_has_no_function_word_for_a_name():
    phrases = GERMAN.replace(";", "|").split("|")
    found = group(phrases, k=3)
    assert found == group(phrases, k=3, language="de") != group(phrases, k=3, language="en")
    assert not {"mit", "für"} & {part for name in found.names for part in name.split(", ")}


def test_a_new_typo_is_assigned_as_the_word_that_was_meant():
    found = group(MISSPELT.replace(";", "|").split("|"), k=4)
    later = found.assign(["vaccum", "keybaord", "grnder"])
    assert lists.named(later) == ["vacuum cleaner", "wireless keyboard", "coffee grinder"]
