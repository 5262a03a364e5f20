"""Opening a model with the runtime that its weights need."""

from pathlib import Path

from gector_d.errors import needs_extra
from gector_d.tagger.devices import Device, pick_device
from gector_d.tagger.folder import BUNDLED, ONNX_WEIGHTS, ModelSpec
from gector_d.tagger.hub import find_model
from gector_d.tagger.onnx_runtime import OnnxRuntime
from gector_d.tagger.predictor import Tagger


def load_tagger(model: str | Path | None = None, device: str = Device.AUTO) -> Tagger:
    """Open a model folder, a hub id or the bundled model."""
    device = pick_device(device)
    folder = BUNDLED if model is None else find_model(model)
    spec = ModelSpec.load(folder)
    if spec.settings.weights == "onnx":
        return Tagger(spec, OnnxRuntime(folder / ONNX_WEIGHTS))
    with needs_extra("train"):
        from gector_d.tagger.network import Network
        from gector_d.tagger.torch_runtime import TorchRuntime
    return Tagger(spec, TorchRuntime(Network.load(folder, spec).to(device)))
