"""Which of torch's kernels to use."""

from contextlib import AbstractContextManager

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel


def safe_attention() -> AbstractContextManager[object]:
    """Every kernel but cuDNN's, with which roberta-large trained to NaN on an H100 (torch 2.11, bf16)."""
    return sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH])


def has_bf16(device: torch.device) -> bool:
    """Whether the hardware multiplies in bf16 itself. Emulating it is slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities = torch.cpu.get_capabilities()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
