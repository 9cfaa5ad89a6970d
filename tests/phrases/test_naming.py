from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st

from phraselight import embed, group
from phraselight.phrases.naming.names import Sample, name_groups
from phraselight.phrases.views.encoders.encoder import WORD, Fills

THINGS = (Path(__file__).parents[2] / "examples" / "things.txt").read_text().split()


def encode(texts):
    return embed(texts, by="spelling")


def names(*groups, language="en", words=None):
    samples = []
    for phrases in (listed.split("|") for listed in groups):
        chances = np.full((len(phrases), 1), 0.9, np.float32)
        fills = words and Fills(np.full(chances.shape, words, WORD), chances)
        samples.append(Sample(phrases, encode(phrases), fills))
    return name_groups(samples, language, encode)


def test_things_are_named_by_their_kind():
    found = group(THINGS, k=3)
    assert [found.names[label] for label in found.labels] == ["fruits", "cities", "tools"] * 10


def test_a_guessed_kind_that_the_members_do_not_bear_out_is_dropped():
    assert names("Peru|Chad|Fiji|Laos", words="awards") == ["mixed, e.g. Peru, Chad, Fiji"]


def test_a_name_is_the_whole_run_that_the_phrases_share_as_they_spell_it():
    machines = "|".join(f"{make} Washing Machine 8kg" for make in ("Bosch", "Miele", "Beko", "AEG"))
    hotels = "New York hotels|flats in New York|New York weather|visit New York"
    assert names(machines, hotels) == ["Washing Machine", "New York"]


def test_a_verb_keeps_the_particle_that_always_follows_it():
    assert names("sign up form|how to sign up|sign up today") == ["sign up"]
    assert names("rent is up|rent up again|rent increase|rent too high") == ["rent"]


def test_a_few_titles_with_no_word_in_common_are_not_named_by_one_product():
    audio = ["Sony WH-1000XM5 Headphones", "Apple AirPods Pro 2", "Bose QuietComfort Earbuds"]
    audio += ["JBL Tune 510BT Wireless On-Ear", "Sennheiser HD 560S"]
    food = ["Dry Cat Food 3kg", "Dog Food Pouches in Gravy", "Kitten Wet Food"]
    assert group(audio + food, k=2).names[0].startswith("Headphones")


def name_of(phrases):
    return group(phrases.split("|"), k=1).names[0].lower()


@pytest.mark.parametrize(
    ("phrases", "name"),
    [
        (
            "Hardly helpful at the desk|I wish reception were more helpful|Less than helpful "
            "waiters|Staff could have been more helpful|The porter was far from helpful",
            "not helpful",
        ),
        ("No privacy at all|More privacy please|Lack of privacy|too little privacy", "no privacy"),
        ("Das Bad war nicht sauber|Der Boden ist nicht sauber|Nicht sauber genug", "nicht sauber"),
        (
            "Staff could not have been more helpful|Porters couldn't be more helpful|Helpful cooks",
            "helpful",
        ),
        (
            "My wife and I didn't like the food|By Friday I could not eat the food|"
            "On two of the days I never got my food",
            "food",
        ),
    ],
)
def test_a_name_keeps_the_negation_of_its_phrases_or_names_only_their_subject(phrases, name):
    assert name_of(phrases) == name


def test_a_quality_on_which_the_phrases_are_split_is_no_name():
    phrases = "My parcel came fast|Shipping was fast|The courier is very fast|Fast shipping|"
    phrases += (
        "Slow postage again|The van was slow to come|Postage is not fast|Delivery speed varies"
    )
    assert not {"fast", "slow"} & set(name_of(phrases).replace(",", "").split())


def test_statements_that_no_short_name_fits_give_the_most_typical_as_an_example():
    phrases = [
        "I had to send the thing back to the shop three times",
        "It died on me one day after it came out of the box",
        "Their repair people kept mine for over a month",
        "My brother thinks that the colour is a bit much",
    ]
    assert name_of("|".join(phrases)) in [f"mixed, e.g. {p.lower()}" for p in phrases[:3]]


@pytest.mark.parametrize(
    ("phrases", "name"),
    [
        ("Paris|Lisbon|Oslo|Madrid|Cairo|Tokyo", "cities"),
        ("Paris|Lisbon|Oslo|Kenya|Peru|Norway|Tuscany|Siberia", "places"),
    ],
)
def test_a_kind_is_as_broad_as_its_members_need(phrases, name):
    assert name_of(phrases) == name


def test_a_word_that_few_phrases_bear_out_does_not_stand_alone():
    phrases = "Update my address|My address is wrong|Change my phone number|I have a new phone|"
    phrases += "Correct my surname|Edit my email|My date of birth has a typo"
    name = name_of(phrases)
    assert {"address", "phone"} <= set(name.replace(",", "").split()) or "e.g." in name


def test_a_phrase_whose_negation_most_lack_does_not_name_them():
    phrases = "It is not stolen|It was stolen at noon|I think it was stolen on the bus|"
    phrases += "It got stolen last night|That was around noon"
    assert "not" not in name_of(phrases).split()


def test_a_word_that_every_group_has_names_none():
    assert (
        names("red gloves|red hat gloves|gloves red", "ski gloves|gloves for ski|gloves ski")[0]
        != "gloves"
    )


@pytest.mark.parametrize(
    ("language", "phrases", "word"),
    [
        ("fr", "sac pour chien|lit pour chat|cage pour oiseau", "pour"),
        ("sv", "säng för hund|bur för fågel|mat för katt", "för"),
        ("ja", "犬の服|猫の餌|鳥の籠", "の"),
        ("en", "tea vs coffee|rice vs pasta|cat vs dog", "vs"),
        ("en", "not cheap|not open|not clean", "not"),
    ],
)
def test_a_function_word_is_never_a_name(language, phrases, word):
    (name,) = names(phrases, language=language)
    assert word not in name.split(", ")


@given(
    st.lists(
        st.lists(st.sampled_from(["a", "A", "a 2", "!", "bus", "long " * 20]), min_size=1),
        min_size=1,
    )
)
def test_names_are_short_distinct_and_never_blank(groups):
    found = names(*map("|".join, groups))
    assert len({name.casefold() for name in found}) == len(groups)
    assert all(name.strip() and len(name) <= 44 for name in found)
