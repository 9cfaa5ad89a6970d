import codecs
import io
import warnings
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from phraselight.errors import InputError, PhraselightError, PhraselightWarning, UsageError
from phraselight.files.decoding import decode, encodable, read_blocks, read_bytes, read_text

TEXT = "Crème brûlée, “€5”\r\nsecond line\n"


def streamed(path, **options):
    return "".join(block.text for block in read_blocks(path, **options))


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_is_read_without_a_warning_and_saved_back_exactly(tmp_path, encoding, marked):
    data = ("\ufeff" * marked + TEXT).encode(encoding)
    (path := tmp_path / "a.txt").write_bytes(data)
    with warnings.catch_warnings(action="error"):
        decoded = read_text(path)
        assert streamed(path) == decoded.text == TEXT
    assert decoded.encode(decoded.text) == data


@pytest.mark.parametrize(
    "text", ["café", "Müller", "£5", "it’s", "¿Qué?", "São João", "Größe", "«été»", "m² ½", "É"]
)
def test_short_western_text_is_read_with_a_warning_that_names_the_guess(text):
    with pytest.warns(PhraselightWarning, match="read as Windows-125.*encoding"):
        assert decode(text.encode("cp1252"), name="a").text == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Никогда не переставай учиться, потому что жизнь никогда не перестаёт учить.", "cp1251"),
        ("学ぶことをやめてはいけません。人生は教えることをやめないからです。", "cp932"),
        ("永远不要停止学习，因为生活永远不会停止教导我们每一个人。", "gbk"),
        ("Nigdy nie przestawaj się uczyć, bo życie było i będzie łaskawą szkołą.", "cp1250"),
        ("Friss kenyér minden reggel a sütőből", "cp1250"),
        ("Taze ekmek her sabah fırında çıkıyor", "cp1254"),
    ],
)
def test_other_code_pages_are_guessed_and_saved_back(text, encoding):
    with pytest.warns(PhraselightWarning):
        decoded = decode(text.encode(encoding), name="a")
    assert (decoded.text, decoded.encode(text)) == (text, text.encode(encoding))


@pytest.mark.parametrize("read", [lambda path: read_text(path).text, streamed])
def test_accents_far_into_a_file_are_still_guessed(tmp_path, read):
    text = "1234\n" * 100_000 + "Taze ekmek her sabah fırında çıkıyor"
    (path := tmp_path / "a.txt").write_bytes(text.encode("cp1254"))
    with pytest.warns(PhraselightWarning):
        assert read(path) == text


@pytest.mark.parametrize("shift", range(3))
def test_a_character_split_between_blocks_does_not_mislead(tmp_path, shift):
    text = "a" * shift + "永远学习" * 50_000
    (path := tmp_path / "a.txt").write_bytes(text.encode())
    assert streamed(path) == text


@pytest.mark.parametrize("read", [read_text, streamed])
def test_a_byte_that_does_not_fit_the_encoding_is_an_error_with_its_line(tmp_path, read):
    (path := tmp_path / "a.txt").write_bytes("déjà vu\n".encode("cp1252") * 40_000 + b"\x81\n")
    with pytest.raises(InputError, match="line 40001"):
        read(path, encoding="cp1252")


@pytest.mark.parametrize("data", [b"PK\x03\x04abc", b"%PDF-1.7", bytes(range(256)), bytes(100)])
def test_binary_files_are_refused(data):
    with pytest.raises(InputError, match="not text"):
        decode(data, name="a")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "UTF16", "utf-32"])
def test_a_named_encoding_keeps_the_mark_out_of_the_text(encoding):
    data = codecs.BOM_UTF8 + TEXT.encode() if encoding == "utf-8" else TEXT.encode(encoding)
    decoded = decode(data, name="a", encoding=encoding)
    assert (decoded.text, decoded.encode(TEXT)) == (TEXT, data)


@pytest.mark.parametrize("encoding", ["klingon", "base64", ""])
def test_an_unknown_encoding_is_a_wrong_call(encoding):
    with pytest.raises(UsageError, match="no encoding"):
        decode(b"a", name="a", encoding=encoding)


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    assert read_text(Path("-")).text == TEXT


def test_missing_large_and_folder_paths_are_named(tmp_path):
    (tmp_path / "large").write_bytes(bytes(2 << 20))
    for name, cause in [("gone", "no file"), ("large", "limit of 1 MB"), (".", "a folder")]:
        with pytest.raises(InputError, match=cause):
            read_bytes(tmp_path / name, limit=1 << 20)


@pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")
@given(st.binary(max_size=40))
def test_any_bytes_give_text_or_a_clear_error(data):
    try:
        decoded = decode(data, name="a")
    except PhraselightError as error:
        assert str(error).startswith("a")
    else:
        assert decode(decoded.encode(decoded.text), name="a", encoding=decoded.encoding) == decoded


@pytest.mark.parametrize("stray", [b"\xe9", "永".encode()[:2], b"\xed\xa0\xbd"])
@pytest.mark.parametrize(("mark", "encoding"), [(b"", "utf-8"), (codecs.BOM_UTF8, None)])
@pytest.mark.parametrize("tail", [b"", " déjà\n".encode() * 20_000 + b"\xff"], ids=["end", "more"])
def test_utf_8_keeps_its_stray_bytes_with_one_warning(tmp_path, stray, mark, encoding, tail):
    (path := tmp_path / "a.txt").write_bytes(data := mark + "crème\ncaf".encode() + stray + tail)
    with pytest.warns(PhraselightWarning, match="line 2: byte 0x.. is not valid utf-8") as caught:
        decoded = read_text(path, encoding=encoding)
        assert streamed(path, encoding=encoding) == decoded.text
    assert (len(caught), decoded.encode(decoded.text)) == (2, data)
    assert encodable(decoded.text).startswith("crème\ncaf" + "\ufffd" * len(stray))


@pytest.mark.parametrize("text", ["plain caf", "crème brûlée, caf", "永远学习 caf"])
def test_a_stray_byte_with_no_encoding_named_gets_the_flag(text):
    with warnings.catch_warnings(action="error"), pytest.raises(Exception, match="encoding"):
        decode(text.encode() + b"\x81 and more\n", name="a")


@pytest.mark.parametrize("text", ["José, Le café était froid", "Zoë", "永远学习", "Привет"])
def test_utf_8_with_a_cut_character_is_still_utf_8(text):
    data = f"{text}\ncafé".encode()[:-1] + b"\nmore"
    with pytest.warns(PhraselightWarning, match="line 2"):
        decoded = decode(data, name="a")
    assert (encodable(decoded.text), decoded.encode(decoded.text)) == (
        f"{text}\ncaf\ufffd\nmore",
        data,
    )


@pytest.mark.parametrize(
    ("saved", "declared"),
    [("iso-8859-15", "ISO-8859-15"), ("cp1252", "latin1"), ("utf-8-sig", "cp1251"), ("utf-8", "?")],
)
def test_a_declared_charset_wins_over_a_guess_but_not_over_a_mark(saved, declared):
    with warnings.catch_warnings(action="error"):
        assert decode("€4".encode(saved), name="a", declared=declared).text == "€4"
