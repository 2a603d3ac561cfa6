"""Fitting a run to the machine: its number format, and its memory."""

import ctypes
import platform
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import torch

from kdmt.errors import KdmtError

# Bytes for each parameter that is trained: its gradient, AdamW's two moments, and a step's copies.
_TRAINED, _FROZEN = 16, 7
_USED = 0.75  # of the free memory
_FEWEST_TOKENS = 600
_MOST_TOKENS = {"cpu": 2600}  # at once; more is no faster there
LORA_RANK = 16


def compute_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware multiplies it. Elsewhere it is emulated, and slow."""
    if device.type == "cuda":
        fast = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        fast = device.type == "cpu" and torch.backends.cpu.get_cpu_capability() == "AVX512"
        fast = fast and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if fast else torch.float32


def keep_freed_memory() -> None:
    """glibc gives large blocks back to the system, and each step would fault them in again."""
    if platform.libc_ver()[0] == "glibc":
        mallopt, trim_threshold, mmap_max = ctypes.CDLL(None).mallopt, -1, -4
        mallopt(mmap_max, 0)
        mallopt(trim_threshold, 2**31 - 1)


def free_bytes(device: torch.device) -> int:
    if device.type == "cuda":
        return torch.cuda.mem_get_info(device)[0]
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # a container's limit, which psutil does not see
        limit = int(Path("/sys/fs/cgroup/memory.max").read_text())
        free = min(free, limit - psutil.Process().memory_info().rss)
    return int(free)


def token_capacity(model: Any, free: int, device: torch.device, lora: bool) -> int:
    """The source and target tokens that fit in one pass; 0 if too few do."""
    parameters = sum(tensor.numel() for tensor in model.parameters())
    vocab, width = model.get_output_embeddings().weight.shape
    layers = parameters - vocab * width
    spare = _USED * free - parameters * (_FROZEN if lora else _TRAINED)
    spare -= lora * vocab * width * (_TRAINED - _FROZEN)  # the table may have new rows
    # A token keeps a few floats for each row of the matrices that it meets, and half have logits.
    tokens = int(spare / (4 * layers / width + 3 * vocab))
    return min(tokens, _MOST_TOKENS.get(device.type, tokens)) if tokens >= _FEWEST_TOKENS else 0


def too_large(name: str, free: int) -> KdmtError:
    return KdmtError(
        f"{name} cannot be trained in the {free / 2**30:.1f} GB of memory that is free; "
        "close other programs, or choose a smaller model"
    )
