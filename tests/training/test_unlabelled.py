import pytest

from phraselight.errors import InputError
from phraselight.training.unlabelled import read_short_texts


def test_a_file_gives_its_distinct_lines(tmp_path):
    (tmp_path / "texts.txt").write_bytes("Café open\r\n\r\n Go \r\nCafé open".encode("utf-16"))
    assert read_short_texts(tmp_path / "texts.txt") == ["Café open", "Go"]


def test_fortunes_give_sentences_without_attributions_or_drawings(tmp_path):
    entries = [
        "A slow kettle still\nboils at last. Tea rewards those who wait.\n\t-- A teapot,\n\t1901",
        "<o>--<o> |__| /// drawn here",
        "Too short.",
        "Doors open for the early guest.",
    ]
    (tmp_path / "sayings").write_text("\n%\n".join(entries) + "\n%\n")
    (tmp_path / "sayings.dat").write_text("An index is never read as text.")
    assert read_short_texts(tmp_path) == [
        "A slow kettle still boils at last.",
        "Tea rewards those who wait.",
        "Doors open for the early guest.",
    ]


def test_wordnet_gives_its_longer_examples_as_sentences(tmp_path):
    (tmp_path / "data.noun").write_text(
        '  1 A licence "with five words in quotes"\n'
        '001 03 n 01 kettle 0 000 | a pot; "a tin kettle"; "the kettle sang on the stove"\n'
    )
    assert read_short_texts(tmp_path) == ["The kettle sang on the stove."]


def test_a_source_without_texts_is_an_error(tmp_path):
    with pytest.raises(InputError, match="has no short texts"):
        read_short_texts(tmp_path)
