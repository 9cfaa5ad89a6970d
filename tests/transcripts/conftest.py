import pytest

from phraselight import Transcript
from tests.documents.conftest import mark as mark, model as model, scorer as scorer


@pytest.fixture
def load(tmp_path):
    """Reads text or bytes as a file with some ending."""

    def call(content, suffix, **options):
        path = tmp_path / f"talk.{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Transcript.load(path, **options)

    return call
