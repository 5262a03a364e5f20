"""Opening a model with the runtime that its weights and its device need."""

from pathlib import Path

from gector_d.errors import needs_extra
from gector_d.models.devices import Device, pick_device
from gector_d.models.folder import BUNDLED, ONNX_WEIGHTS
from gector_d.models.hub import find_model
from gector_d.models.tagger.folder import ModelSpec, Settings
from gector_d.models.tagger.predictor import Tagger
from gector_d.models.tagger.runtime import Runtime
from gector_d.models.tagger.runtime.onnx import OnnxRuntime


def load_tagger(model: str | Path | None = None, device: str = Device.AUTO) -> Tagger:
    """Open a model folder, a hub id or the bundled model. An export takes a GPU only on request."""
    folder = BUNDLED if model is None else find_model(model)
    settings = Settings.load(folder)
    if settings.weights == "onnx" and device in (Device.AUTO, Device.CPU):
        runtime = OnnxRuntime(folder / ONNX_WEIGHTS)  # first, since it opens while the rest is read
        return Tagger(ModelSpec.load(folder, settings), runtime)
    spec = ModelSpec.load(folder, settings)
    return Tagger(spec, _torch_runtime(folder, spec, pick_device(device)))


def _torch_runtime(folder: Path, spec: ModelSpec, device: Device) -> Runtime:
    with needs_extra("train"):
        from gector_d.models.tagger.runtime.torch import TorchRuntime
        from gector_d.models.tagger.thaw import load_network
    return TorchRuntime(load_network(folder, spec).to(device))
