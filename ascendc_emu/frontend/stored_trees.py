"""The trees of shipped declarations and statements, kept in the cache from the first run that parses each.

They are half of all that a small program parses. A tree for which the feeder had to guess is not kept.
"""

from __future__ import annotations

import io
import marshal
import pickle

from ascendc_emu import cache

Place = tuple[str, int]
"""A start symbol and a position."""


class _Packer(pickle.Pickler):
    stream: object

    def persistent_id(self, value: object) -> int | None:
        return 0 if value is self.stream else None


class _Unpacker(pickle.Unpickler):
    stream: object

    def persistent_load(self, _: object) -> object:
        return self.stream


class StreamTrees:
    """Those of one stream."""

    def __init__(self, packed: dict[Place, bytes]) -> None:
        self.packed = packed
        self.has_grown = False

    def get(self, place: Place, stream: object) -> object:
        if place not in self.packed:
            return None
        unpacker = _Unpacker(io.BytesIO(self.packed[place]))
        unpacker.stream = stream
        return unpacker.load()

    def put(self, place: Place, stream: object, tree: object) -> None:
        packer = _Packer(file := io.BytesIO())
        packer.stream = stream
        packer.dump(tree)
        self.packed[place], self.has_grown = file.getvalue(), True


class StoredTrees:
    def __init__(self, key: object) -> None:
        self._key = key
        self._packed: dict[int, bytes] = cache.load(key) or {}
        self._opened: dict[int, StreamTrees] = {}

    def of(self, number: int) -> StreamTrees:
        packed = self._packed.get(number)
        return self._opened.setdefault(number, StreamTrees(marshal.loads(packed) if packed else {}))

    def save(self) -> None:
        grown = {number: each for number, each in self._opened.items() if each.has_grown}
        for number, each in grown.items():
            self._packed[number], each.has_grown = marshal.dumps(each.packed), False
        if grown:
            cache.store(self._key, self._packed)
