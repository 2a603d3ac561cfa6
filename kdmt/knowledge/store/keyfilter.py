"""A Bloom filter over a trie's keys, so that walking a large base needs no query."""

from zlib import crc32

_BYTES_PER_KEY = 8  # 32 slots of two bits, which gives about 0.4% false answers
_MIXER = 0x9E3779B97F4A7C15


class KeyFilter:
    """Answers with a key's kind. It may add a bit that the key lacks, and never leaves one out."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._slots = 4 * len(data)

    @classmethod
    def build(cls, kinds: dict[str, int]) -> "KeyFilter":
        data = bytearray(_BYTES_PER_KEY * len(kinds) + 1)
        for key, kind in kinds.items():
            code = crc32(key.encode())
            for slot in (code % (4 * len(data)), (code * _MIXER >> 32) % (4 * len(data))):
                data[slot >> 2] |= kind << 2 * (slot & 3)
        return cls(bytes(data))

    def kind_of(self, key: str) -> int:
        code = crc32(key.encode("utf-8", "replace"))
        slot = code % self._slots
        if kind := self.data[slot >> 2] >> 2 * (slot & 3) & 3:
            slot = (code * _MIXER >> 32) % self._slots
            kind &= self.data[slot >> 2] >> 2 * (slot & 3)
        return kind
