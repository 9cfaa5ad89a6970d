from unittest.mock import Mock

import numpy as np
import pytest
import ray
from hypothesis import given, strategies as st

from phraselight import embed
from phraselight.cli.main import _with_ray_address
from phraselight.errors import ModelError, PhraselightError
from phraselight.runtime.on_ray import _connected, plan_actors, run_on_ray
from phraselight.runtime.workers import Workers


@given(st.lists(st.integers(1, 64), min_size=1), st.integers(0, 16), st.integers(1, 1000))
def test_actors_fit_their_nodes_and_leave_room_for_readers(nodes, gpus, chunks):
    actors, each = plan_actors(nodes, gpus, chunks)
    cpus = sum(nodes)
    assert actors <= sum((node + 1e-9) // each for node in nodes) or gpus
    assert each <= max(nodes)
    assert 1 <= actors <= min(chunks, gpus or cpus)
    assert 0 < actors * each <= cpus - min(1, cpus / 2) + 1e-9


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("--ray", "--ray=local"),
        ("--ray in.txt", "--ray=local in.txt"),
        ("--ray -k 3", "--ray=local -k 3"),
        ("--ray auto in.txt", "--ray auto in.txt"),
        ("--ray head:6379", "--ray head:6379"),
        ("-- --ray", "-- --ray"),
    ],
)
def test_the_address_may_be_left_out(given, read):
    assert _with_ray_address(given.split()) == read.split()


@pytest.mark.parametrize(
    ("address", "message"), [(None, "did not start"), ("auto", "cannot reach Ray at auto")]
)
def test_a_start_that_fails_is_explained(address, message, monkeypatch):
    monkeypatch.setattr(ray, "init", Mock(side_effect=Exception("timed out during startup")))
    with pytest.raises(PhraselightError, match=message):
        next(run_on_ray(None, [["oak"]], address, "cpu"))


def test_a_job_that_ray_stops_is_explained(monkeypatch):
    monkeypatch.setattr(ray, "is_initialized", lambda: True)
    monkeypatch.setattr(ray, "nodes", Mock(side_effect=ray.exceptions.NodeDiedError("gone")))
    with pytest.raises(PhraselightError, match=r"NodeDiedError.*run it again"):
        next(run_on_ray(None, [["oak"]], None, "cpu"))


def test_a_local_instance_gives_the_plain_runs_vectors(tiny, monkeypatch, tmp_path):
    phrases = ["the sea", "bread", "a lamp", "bread", "", "my garden"]
    options = {"by": f"clip-image={tiny('clip')}", "generator": tiny("generator"), "steps": 2}
    plain = embed(phrases, **options)
    monkeypatch.setenv("PHRASELIGHT_CACHE", str(tmp_path))
    with _connected("local"):
        np.testing.assert_allclose(embed(phrases, ray=True, **options), plain, atol=2e-3)
        with pytest.raises(ModelError, match="damaged, cut short or of another kind"):
            embed(phrases, by=f"topic={tmp_path}", ray=True)
    assert not ray.is_initialized()
    monkeypatch.setattr(Workers, "run", None)
    np.testing.assert_allclose(embed(phrases, ray=True, **options), plain, atol=2e-3)
