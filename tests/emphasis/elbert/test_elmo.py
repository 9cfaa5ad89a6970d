import json

import h5py
import numpy as np
import pytest

from phraselight.emphasis.elbert.elmo import Elmo
from phraselight.errors import ModelError
from tests.tiny_emphasis import tiny_elmo


@pytest.fixture
def folder(tmp_path):
    return tiny_elmo(tmp_path / "elmo")


def test_the_top_layer_matches_the_reference(data):
    fixture = data / "elmo-fixture"
    # The reference carries its state on, so only each batch's first sentence starts from zero.
    firsts = [batch[0].split() for batch in json.loads((fixture / "sentences.json").read_text())]
    for number, states in enumerate(Elmo(fixture).encode(firsts)):
        with h5py.File(fixture / f"lm_embeddings_{number}.hdf5") as file:
            expected = np.concatenate(file["0"][:], axis=-1)
        np.testing.assert_allclose(states[:, -1], expected, atol=1e-5, rtol=0)


def test_a_sentence_is_unchanged_by_its_batch(folder):
    elmo = Elmo(folder)
    short, long = ["Naïve", "🎉", "x" * 200], [f"word{number}" for number in range(600)]
    (alone,) = elmo.encode([short])
    assert alone.shape == (3, elmo.layers, elmo.width) == (3, 3, 16)
    np.testing.assert_allclose(elmo.encode([long, short])[1], alone, atol=1e-5)


def test_each_half_reads_in_one_direction(folder):
    first, second = Elmo(folder).encode([["red", "fox", "runs"], ["red", "fox", "sleeps"]])
    np.testing.assert_allclose(first[1, :, :8], second[1, :, :8], atol=1e-6)
    assert not np.allclose(first[1, -1, 8:], second[1, -1, 8:], atol=1e-4)


def test_the_published_file_names_are_found(folder):
    for path in list(folder.iterdir()):
        path.rename(folder / f"elmo_2x4096_512_{path.name}")
    assert Elmo(folder).layers == 3


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("weights.hdf5", b"\x89HDF\r\n", "damaged or cut short"),
        ("options.json", b'{"lstm"', "damaged or cut short"),
        ("options.json", b"{}", "not an ELMo model"),
        ("more_weights.hdf5", b"", "one options.json and one weights.hdf5"),
    ],
)
def test_a_broken_folder_is_named(folder, name, content, message):
    (folder / name).write_bytes(content)
    with pytest.raises(ModelError, match=message):
        Elmo(folder)
