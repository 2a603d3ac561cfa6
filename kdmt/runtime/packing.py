"""Results as bytes, for the disk."""

from typing import Any

import msgspec

from kdmt.languages import Language


def pack(value: object) -> bytes:
    """Dataclasses, whatever their fields. Numbers from numpy become Python's own."""
    return msgspec.msgpack.encode(value, enc_hook=_plain)


def _plain(value: Any) -> object:
    return value.tag if isinstance(value, Language) else value.item()
