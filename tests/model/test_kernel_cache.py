import numpy as np
import pytest

from kdmt.model.int8 import jit


def total(values):
    return values.sum()


@pytest.mark.parametrize("share", [0, 0.5])
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_file_that_is_cut_short_is_built_again(tmp_path, monkeypatch, suffix, share):
    monkeypatch.setattr(jit, "KERNEL_DIR", tmp_path)
    jit.kernel(total)(np.ones(3))
    [path] = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    assert jit.kernel(total)(np.ones(3)) == 3
    again = jit.kernel(total)
    assert (again(np.ones(3)), again.stats.cache_hits.total()) == (3, 1)
