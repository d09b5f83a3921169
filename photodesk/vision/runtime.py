"""This module opens a model in onnxruntime, with the settings that all models share."""

from pathlib import Path
from typing import Any

import onnxruntime


def open_session(model: Path | bytes, threads: int = 1) -> Any:
    """One thread is the default, since each core has a process of its own. With 0, all cores are used."""
    onnxruntime.disable_telemetry_events()  # Windows' own tracing does not heed the package's switch.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
