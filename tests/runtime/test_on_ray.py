import os
from unittest.mock import MagicMock, Mock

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
def test_actors_fit_their_nodes(nodes, gpus, chunks):
    actors, each = plan_actors(nodes, gpus, chunks)
    cpus = sum(nodes)
    assert actors <= sum((node + 1e-9) // each for node in nodes) or gpus
    assert each <= max(nodes)
    assert 1 <= actors <= min(chunks, gpus or cpus)
    assert 0 < actors * each <= cpus + 1e-9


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


@pytest.mark.filterwarnings("ignore:Ray gives each worker")
@pytest.mark.parametrize(
    ("given", "passed", "gpus"),
    [(None, None, 1), ("mps", "mps", 1), ("cuda:1", "cuda", 1), ("cpu", "cpu", 0)],
)
def test_a_clusters_gpu_is_not_taken_for_cuda(given, passed, gpus, monkeypatch):
    actor = Mock()
    monkeypatch.setattr(ray, "is_initialized", lambda: True)
    monkeypatch.setattr(ray, "nodes", lambda: [{"Alive": True, "Resources": {"CPU": 8, "GPU": 1}}])
    monkeypatch.setattr(ray, "remote", lambda _: actor)
    monkeypatch.setattr("phraselight.runtime.on_ray.ActorPool", MagicMock())
    list(run_on_ray(None, [["oak"]], None, given))
    assert actor.options.call_args.kwargs["num_gpus"] == gpus
    assert actor.options().remote.call_args.args[1] == passed


def test_a_client_address_without_the_client_says_what_to_install(monkeypatch):
    monkeypatch.setattr("phraselight.runtime.on_ray.find_spec", lambda _: None)
    monkeypatch.setattr(ray, "init", None)
    with pytest.raises(PhraselightError, match=r"ray\[client\]"):
        next(run_on_ray(None, [["oak"]], "ray://127.0.0.1:10001", None))


def dying(marker, times):
    """A model whose process ends, the first few times that it is called."""

    def work(chunk):
        with marker.open("a") as file:
            file.write(".")
        if len(marker.read_text()) <= times:
            os._exit(1)
        return chunk

    return lambda _: work


def test_a_local_instance_gives_the_plain_runs_vectors(tiny, monkeypatch, tmp_path):
    phrases = ["the sea", "bread", "a lamp", "bread", "", "my garden"]
    options = {"by": f"clip-image={tiny('clip')}", "generator": tiny("generator"), "steps": 2}
    plain = embed(phrases, **options)
    monkeypatch.setenv("PHRASELIGHT_CACHE", str(tmp_path))
    with _connected("local"):
        on_ray = embed(phrases, by="auto", ray=True)
        np.testing.assert_array_equal(on_ray, embed(phrases, by="auto"))
        assert list(run_on_ray(dying(tmp_path / "once", 1), ["oak"], None, "cpu")) == ["oak"]
        monkeypatch.setattr("phraselight.runtime.on_ray._RETRIES", 1)
        with pytest.raises(PhraselightError, match="Ray stopped the job"):
            list(run_on_ray(dying(tmp_path / "often", 3), ["oak"], None, "cpu"))
        np.testing.assert_allclose(embed(phrases, ray=True, **options), plain, atol=2e-3)
        with pytest.raises(ModelError, match="damaged, cut short or of another kind"):
            embed(phrases, by=f"topic={tmp_path}", ray=True)
    assert not ray.is_initialized()
    monkeypatch.setattr(Workers, "run", None)
    np.testing.assert_allclose(embed(phrases, ray=True, **options), plain, atol=2e-3)
