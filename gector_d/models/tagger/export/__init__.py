"""Exporting a torch model folder as an int8 ONNX one, which runs without torch."""

import math
import shutil
from dataclasses import replace
from pathlib import Path

from gector_d.errors import InputError
from gector_d.files import new_folder
from gector_d.models.devices import Device
from gector_d.models.folder import BUNDLED, NOTES, ONNX_WEIGHTS
from gector_d.models.tagger.export.calibration import sample_sentences
from gector_d.models.tagger.export.check import Agreement, compare
from gector_d.models.tagger.export.embeddings import compress_tables
from gector_d.models.tagger.export.graph import serialise
from gector_d.models.tagger.export.layers import quantise_layers
from gector_d.models.tagger.export.tiers import DECODER_BYTES
from gector_d.models.tagger.export.trace import trace
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.loading import load_tagger
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.predictor import Tagger
from gector_d.models.tagger.runtime.torch import TorchRuntime

MEGABYTE = 1_000_000
_MAX_DRIFT = 0.1
_MAX_FP32_BYTES = 2000 * MEGABYTE


def export_model(
    source: Path, output: Path, max_bytes: float = math.inf, ancestor: Path = BUNDLED
) -> Agreement:
    """Write the folder `output`, unless it would be over `max_bytes` or would answer unlike `source`.

    Embeddings that are still those of the export in `ancestor` are stored as they are there.
    """
    spec = ModelSpec.load(source)
    with new_folder(output) as folder:
        network = Network.load(source, spec)
        if sum(weight.nbytes for weight in network.parameters()) > _MAX_FP32_BYTES:
            raise InputError(f"{source}: has over 2 GB of weights, which is more than an ONNX file holds")
        model = trace(network, spec.encoder)
        quantise_layers(model, spec)
        for name in NOTES:
            if (source / name).is_file():
                shutil.copyfile(source / name, folder / name)
        _save(b"", spec, folder)  # to learn how much room the other files leave
        compress_tables(model, spec, max_bytes - folder_size(folder), ancestor)
        _save(serialise(model), spec, folder)
        if (size := folder_size(folder)) > max_bytes:
            least = math.ceil((size + 2 * DECODER_BYTES) / MEGABYTE * 100) / 100
            raise InputError(f"{source}: cannot be made that small; it needs {least} MB at least")
        original = Tagger(spec, TorchRuntime(network))
        agreement = compare(original, load_tagger(folder, Device.CPU), sample_sentences(spec.encoder))
        if not agreement.drift <= _MAX_DRIFT:
            raise InputError(
                f"{source}: in int8 its probabilities move by {agreement.drift:.2f} on average, "
                f"where {_MAX_DRIFT} is the most allowed"
            )
    return agreement


def folder_size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.iterdir())


def _save(weights: bytes, spec: ModelSpec, folder: Path) -> None:
    (folder / ONNX_WEIGHTS).write_bytes(weights)
    replace(spec, settings=spec.settings.model_copy(update={"weights": "onnx"})).save(folder)
