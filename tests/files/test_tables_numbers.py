import warnings

import openpyxl
import pytest
from hypothesis import given, strategies as st

from phraselight.errors import InputError, PhraselightWarning
from phraselight.files.tables import read_table, write_table
from tests.files.table_forms import delimited, save_xlsx


@pytest.fixture
def weights(tmp_path):
    def call(*cells, delimiter=","):
        rows = [["Keyword", "Volume"], *(["tea", cell] for cell in cells)]
        (tmp_path / "a.csv").write_bytes(delimited(rows, delimiter).encode())
        return read_table(tmp_path / "a.csv").numbers("Volume")

    with warnings.catch_warnings(action="error", category=PhraselightWarning):
        yield call


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (1200, ["1200", "1,200", "1 200", "1\u202f200", "1'200", "1.2K", "1,2 k", "1.2E+03"]),
        (1200, ["$1,200", "1 200 €", "+1200", "1200+", "> 1200", "~1200", "１２００", "'1200"]),
        (1200.5, ["1.200,5", "1,200.50", "1 200,5"]),
        (1_200_000, ["1.200.000", "1,200,000", "12,00,000", "1.2M", "1,2 Mio."]),
        (5500, ["1K – 10K", "1,000-10,000", "1k to 10k"]),
        (5, ["<10", "5%", "0 - 10"]),
        (0.125, ["0.125", "0,125", ".125", "1.25e-1"]),
        (0, ["", " ", "--", "N/A"]),
    ],
)
def test_every_common_spelling_is_read(weights, value, spellings):
    assert {text: weights(text)[0] for text in spellings} == dict.fromkeys(spellings, value)


def test_the_column_decides_what_a_mark_means(weights):
    assert weights("1.200", "2,5") == [1200, 2.5]
    assert weights("1.200", "2.5") == [1.2, 2.5]
    assert weights("1,200", "2,5") == [1.2, 2.5]


@pytest.mark.parametrize(
    ("cells", "delimiter", "value"),
    [
        (["1.200", "880"], ",", 1200),
        (["1.200", "3.500"], ",", 1.2),
        (["1.200", "3.500"], ";", 1200),
        (["1,200", "3,500"], ";", 1.2),
    ],
)
def test_a_column_that_does_not_decide_is_read_with_a_warning(weights, cells, delimiter, value):
    with pytest.warns(PhraselightWarning, match=f'line 2: "{cells[0]}" was read as {value}\\.'):
        assert weights(*cells, delimiter=delimiter)[0] == value


@pytest.mark.parametrize("cell", ["many", "-5", "inf", "1e999", "2024-03-01", "1.2.3", "<", "2,5"])
def test_a_bad_cell_is_reported_by_its_line(weights, cell):
    with pytest.raises(InputError, match=rf'a\.csv, line 3: "{cell}" .* `weight`'):
        weights("1.5", cell)


def test_numbers_that_the_file_types_are_not_guessed_at(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"n": 1.200}\n{"n": "2,5"}\n{"n": null}\n')
    save_xlsx(tmp_path / "a.xlsx", Rows=[["text", "n"], ["a", 1.2], ["b", "2,5"], ["c"]])
    for name in ("a.jsonl", "a.xlsx"):
        assert read_table(tmp_path / name).numbers("n") == [1.2, 2.5, 0]


@given(st.lists(st.integers(0, 10**11), min_size=1), st.sampled_from([",.", ".,", " ,", "’."]))
def test_amounts_come_back_from_any_style(weights, cents, marks):
    cells = [f"{amount / 100:,.2f}".translate(str.maketrans(",.", marks)) for amount in cents]
    assert weights(*cells) == [amount / 100 for amount in cents]


def test_one_bad_cell_does_not_hide_a_column_of_weights(tmp_path):
    (path := tmp_path / "a.csv").write_text('Text,Id,Volume\na,1,"8,750"\nb,2,tbc\nc,3,1K-3K\n')
    table = read_table(path)
    assert (table.numeric_columns(), table.obvious_weight()) == (["Id", "Volume"], "Volume")
    with pytest.warns(PhraselightWarning, match='line 3: "tbc" .* counts as 0'):
        assert table.numbers("Volume", lenient=True) == [8750, 0, 2000]
    write_table(table, {}, tmp_path / "a.xlsx", weight="Volume")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["C"][1:]
    assert [cell.value for cell in cells] == [8750, "tbc", "1K-3K"]
    assert cells[0].number_format == "#,##0"
