from functools import cache

import pytest

from tests.model.tiny import FAMILIES
from tests.model.tiny_causal import CAUSAL


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """Gives the folder of a family's random checkpoint."""

    @cache
    def make(family):
        folder = tmp_path_factory.mktemp(family)
        (FAMILIES | CAUSAL)[family](folder)
        return str(folder)

    return make


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    """Weights of throwaway models stay out of the user's cache. Kernels are already placed."""
    import kdmt.model.int8.jit  # noqa: F401

    monkeypatch.setenv("KDMT_CACHE", str(tmp_path / "cache"))
