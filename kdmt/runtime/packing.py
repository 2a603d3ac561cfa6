"""Results as bytes, for the disk."""

import msgspec


def pack(value: object) -> bytes:
    """Dataclasses, whatever their fields. Numbers from numpy become Python's own."""
    return msgspec.msgpack.encode(value, enc_hook=lambda number: number.item())
