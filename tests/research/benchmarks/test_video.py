"""What the benchmark of captioning reports. No test judges a time."""

import json

from phraselight.research.benchmarks import timing, video
from phraselight.research.benchmarks.timing import Timing, Workspace


def test_each_timed_run_starts_with_an_empty_cache_but_the_one_in_another_look(
    tmp_path, monkeypatch
):
    used = set()

    def quick_if_cached(module, *arguments, cache):
        if module != "phraselight":
            return Timing(10, 0, json.dumps("model"))
        seconds = 3 if cache in used else 11
        used.add(cache)
        return Timing(seconds, 0, "")

    monkeypatch.setattr(timing, "timed", quick_if_cached)
    monkeypatch.setattr(video, "_film", lambda *_: tmp_path / "talk.mp4")
    table = video.speed(Workspace(tmp_path))
    assert [row[1].value for row in table.rows] == [11, 3]
    assert "1.10 times" in table.notes[0]
    assert [row[1].value for row in video.memory(Workspace(tmp_path)).rows] == [11, 11]
