import pytest

from phraselight import PhraselightWarning, group
from phraselight.errors import InputError, UsageError
from phraselight.phrases.clustering.codebook import Code, read_codes
from tests.files.table_forms import forms
from tests.phrases.lists import ANSWERS, named, rows

PHRASES, TRUTH = rows(ANSWERS)
CODES = (
    Code("Café", "Food and drink", ("cold soup", "weak coffee")),
    Code("Staff", "", ("rude waiter",)),
    Code("Price", "What things cost"),
)


def right(found, truth=TRUTH):
    return sum(name == wanted for name, wanted in zip(named(found), truth, strict=True))


def test_bare_names_code_most_answers_in_the_order_given():
    found = group(PHRASES, into=list(ANSWERS))
    assert found.names == tuple(ANSWERS)
    assert right(found) >= 37


def test_descriptions_and_examples_carry_codes_whose_names_say_nothing():
    book = {
        "A1": "late or lost parcels",
        "A2": ["it costs too much"],
        "A3": {"description": "rude employees", "examples": "unhelpful cashier;nobody said hello"},
        "A4": {"examples": ["the app crashed"]},
        "A5": "clothes that do not fit",
    }
    found = group(PHRASES, into=book)
    assert right(found, [f"A{list(ANSWERS).index(name) + 1}" for name in TRUTH]) >= 37
    assert sum(found.sizes) == len(PHRASES) == len(found.members())
    assert "it costs too much" not in found.examples[1]


def test_names_of_things_go_to_their_kinds():
    phrases = ["Marie Curie", "Lisbon", "Toyota", "Nelson Mandela", "Kenya", "Microsoft"]
    assert group(phrases, into="people, places, companies").labels == (0, 1, 2) * 2


@pytest.mark.parametrize("options", [{"other": True}, {"into": "Other,delivery,price,staff,sizes"}])
def test_a_topic_without_a_code_goes_to_other(options):
    found = group([*PHRASES, "n/a"], **{"into": "delivery,price,staff,sizes"} | options)
    aside = [member.phrase for member in found.members(found.other)]
    assert found.other == 4
    assert len(set(aside) & {"n/a", *ANSWERS["app"].split("|")}) >= max(7, len(aside) - 2)
    assert found.assign(["the app logs me out", "so expensive"]).labels == (4, 1)


def test_an_example_is_coded_as_the_codebook_says():
    book = {"price": ["rude staff"], "staff": None, "unsure": ["don't know"]}
    found = group(["Rude staff", "no idea", "impolite staff"], into=book, other=True)
    assert named(found)[:2] == ["price", "unsure"]
    assert named(found.assign(["n/a"])) == ["unsure"]
    with pytest.warns(PhraselightWarning, match="under two codes"):
        assert named(group(["staff"], into={"price": ["staff"], "staff": None})) == ["staff"]


def test_a_code_with_no_rows_still_draws_them_after_an_edit():
    found = group(ANSWERS["price"].split("|"), into="price,delivery,staff").move("too expensive", 2)
    assert named(found.assign(["delivery was late"])) == ["delivery"]


def test_each_form_of_a_file_is_the_same_codebook(tmp_path):
    cells = [[code.name, code.description, "; ".join(code.examples)] for code in CODES]
    for name, path in forms(tmp_path, ["Name", "Description", "Examples"], cells).items():
        wanted = tuple(Code(code.name) for code in CODES) if name.startswith("text") else CODES
        assert read_codes(str(path)) == read_codes(path) == wanted, name


@pytest.mark.parametrize(
    ("name", "content", "codes"),
    [
        ("list.txt", "price\nstaff, rude\n", [Code("price"), Code("staff, rude")]),
        ("one.csv", "name\nprice\nstaff\n", [Code("price"), Code("staff")]),
        (
            "long.CSV",
            "code,example\na,x\nb,y\nA,z\n",
            [Code("a", "", ("x", "z")), Code("b", "", ("y",))],
        ),
    ],
)
def test_simpler_files_are_codebooks_too(tmp_path, name, content, codes):
    (tmp_path / name).write_text(content)
    assert list(read_codes(str(tmp_path / name))) == codes


@pytest.mark.parametrize(
    ("content", "message"),
    [("title,notes\na,b\nc,d\n", "no column called name"), ("name,examples\na,b\n,d\n", "line 3")],
)
def test_a_wrong_file_names_its_fault(tmp_path, content, message):
    (tmp_path / "codes.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_codes(tmp_path / "codes.csv")


def test_a_missing_file_is_not_taken_for_a_name():
    with pytest.raises(InputError, match=r"gone\.csv"):
        read_codes("gone.csv")


@pytest.mark.parametrize("value", [7, {"notes": "x"}, [7], {"examples": 7}])
def test_a_wrong_entry_is_refused(value):
    with pytest.raises(UsageError):
        read_codes({"a": value, "b": None})
