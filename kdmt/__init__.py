"""Offline translation of medical and technical text with an enforced glossary."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kdmt.errors import KdmtError

if TYPE_CHECKING:
    from kdmt.knowledge import InlineTerm, TermGraph
    from kdmt.translator import Text, Translation, Translator

__all__ = ["InlineTerm", "KdmtError", "TermGraph", "Text", "Translation", "Translator"]

_HOMES = {
    "InlineTerm": "knowledge",
    "TermGraph": "knowledge",
    "Text": "translator",
    "Translation": "translator",
    "Translator": "translator",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `kdmt --help` does not wait for the engine.
    if name not in _HOMES:
        raise AttributeError(f"module 'kdmt' has no attribute {name!r}")
    return getattr(import_module(f"kdmt.{_HOMES[name]}"), name)
