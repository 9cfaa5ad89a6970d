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


def test_one_module_imports_onnx_runtime():
    modules = Path(phraselight.__file__).parent.rglob("*.py")
    lines = ("import onnxruntime", "from onnxruntime")
    importers = [m.name for m in modules if any(line in m.read_text("utf-8") for line in lines)]
    assert importers == ["sessions.py"]
