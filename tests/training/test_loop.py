import pytest
import torch

from phraselight import progress
from phraselight.training.elbert import label_loss
from phraselight.training.finetune import emphasis_loss
from phraselight.training.loop import TrainingPlan, fit


def stopped_in_third_epoch(cli, monkeypatch, *arguments):
    def advance(task, steps=1):
        if steps and task._label.startswith("Epoch 3"):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(progress.Task, "advance", advance)
        assert cli(*arguments).code == 130


@pytest.mark.parametrize(
    ("recipe", "weights"), [("finetune", "model.onnx"), ("model-2", "weights.safetensors")]
)
def test_a_resumed_run_ends_as_an_unbroken_one(recipe, weights, kit, cli, tmp_path, monkeypatch):
    command = ["train", kit.voted, "--recipe", recipe, "--base", kit.bert, "--epochs", 4]
    command += ["--learning-rate", 0.01, "-o"]
    cli(*command, tmp_path / "unbroken")
    stopped_in_third_epoch(cli, monkeypatch, *command, tmp_path / "resumed")
    assert not (tmp_path / "resumed").exists()

    result = cli(*command, tmp_path / "resumed")
    assert "Resuming after epoch 2." in result.err
    assert "Epoch 1 of" not in result.err
    saved = [(tmp_path / name / weights).read_bytes() for name in ("unbroken", "resumed")]
    assert saved[0] == saved[1]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["resumed", "unbroken"]


@pytest.mark.parametrize("change", ["another seed", "a damaged checkpoint"])
def test_training_starts_afresh_after(change, kit, cli, tmp_path, monkeypatch):
    command = ["train", kit.voted, "--recipe", "dl-glove", "--glove", kit.glove, "--epochs", 3]
    command += ["-o", tmp_path / "model"]
    stopped_in_third_epoch(cli, monkeypatch, *command)
    (checkpoint,) = (tmp_path / "model.checkpoint").iterdir()
    if change == "another seed":
        command += ["--seed", 1]
    else:
        checkpoint.write_bytes(checkpoint.read_bytes()[:-10])
    result = cli(*command)
    assert (result.code, "Epoch 1 of" in result.err) == (0, True)


def test_the_best_epoch_is_the_one_kept(tmp_path):
    network = torch.nn.Linear(1, 1, bias=False)
    torch.nn.init.zeros_(network.weight)
    plan = TrainingPlan(
        epochs=5,
        batches=lambda _: [None],
        loss=lambda _: -network.weight.sum(),
        held_out_score=lambda: 1 - abs(network.weight.item() - 2) / 10,
        keep_best=True,
    )
    fit(network, torch.optim.SGD(network.parameters(), 1), plan, seed=0, checkpoint=tmp_path / "c")
    assert network.weight.item() == 2


def test_the_distribution_loss_is_zero_only_at_the_votes():
    shares = torch.tensor([0.25, 0.75])
    logs = torch.stack([1 - shares, shares], -1).log()
    assert label_loss(logs, shares, single_label=False) == pytest.approx(0, abs=1e-6)
    assert label_loss(logs.flip(0), shares, single_label=False) == pytest.approx(0.5493, abs=1e-4)
    assert label_loss(logs, shares, single_label=True) == pytest.approx(0.2877, abs=1e-4)


def test_the_ranking_loss_ignores_padding_and_charges_for_disorder():
    shares, real = torch.tensor([[1.0, 0.0, 0.0]]), torch.tensor([[True, True, False]])
    losses = [emphasis_loss(torch.tensor([[0.0, 0.0, pad]]), shares, real, 0.5) for pad in (-9, 9)]
    assert losses == pytest.approx([1.5 * 0.6931] * 2, abs=1e-3)
