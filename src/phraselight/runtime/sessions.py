"""ONNX Runtime sessions. This is the only module that imports the library."""

import os
from pathlib import Path
from typing import Any

# ONNX Runtime starts its telemetry while it is being imported, so its Python switch comes too late.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime


def open_session(graph: Path) -> Any:
    """A session on one CPU thread, which several threads may call."""
    options = onnxruntime.SessionOptions()
    # Texts run side by side, a thread each, which beats splitting one short text over cores.
    options.intra_op_num_threads = 1
    # Batches come in too many shapes for a memory plan of each to pay.
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
