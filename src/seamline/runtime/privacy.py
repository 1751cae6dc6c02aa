"""Keeping the libraries that Seamline uses from reporting to their makers."""

import os
import sys


def turn_off_usage_reports() -> None:
    """Silence ONNX Runtime and the hub's client, in this process and in those that it starts.

    Each reads its variable when it is imported. ONNX Runtime would also store a device id then.
    """
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

    # A caller's program may have imported them before Seamline.
    if "onnxruntime" in sys.modules:
        sys.modules["onnxruntime"].disable_telemetry_events()
    if "huggingface_hub.constants" in sys.modules:
        vars(sys.modules["huggingface_hub.constants"])["HF_HUB_DISABLE_TELEMETRY"] = True
