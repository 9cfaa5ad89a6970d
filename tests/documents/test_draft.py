import pytest

from phraselight import PhraselightError, emphasize_file
from phraselight.documents import old_draft as drafts
from phraselight.documents.old_draft import Corrections, FileDraft
from phraselight.documents.options import Options
from phraselight.documents.transcript_draft import TranscriptDraft
from phraselight.training.marked import read_marked
from tests.documents.samples import srt
from tests.documents.test_export import SAVED

TEXT = "Great bread needs only four things, and the bread then rests for hours."


def saved(folder, ending, content):
    path = folder / f"in.{ending}"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def stressed(draft, corrections):
    pairs = zip(draft.words, draft.stressed(corrections), strict=True)
    return [word.key for word, is_on in pairs if is_on]


@pytest.mark.parametrize("ending", [e for e in SAVED if e not in ("json", "sbv", "csv")])
def test_every_format_is_written_with_exactly_the_corrected_marks(ending, tmp_path):
    options, source = Options(), saved(tmp_path, ending, SAVED[ending](TEXT))
    draft, output = FileDraft(source, options), tmp_path / f"out.{ending}"
    draft.write(Corrections(), output, options)
    emphasize_file(source, tmp_path / f"plain.{ending}")
    marked = [FileDraft(tmp_path / f"{name}.{ending}", options) for name in ("out", "plain")]
    assert stressed(marked[0], Corrections(0)) == stressed(marked[1], Corrections(0)) != []

    pins = dict.fromkeys(stressed(draft, Corrections()), False) | {"the#1": True, "bread#2": True}
    draft.write(Corrections(pins=pins), output, options)
    assert stressed(FileDraft(output, options), Corrections(0)) == ["the#1", "bread#2"]


def test_pins_stay_at_any_density_and_move_no_other_word(tmp_path):
    draft = FileDraft(saved(tmp_path, "srt", srt(TEXT, "Then it goes into a hot oven.")), Options())
    for density in (0, 0.1, 0.5, 1):
        before = set(stressed(draft, Corrections(density)))
        after = stressed(draft, Corrections(density, pins={"and#1": True, "oven#1": False}))
        assert set(after) == before - {"oven#1"} | {"and#1"}


def test_an_authors_mark_stays_in_their_file_but_can_leave_captions_that_are_made_anew(tmp_path):
    source = saved(tmp_path, "srt", srt("We need <b>four</b> things."))
    for draft, wanted in (
        (FileDraft(source, Options()), 1),
        (TranscriptDraft.read(source, Options()), 0),
    ):
        assert sum(draft.stressed(Corrections(0))) == 1
        off = Corrections(0, pins={word.key: False for word in draft.words})
        assert sum(draft.stressed(off)) == wanted


def test_training_lines_are_what_train_reads(tmp_path):
    draft = FileDraft(saved(tmp_path, "srt", srt("Rate it 5* or\nmore now.", TEXT)), Options())
    corrections = Corrections(0, always=("bread",), pins={"more#1": True})
    (text,) = read_marked("\n".join(draft.training_lines(corrections)))
    assert [t for t, share in zip(text.tokens, text.shares, strict=True) if share] == ["more"]
    assert len(draft.training_lines(corrections, every=True)) == 2


def test_an_excerpt_keeps_its_punctuation_and_its_stress(tmp_path):
    draft = FileDraft(saved(tmp_path, "md", "Wait. “Is it ready?” It is."), Options())
    text = draft.excerpt(Corrections(0, always=("ready",)), draft.words[1], draft.words[3])
    assert text.to("markdown") == "“Is it **ready**?”"


@pytest.mark.parametrize("content", ["", "... !", "word " * 21])
def test_a_file_with_no_words_or_too_many_is_refused(content, tmp_path, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_WORDS", 20)
    with pytest.raises(PhraselightError, match=r"no words|at most 20"):
        FileDraft(saved(tmp_path, "txt", content), Options())
