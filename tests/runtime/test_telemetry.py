"""Phraselight is offline, so the libraries under it must not report home either."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import phraselight

STAND_IN = "import os; print(os.environ.get('ORT_DISABLE_TELEMETRY')); raise SystemExit"


@pytest.mark.parametrize(("chosen", "seen"), [(None, "1"), ("0", "0")])
def test_onnx_runtime_finds_its_telemetry_off_unless_the_user_has_chosen(chosen, seen, tmp_path):
    (tmp_path / "onnxruntime.py").write_text(STAND_IN)
    source = Path(phraselight.__file__).parents[1]
    environment = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{source}"}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    if chosen:
        environment["ORT_DISABLE_TELEMETRY"] = chosen
    code = "import phraselight; phraselight.emphasize('Never stop learning.')"
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert done.stdout.decode().strip() == seen


@pytest.mark.parametrize(
    "first", ["phrases.views.embed", "training.train", "research.benchmarks.phrases"]
)
def test_the_hubs_client_transformers_and_ray_are_told_to_send_nothing(first, tmp_path):
    switches = {
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "DISABLE_SAFETENSORS_CONVERSION": "1",
        "RAY_USAGE_STATS_ENABLED": "0",
    }
    show = f"import os; print(*map(os.getenv, {list(switches)})); raise SystemExit"
    for library in ("huggingface_hub", "transformers", "diffusers", "ray"):
        (tmp_path / f"{library}.py").write_text(show)
    source = Path(phraselight.__file__).parents[1]
    environment = {name: value for name, value in os.environ.items() if name not in switches}
    environment["PYTHONPATH"] = f"{tmp_path}{os.pathsep}{source}"
    code = f"import phraselight.{first}, huggingface_hub"
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert done.stdout.decode().split() == list(switches.values())


def test_one_module_imports_onnx_runtime():
    modules = Path(phraselight.__file__).parent.rglob("*.py")
    lines = ("import onnxruntime", "from onnxruntime")
    importers = [m.name for m in modules if any(line in m.read_text("utf-8") for line in lines)]
    assert importers == ["sessions.py"]
