import io
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from phraselight import progress
from phraselight.cards.designer import Design, Designer
from phraselight.cards.options import CardOptions
from phraselight.cards.sheets.batch import Batch
from phraselight.cards.sheets.rows import Post
from phraselight.phrases.views import imagine as imagining
from tests.cards.looking import pdf_texts

QUOTES = Path(__file__).parents[2] / "examples" / "quotes.csv"
SMALL = ("--size", "200x200")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def generator(tmp_path_factory, monkeypatch):
    """Stands in for the picture generator, and records what it is asked for."""
    calls, picture = [], tmp_path_factory.mktemp("pictures") / "picture.png"
    Image.new("RGB", (64, 64), (0, 60, 0)).save(picture)

    def imagine(phrases, **options):
        calls.append((phrases, options))
        return [imagining.Picture(p, None if p == "blocked" else picture) for p in phrases]

    monkeypatch.setattr(imagining, "imagine", imagine)
    return calls


def names(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def test_a_text_becomes_a_square_card(cli):
    result = cli("card", "Life is defined more by its risks.", "-o", "card.png")
    assert (result.code, result.out, result.err) == (0, "", "")
    assert Image.open("card.png").size == (1080, 1080)


def test_a_card_goes_through_pipes(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"**Hi**\n"))))
    result = cli("card", "-", "-o", "-", "--to", "svg", *SMALL)
    assert result.out.startswith("<svg")
    assert names() == []


def test_a_card_does_not_replace_its_own_photo(cli):
    Image.new("RGB", (64, 64)).save("photo.png")
    result = cli("card", "**a**", "--background", "photo.png", "-o", "./photo.png", *SMALL)
    assert result.code == 1 and "--force" in result.err
    assert Image.open("photo.png").size == (64, 64)


def test_each_row_becomes_a_file_with_a_safe_name(cli):
    rows = ["../../**up**/CON", "", "Café **déjà** vu, isn't it?", "**!!**", "**!!**"]
    Path("in.txt").write_text("\n".join([*rows, "**long** " * 20]), encoding="utf-8")
    result = cli("card", "-i", "in.txt", "-o", "cards", "--to", "svg", "--size", "400x400")
    assert result.err == "Wrote 5 cards to cards\n"
    assert names("cards") == [
        "001-up-con.svg",
        "002-cafe-deja-vu-isnt-it.svg",
        "003-card.svg",
        "004-card.svg",
        f"005{'-long' * 9}.svg",
    ]


def test_a_deck_has_a_page_for_each_row_in_order(cli):
    cli("card", "-i", QUOTES, "--by-column", "source", "--by", "Anon", "-o", "deck.pdf")
    pages = [" ".join(page.split()) for page in pdf_texts(Path("deck.pdf").read_bytes())]
    assert len(pages) == 8
    assert pages[0] == "Small steps still cross the mountain. Trail notes"
    assert pages[-1] == "The garden grows at night too. Anon"


def test_a_batch_reports_its_progress(tmp_path):
    posts, heard = [Post("**a**", CardOptions(size=(200, 200)))] * 2, []
    with progress.listening(lambda *step: heard.append(step)):
        Batch(Designer(), posts).write_folder(tmp_path, "png")
    assert heard == [(label, done, 2) for label in ("Laying out", "Drawing") for done in range(3)]


def test_the_words_and_the_subline_follow_the_flags(cli, monkeypatch):
    drawn = []
    monkeypatch.setattr(Design, "draw", lambda design, _: drawn.append(design) or b"")
    flags = ["--top", 2, "--always", "is", "--never", "risks", "--subline", "3 May"]
    text = '"Life" is defined more by its risks.'
    assert cli("card", text, *flags, "--language", "sv", "-o", "a.png").code == 0
    stressed = [word.text for word in drawn[0].emphasis.words if word.emphasized]
    assert len(stressed) == 2 and "is" in stressed and "risks" not in stressed
    shown = "".join(run.shown for run in drawn[0].scenes[0].runs())
    assert shown.startswith("”LIFE”") and shown.endswith("3 May")


@pytest.mark.parametrize("name", ["a.jpg", "a.JPEG", "a.webp"])
def test_a_card_replaces_an_earlier_card_but_not_a_photo(cli, name):
    assert [cli("card", "**a**", "-o", name, *SMALL).code for _ in range(2)] == [0, 0]
    Image.effect_noise((64, 64), 50).save(name)
    result = cli("card", "**a**", "-o", name, *SMALL)
    assert result.code == 1 and "--force" in result.err
    assert Image.open(name).size == (64, 64)


@pytest.mark.parametrize(("output", "limit"), [("deck.pdf", 1000), ("cards", 5000)])
def test_too_many_rows_are_refused(cli, output, limit):
    Path("in.txt").write_text("a few words\n" * (limit + 1))
    result = cli("card", "-i", "in.txt", "-o", output)
    assert result.code == 1 and f"limit of {limit:,}" in result.err


def test_an_interrupted_batch_leaves_only_whole_cards(cli, monkeypatch):
    draw = Design.draw

    def failing(design, kind):
        if design.emphasis.text != "one":
            raise KeyboardInterrupt
        return draw(design, kind)

    monkeypatch.setattr(Design, "draw", failing)
    Path("in.txt").write_text("**one**\n**two**\n")
    assert cli("card", "-i", "in.txt", "-o", "cards", *SMALL).code == 130
    assert names("cards") == ["001-one.png"]
    Image.open("cards/001-one.png").load()


def test_imagine_puts_a_picture_of_the_stressed_words_behind_the_text(cli, generator):
    text = "**Small steps** cross the **mountain**"
    assert cli("card", text, "--imagine", "--seed", 7, "-o", "a.png", *SMALL).code == 0

    assert generator == [(["Small steps, mountain"], {"seed": 7})]
    assert Image.open("a.png").getpixel((0, 0)) == (0, 60, 0)


def test_a_blocked_picture_gets_a_warning_and_a_dark_background(cli, generator):
    Path("in.txt").write_text("**blocked**\n**fine**\n")
    result = cli("card", "-i", "in.txt", "--imagine", "--theme", "marker", "-o", "out", *SMALL)
    assert result.code == 0 and 'no picture of "blocked"' in result.err
    assert max(Image.open("out/001-blocked.png").getpixel((0, 199))) < 100
    assert Image.open("out/002-fine.png").getpixel((0, 0)) == (0, 60, 0)


@pytest.mark.parametrize(
    "arguments",
    [
        ("**a**", "-o", "file/card.png"),
        ("-i", QUOTES, "-o", "file"),
        ("-i", QUOTES, "-o", "file/cards"),
        ("-i", QUOTES, "-o", "file/deck.pdf"),
        ("**a**\n" * 90, "-o", "card.png"),
    ],
)
def test_a_job_that_cannot_end_well_stops_before_the_generator_runs(cli, generator, arguments):
    Path("file").touch()
    result = cli("card", *arguments, "--imagine")
    assert (result.code, result.err.count("\n"), generator, names()) == (1, 1, [], ["file"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("-o", "a.png"), "give one text"),
        (("a", "-i", QUOTES, "-o", "a.png"), "not both"),
        (("a", "-o", "a.gif"), "png, jpg, webp, svg or pdf"),
        (("-i", QUOTES, "-o", "out", "--theme", "fancy"), "no theme"),
        (("-i", QUOTES, "-o", "out", "--language", "german"), "no language"),
        (("-i", QUOTES, "-o", "out", "--top", "-1"), "top must be"),
        (("a", "-o", "a"), "names no format"),
        (("a", "-o", "a.png", "--to", "pdf"), "does not agree"),
        (("-i", QUOTES, "-o", "a.png"), "only one card"),
        (("-i", QUOTES, "-o", "-", "--to", "png"), "only a PDF"),
        (("-i", QUOTES, "-o", "out", "--by-column", "who"), "Choose one with --by-column"),
        (("a", "-o", "a.png", "--seed", "0"), "only with --imagine"),
        (("a", "-o", "a.png", "--by-column", "who"), "only with -i"),
        (("a", "-o", "a.png", "--imagine", "--background", "b.png"), "do not go together"),
    ],
)
def test_a_wrong_call_exits_with_2_and_says_why(cli, arguments, message):
    result = cli("card", *arguments)
    assert (result.code, names()) == (2, [])
    assert message in result.err


def test_help_loads_nothing_heavy_and_a_card_needs_only_the_base_install():
    script = """
import sys
from phraselight.cli.main import run
run(["card", "--help"])
assert not {"typst", "onnxruntime", "numpy", "PIL", "fontTools"} & set(sys.modules)
sys.modules.update(dict.fromkeys(["torch", "transformers", "sklearn", "scipy", "safetensors"]))
sys.exit(run(["card", "Never stop learning.", "-o", "a.png", "--size", "200x200"]))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr, names()) == (0, "", ["a.png"])
