"""Opening a model with the runtime that its weights and its device need."""

from pathlib import Path

from gector_d.errors import InputError, needs_extra
from gector_d.models.devices import Device, pick_device
from gector_d.models.folder import BUNDLED, ONNX_WEIGHTS
from gector_d.models.hub import find_model
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.onnx_runtime import OnnxRuntime
from gector_d.models.tagger.predictor import Tagger
from gector_d.models.tagger.runtime import Runtime


def load_tagger(model: str | Path | None = None, device: str = Device.AUTO) -> Tagger:
    """Open a model folder, a hub id or the bundled model."""
    picked = pick_device(device)
    folder = BUNDLED if model is None else find_model(model)
    spec = ModelSpec.load(folder)
    if spec.settings.weights == "torch":
        return Tagger(spec, _torch_runtime(folder, spec, picked))
    if picked is Device.CUDA and (runtime := _graph_runtime(folder, picked)):
        return Tagger(spec, runtime)
    if device == Device.CUDA:
        raise InputError(
            f"{folder}: this export runs only on a CPU; name the folder that it was exported from"
        )
    return Tagger(spec, OnnxRuntime(folder / ONNX_WEIGHTS))


def _torch_runtime(folder: Path, spec: ModelSpec, device: Device) -> Runtime:
    with needs_extra("train"):
        from gector_d.models.tagger.network import Network
        from gector_d.models.tagger.torch_runtime import TorchRuntime
    return TorchRuntime(Network.load(folder, spec).to(device))


def _graph_runtime(folder: Path, device: Device) -> Runtime | None:
    with needs_extra("train"):
        from gector_d.models.tagger.graph_network import GraphNetwork
        from gector_d.models.tagger.torch_runtime import TorchRuntime
    network = GraphNetwork(folder / ONNX_WEIGHTS)
    return TorchRuntime(network.to(device)) if network.runs else None
