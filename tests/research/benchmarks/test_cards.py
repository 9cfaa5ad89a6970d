from phraselight.research.benchmarks import cards


def test_the_benchmark_counts_the_cards_that_it_writes(monkeypatch):
    clock, written = iter([0, 2, 10, 16]), []
    write = cards.Batch.write_folder

    def counting(batch, folder, kind):
        write(batch, folder, kind)
        written.append(len(list(folder.iterdir())))

    monkeypatch.setattr(cards.Batch, "write_folder", counting)
    monkeypatch.setattr(cards, "THEMES", ["marker", "keynote"])
    monkeypatch.setattr(cards, "_OPENINGS", cards._OPENINGS[:1])
    monkeypatch.setattr(cards, "_ENDINGS", cards._ENDINGS[:3])
    monkeypatch.setattr(cards, "perf_counter", lambda: next(clock))
    assert cards.measure() == {"all": 0.75, "marker": 1.5, "keynote": 0.5}
    assert written == [1, 4, 1, 4]
