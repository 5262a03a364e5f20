"""The Hugging Face models that generators are made of."""

import zlib
from typing import Any

import torch
import transformers

from gector_d.errors import InputError, needs_extra
from gector_d.models import pretrained
from gector_d.models.kernels import has_bf16, import_bitsandbytes, keep_differentiable
from gector_d.models.pretrained import load_weights, loading

_SAMPLED_WEIGHTS = 256


def load_pretrained(name: str, device: torch.device, *, frozen: bool = False, quantize: bool = False) -> Any:
    """An encoder-decoder or a decoder-only model. One that stays `frozen` is held in bf16 on a GPU."""
    dtype = torch.bfloat16 if frozen and device.type == "cuda" and has_bf16(device) else torch.float32
    options: dict[str, Any] = {}
    if quantize:
        with needs_extra("qlora"):
            import_bitsandbytes()
        options["device_map"] = {"": device}
        options["quantization_config"] = transformers.BitsAndBytesConfig(
            load_in_4bit=True,
            bnb_4bit_quant_type="nf4",
            bnb_4bit_use_double_quant=True,
            bnb_4bit_compute_dtype=dtype,
        )
    config = load_config(name)
    with loading(name):
        model, missing = load_weights(model_class(config), name, config, dtype=dtype, **options)
    if missing:
        raise InputError(f"{name}: the model's weights lack {missing[0]} and {len(missing) - 1} more")
    keep_differentiable(model)
    return model


def load_config(name: str) -> Any:
    config = pretrained.load_config(name)
    if not config.is_encoder_decoder and type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING:
        raise InputError(f"{name}: is an encoder; name it as model.encoder to make an encoder-decoder of it")
    if type(config) not in _classes(config):
        raise InputError(f"{name}: is neither an encoder-decoder nor a decoder-only language model")
    return config


def wrapping(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The pieces that a tokenizer puts before and after a text."""
    probe = tokenizer("a", return_special_tokens_mask=True)
    plain = [index for index, special in enumerate(probe["special_tokens_mask"]) if not special]
    return probe["input_ids"][: plain[0]], probe["input_ids"][plain[-1] + 1 :]


def decoder_start(config: Any, prefix: list[int]) -> list[int]:
    """What a decoder reads before its text, if its targets began with `prefix`."""
    first = getattr(config, "decoder_start_token_id", None)
    return prefix if first is None or [first] == prefix else [first, *prefix]


def model_class(config: Any) -> Any:
    return _classes(config)[type(config)]


def _classes(config: Any) -> Any:
    if config.is_encoder_decoder:
        return transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING
    return transformers.MODEL_FOR_CAUSAL_LM_MAPPING


@torch.no_grad()
def from_encoder(name: str) -> Any:
    """BERT on both sides (Rothe et al. 2020). Each cross-attention starts as its layer's self-attention."""
    reads = pretrained.load_config(name, is_decoder=False, add_cross_attention=False)
    writes = pretrained.load_config(name, is_decoder=True, add_cross_attention=True)
    with loading(name):
        encoder, _ = load_weights(transformers.AutoModel, name, reads)
        decoder, _ = load_weights(transformers.AutoModelForCausalLM, name, writes)
        model: Any = transformers.EncoderDecoderModel(encoder=encoder, decoder=decoder)
    weights = model.decoder.state_dict()
    for key, weight in weights.items():
        weight.copy_(weights.get(key.replace(".crossattention.", ".attention."), weight))
    return model


def random_transformer(layers: int, hidden_size: int, pieces: int) -> Any:
    """The Transformer of Vaswani et al. 2017 with normalisation before each layer, which Pegasus is."""
    sides: dict[str, Any] = {
        "layers": layers,
        "attention_heads": min(hidden_size // 32, 16),
        "ffn_dim": 4 * hidden_size,
    }
    config = transformers.PegasusConfig(
        vocab_size=pieces,
        d_model=hidden_size,
        scale_embedding=True,
        init_std=hidden_size**-0.5 / 2,
        pad_token_id=1,
        **{f"{side}_{key}": value for side in ("encoder", "decoder") for key, value in sides.items()},
    )
    return transformers.PegasusForConditionalGeneration(config)


def sample_checksum(model: Any) -> str:
    """Tells one base model from another by the start of each weight, whether that is in fp32 or bf16."""
    crc = 0
    for weight in model.parameters():
        if weight.is_floating_point():
            sample = weight.detach().flatten()[:_SAMPLED_WEIGHTS].bfloat16().float()
            crc = zlib.crc32(sample.cpu().numpy().tobytes(), crc)
    return f"{crc:08x}"
