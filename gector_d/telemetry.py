"""Keeping the libraries that we use from reporting to their makers."""

import os

_OPT_OUTS = {
    "ORT_DISABLE_TELEMETRY": "1",  # or importing onnxruntime writes a device id and starts an uploader
    "HF_HUB_DISABLE_TELEMETRY": "1",  # huggingface_hub and transformers
    "HF_XET_TELEMETRY_ENABLED": "0",  # older releases of huggingface_hub do not pass their switch on to it
}


def opt_out() -> None:
    """Set each switch that the user has not set. The libraries read them once, when they are imported."""
    os.environ.update({name: value for name, value in _OPT_OUTS.items() if not os.environ.get(name)})


def is_onnxruntime_allowed() -> bool:
    """Whether the user has switched onnxruntime's telemetry on."""
    return os.environ.get("ORT_DISABLE_TELEMETRY", "").lower() in ("0", "false", "no", "off")
