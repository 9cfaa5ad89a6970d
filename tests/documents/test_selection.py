import random
import re

import pytest
from hypothesis import given, strategies as st
from pptx import Presentation

from phraselight import emphasize_file
from phraselight.documents.document import Document
from phraselight.documents.draft import Draft
from phraselight.documents.options import Options
from phraselight.text.passage import Passage

FILLER = ["Yeah, I mean, you know.", "Um, so, like, yeah.", "And so it is."]
LINES = [
    "We opened the bakery with {} pounds.",
    "The ovens are not cheap, and they broke {} times.",
    "My neighbour ordered {} baguettes for a wedding.",
    "Nobody tells you about the paperwork.",
    "Not refundable.",
    "Flour doubled in price within {} weeks.",
    *FILLER,
]


def talk(seed, size):
    rng = random.Random(seed)
    return [rng.choice(LINES).format(rng.randrange(2, 900)) for _ in range(size)]


def as_srt(lines):
    clock = "00:{:02}:{:02},000".format
    return "".join(
        f"{n + 1}\n{clock(*divmod(n, 60))} --> {clock(*divmod(n + 1, 60))}\n{line}\n\n"
        for n, line in enumerate(lines)
    )


FORMATS = {"srt": as_srt, "md": "\n\n".join, "txt": "\n".join}


def bold_words(marked):
    return [
        word
        for _, span in re.findall(r"(\*\*|<b>)(.*?)(?:\1|</b>)", marked)
        for word in span.split()
    ]


@pytest.mark.parametrize("density", [None, 0.03, 0.2, 0.4])
def test_a_long_transcript_gets_its_share_from_the_bundled_model(tmp_path, density):
    lines = talk(0, 300)
    (source := tmp_path / "in.srt").write_text(as_srt(lines))
    emphasize_file(source, tmp_path / "out.srt", density=density)
    marked = (tmp_path / "out.srt").read_text()
    share = len(bold_words(marked)) / len(" ".join(lines).split())
    assert share == pytest.approx(density or 0.1, rel=0.1)
    assert all(marked.count(line) == lines.count(line) for line in FILLER)


def test_captions_that_are_all_filler_get_no_marks(cli, tmp_path):
    (source := tmp_path / "filler.srt").write_text(as_srt(FILLER))
    assert cli("emphasize", "-i", source).out == as_srt(FILLER)


def test_a_short_document_gets_a_mark(mark):
    assert bold_words(mark(as_srt([*FILLER, "It was the paperwork."]), "srt")) == ["paperwork"]


def test_separate_texts_each_get_a_word_unless_a_density_is_given(mark):
    lines = "\n".join(talk(1, 2500))
    assert all("**" in line for line in mark(lines, "txt").splitlines())
    marked = mark(lines, "txt", density=0.0004)
    assert 6 <= len(bold_words(marked)) <= 8
    assert marked.replace("**", "") == lines


def test_top_still_marks_every_passage(mark):
    assert mark(as_srt(talk(2, 20)), "srt", top=1).count("<b>") == 20


@pytest.mark.parametrize("suffix", FORMATS)
@given(st.integers(0, 999), st.integers(1, 25), st.floats(0.01, 1), st.lists(st.just("ovens")))
def test_a_second_run_changes_nothing(mark, suffix, seed, size, density, always):
    source = FORMATS[suffix](["The paperwork grew.", *talk(seed, size)])
    once = mark(source, suffix, density=density, always=always)
    assert once != source
    assert mark(once, suffix, density=density, always=always) == once


def test_the_authors_marks_count_towards_the_share(mark):
    plain = ["My neighbour ordered baguettes for her daughter's wedding this spring."] * 3
    own = "We opened the **little bakery** with a loan last year."
    assert len(bold_words(mark("\n\n".join([own, *plain]), "md"))) == 4


def test_a_title_slide_is_left_alone_unless_words_are_asked_of_it(model, tmp_path):
    deck = Presentation()
    for layout, text in ((0, "An extraordinary introduction"), (1, "Sales rose in spring")):
        slide = deck.slides.add_slide(deck.slide_layouts[layout])
        slide.shapes.title.text, slide.placeholders[1].text = "Our year", text
    deck.save(tmp_path / "in.pptx")

    def bold(**options):
        emphasize_file(tmp_path / "in.pptx", tmp_path / "out.pptx", model=model, **options)
        bodies = (slide.placeholders[1] for slide in Presentation(tmp_path / "out.pptx").slides)
        return [any(run.font.bold for run in b.text_frame.paragraphs[0].runs) for b in bodies]

    assert bold() == [False, True]
    assert bold(top=1) == [True, True]


def test_a_draft_chooses_again_without_scoring_again(model, scorer):
    document = Document([Passage.of("a neighbour ordered extraordinary bread")] * 2, None)
    draft = Draft(document, Options(model=model))

    def words(**asked):
        return [[span.text for span in text.spans] for text in draft.with_options(**asked).texts()]

    assert words() == [["extraordinary"], []]
    assert words(density=0) == [[], []]
    assert words(always="bread") == [["bread"], ["bread"]]
    assert words(never="extraordinary") == [["neighbour"], []]
    assert words() == [["extraordinary"], []]
    assert len(scorer.seen) == 2


GERMAN = "Wir backen jeden Morgen frisches Brot für das ganze Viertel."
ENGLISH = "We bake fresh bread for the whole street every morning."


def languages(ssml):
    return re.findall('xml:lang="(.*?)"', ssml)


def test_ssml_has_the_language_of_the_document_and_of_each_paragraph_of_a_mixed_one(mark):
    assert languages(mark(f"{GERMAN}\nAgenda", "txt", "ssml")) == ["de"]
    assert languages(mark(GERMAN, "md", "ssml", language="DE_at")) == ["de-AT"]
    assert languages(mark(f"{GERMAN}\n\n{ENGLISH}", "md", "ssml"))[1:] == ["de", "en-US"]


def test_azure_gets_no_emphasis_inside_a_paragraph(mark):
    said = mark(f"{ENGLISH}\n{ENGLISH}", "txt", "ssml", engine="azure", voice="en-US-GuyNeural")
    assert "<emphasis" in said
    assert "<p>" not in said
    assert said.count("<break") == 2


def test_a_text_drawn_twice_at_one_time_is_marked_alike_and_counted_once(model):
    options = Options(model=model)
    runs = Passage.of("a neighbour ordered extraordinary bread").runs
    document = Document([Passage(runs, 0, 2), Passage(runs, 0, 2), Passage(runs, 2, 4)], None)
    choices = Draft(document, options).choices()
    assert [len(choice.added.spans) for choice in choices] == [1, 1, 0]
