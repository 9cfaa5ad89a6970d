from pathlib import Path

import pytest

from tests.video.making import film


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def _clip(tmp_path_factory):
    return film(tmp_path_factory.mktemp("clip") / "in.mp4", "-movflags", "+faststart").read_bytes()


@pytest.fixture
def clip(_clip):
    """in.mp4: two seconds of a plain picture and a tone."""
    Path("in.mp4").write_bytes(_clip)
    return Path("in.mp4")


@pytest.fixture
def words():
    """words.srt: a line from 1 s to 1.8 s."""
    Path("words.srt").write_text("1\n00:00:01,000 --> 00:00:01,800\nMix **well**\n")
    return Path("words.srt")


@pytest.fixture
def draw(cli, words):
    """Captions a file with `words`, and must succeed."""

    def call(source, output, *flags):
        result = cli("caption", source, "-o", output, "--transcript", words, *flags)
        assert result.code == 0, result.err
        return result

    return call


@pytest.fixture
def refused(cli):
    """The message of a call that must fail, and leave every file as it was."""

    def call(*arguments, code=1):
        before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
        result = cli("caption", *arguments)
        assert (result.code, result.out) == (code, ""), result.err
        assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before
        return result.err

    return call
