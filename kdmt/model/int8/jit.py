"""Which instructions the kernels use, and where their machine code is kept."""

import hashlib
import platform
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.codegen import get_host_cpu_features

from kdmt.files import cache_dir


def _instruction_set() -> str | None:
    # numba's own view of the CPU, so NUMBA_CPU_FEATURES narrows both the choice and the code.
    listed = numba.config.CPU_FEATURES
    features = set((get_host_cpu_features() if listed is None else listed).split(","))
    needs = {
        "avx512-vnni": {"+avx512vnni", "+avx512bw"},
        "avx-vnni": {"+avxvnni", "+f16c"},
        "avx2": {"+avx2", "+fma", "+f16c"},
        "neon-dot": {"+dotprod"},
    }
    return next((name for name, wanted in needs.items() if wanted <= features), None)


INSTRUCTIONS = _instruction_set()  # None: this CPU has no quick int8 product


def _kernel_dir() -> Path:
    # numba notices a change only in a kernel's own file, so the folder is named after them all.
    digest = hashlib.sha256(f"{numba.__version__} {platform.machine()} {INSTRUCTIONS}".encode())
    for path in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(path.read_bytes())
    return cache_dir() / "kernels" / digest.hexdigest()[:16]


KERNEL_DIR = _kernel_dir()


class _Cache(FunctionCache):
    """numba's cache, in which a damaged file or a full disk costs only a compilation."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # a damaged pickle may raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().save_overload(sig, data)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, run without the GIL, and keep the code in kdmt's cache."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    # numba reads the folder when caching is switched on; other users of numba keep theirs.
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(KERNEL_DIR)
    with suppress(RuntimeError):  # no folder is writable: compile in each process
        compiled._cache = _Cache(function)
    numba.config.CACHE_DIR = previous
    return compiled


inlined = numba.njit(inline="always", error_model="numpy")
