"""The one way in for Hugging Face models. A model folder is data: nothing in it may choose code to run."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers

from gector_d.errors import InputError, first_line

# transformers would fetch the kernel or the class that these keys name. Private keys can set the same things.
_NAMES_CODE = re.compile(r"^_|implementation|kernels$|^(auto_map|kernel_config|fusion_config|custom_\w+)$")


@contextmanager
def loading(name: object, kind: str = "model") -> Iterator[None]:
    """Silence the reports of transformers, and give a failure one line."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # safetensors, tokenizers and the hub's validators each have their own
        raise InputError(f"{name}: cannot load this {kind}: {first_line(error)}") from error


def load_config(name: str, kind: str = "model", **changes: Any) -> Any:
    """The settings of a folder or a hub id."""
    with loading(name, kind):
        fields, _ = transformers.PreTrainedConfig.get_config_dict(name)
        return _config(fields | changes)


def read_config(path: Path) -> Any:
    """The settings in a file of one of our own folders."""
    with loading(path):
        return _config(json.loads(path.read_bytes()))


def config_json(config: Any) -> str:
    """What `read_config` reads."""
    return json.dumps(_data(config.to_dict()), indent=2, sort_keys=True)


def load_tokenizer(name: str, kind: str = "model") -> Any:
    config = load_config(name, kind)
    with loading(name, kind):
        return transformers.AutoTokenizer.from_pretrained(name, config=config, trust_remote_code=False)


def load_weights(model_class: Any, name: str | None, config: Any, **options: Any) -> tuple[Any, list[str]]:
    """A model with the weights of `name`, or of a `state_dict` option, and the names of any that it lacks."""
    model, report = model_class.from_pretrained(
        name,
        config=config,
        trust_remote_code=False,
        use_kernels=False,
        output_loading_info=True,
        **{"dtype": torch.float32} | options,
    )
    return model, sorted(report["missing_keys"])


def untrained(config: Any) -> Any:
    """The bare network that `config` describes."""
    return transformers.AutoModel.from_config(config, dtype=torch.float32, trust_remote_code=False)


def _config(fields: dict[str, Any]) -> Any:
    if fields.get("model_type") not in transformers.CONFIG_MAPPING:
        cause = f"transformers has no model of type {fields.get('model_type')!r}"
        raise ValueError(cause if fields else "it has no config.json")
    return transformers.AutoConfig.for_model(**_data(fields))


def _data(value: Any) -> Any:
    """`value` without the keys that name code, at any depth."""
    if isinstance(value, list):
        return list(map(_data, value))
    if not isinstance(value, dict):
        return value
    if (method := value.get("quant_method", "bitsandbytes")) != "bitsandbytes":  # others fetch kernels
        raise ValueError(f"its weights are quantised with {method}, and only bitsandbytes is supported")
    return {key: _data(each) for key, each in value.items() if not _NAMES_CODE.search(str(key))}
