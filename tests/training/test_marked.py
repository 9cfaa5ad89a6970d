import io
import re
import sys
from pathlib import Path

import pytest

from phraselight import Emphasizer
from phraselight.training.marked import read_marked
from tests.tiny_emphasis import marked_lines, write_marked


def stressed(content):
    return [
        {token: share for token, share in zip(text.tokens, text.shares, strict=True) if share}
        for text in read_marked(content)
    ]


def test_repeats_of_a_text_are_votes():
    content = "Buy **fresh** bread\nBuy **fresh bread**\r\nBuy **fresh** bread\rBuy fresh bread"
    assert stressed(content) == [{"fresh": 0.75, "bread": 0.25}]


@pytest.mark.parametrize(
    "line",
    [
        "- Buy **fresh** bread",
        "-\u00a0Buy\u00a0**fresh**\u00a0bread",
        "12. Buy __fresh__ bread",
        "## Buy ***fresh*** bread",
        "> Buy [**fresh**](https://example.com) *bread*",
        "        Buy **`fresh`** bread",
        "Buy ** fresh ** bread",
    ],
)
def test_markdown_around_the_words_is_not_part_of_the_text(line):
    (text,) = read_marked(line)
    assert (text.tokens, text.shares) == (("Buy", "fresh", "bread"), (0, 1, 0))


def test_bold_covers_a_words_tokens_but_not_punctuation():
    assert stressed("**Don’t!** Pay **$5**,ok") == [{"Do": 1, "n't": 1, "$": 1, "5": 1}]


def test_a_mark_links_its_words_and_its_edges_do_not():
    (text,) = read_marked("We sell **ice cream** **here** all day")
    assert text.links == (None, None, 0, 1, 0, 0, None)


def test_front_matter_code_and_plain_lines_are_left_out():
    content = "---\ntitle: **a**\n---\n# Plain\n```\nx = **b**\n```\nKeep **this**\n"
    assert stressed(content) == [{"this": 1}]


def test_too_little_data_is_refused(cli, tmp_path):
    source = write_marked(tmp_path / "few.md", marked_lines(10) * 20)
    result = cli("train", source, "-o", tmp_path / "model")
    assert result.code == 1
    assert re.search("found 10 different texts.*at least 50", result.err)
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("line", ["", "No marks here", "Q_0_0;Owls;B|O;1|0|1;0.5"])
def test_a_file_with_nothing_to_learn_is_named(line, kit, cli, tmp_path):
    result = cli(
        "train", kit.marked, write_marked(tmp_path / "odd.txt", [line]), "-o", tmp_path / "m"
    )
    assert (result.code, "odd.txt has nothing to learn from" in result.err) == (1, True)


def test_the_example_is_enough_to_train_on(cli, tmp_path):
    example = Path(__file__).parents[2] / "examples" / "house-style.md"
    assert cli("train", example, "-o", tmp_path, "--recipe", "crf").code == 0


def test_votes_can_come_through_a_pipe(kit, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(kit.voted.read_bytes())))
    assert cli("train", "-", "-o", tmp_path, "--recipe", "crf").code == 0


def test_only_a_transformer_can_be_trained_further(kit, cli, tmp_path):
    cli("train", kit.marked, "-o", tmp_path / "crf", "--recipe", "crf")
    result = cli("train", kit.marked, "-o", tmp_path / "more", "--start-from", tmp_path / "crf")
    assert (result.code, "not a fine-tuned transformer" in result.err) == (1, True)


def test_the_bundled_model_learns_a_house_rule_from_200_lines(cli, tmp_path):
    source = write_marked(tmp_path / "style.md", marked_lines(200))
    # Fewer passes than the default, to keep the test short.
    result = cli("train", source, "-o", tmp_path / "model", "--epochs", 3)
    assert "Starting from the bundled model." in result.err
    before, after = re.fullmatch(r".*: (\S+) before, (\S+) after\n", result.out).groups()
    assert float(before) < 0.6 and float(after) > 0.9

    # Neither these numbers nor these wordings are in the training lines.
    new = {
        "The storm destroyed 85 houses overnight.": "85",
        "Happiness is eleven puppies on a sofa.": "eleven",
        "Our amazing bakery sells 600 croissants daily.": "600",
        "Six astronauts reached the frozen moon.": "Six",
        "Celebrate freedom with four delicious recipes.": "four",
        "Victory came after 19 terrible defeats.": "19",
    }

    def followed(model):
        return sum([s.text for s in model.emphasize(t).spans] == [n] for t, n in new.items())

    assert followed(Emphasizer()) <= 2
    assert followed(Emphasizer(tmp_path / "model")) >= 5
