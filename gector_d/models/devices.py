"""Choosing where a model runs."""

import shutil
from enum import StrEnum
from importlib.util import find_spec

from gector_d.errors import InputError, needs_extra


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


def pick_device(wanted: str) -> Device:
    """The CPU or CUDA. `auto` is CUDA if torch is installed and sees a GPU."""
    if wanted not in tuple(Device):
        raise InputError(f"device: expected {', '.join(Device)}, but got {wanted!r}")
    # Importing torch takes seconds, so it is not asked on a machine that has no GPU driver.
    may_have_gpu = any(map(shutil.which, ("nvidia-smi", "rocm-smi"))) and find_spec("torch")
    if wanted == Device.CPU or (wanted == Device.AUTO and not may_have_gpu):
        return Device.CPU
    with needs_extra("train"):
        import torch
    if torch.cuda.is_available():
        return Device.CUDA
    if wanted == Device.CUDA:
        raise InputError("device: cuda was asked for, but torch sees no GPU")
    return Device.CPU
