"""How many cores this process may use."""

import math
import os
import sys
from contextlib import suppress
from pathlib import Path

from kdmt.settings import Settings

_CGROUP = Path("/sys/fs/cgroup")
# The files that hold a container's quota and its period, in cgroup versions 2 and 1.
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])
_MOST_ON_WINDOWS = 60  # it can wait for only so many pipes at once


def cores(settings: Settings) -> int:
    if settings.threads:
        return settings.threads
    count = os.cpu_count() or 1
    if sys.platform == "linux":
        count = len(os.sched_getaffinity(0))
    elif sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    return min(count, _quota() or count)


def torch_threads(settings: Settings) -> int:
    """torch's own choice counts physical cores, but knows no quota."""
    import torch

    return settings.threads or min(torch.get_num_threads(), cores(settings))


def _quota() -> int | None:
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # no limit is written as "max", or as -1
            quota, period = map(int, " ".join((_CGROUP / n).read_text() for n in names).split())
            if quota > 0 and period > 0:
                return math.ceil(quota / period)
    return None
