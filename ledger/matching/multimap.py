"""A key to many ids, for indexes where nearly every key has just one."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)


class MultiMap(Generic[Key]):
    """Keeps a lone id unboxed: a set for each of 100,000 invoice numbers would cost 20 MB for every spelling."""

    __slots__ = ("_ids",)

    def __init__(self) -> None:
        self._ids: dict[Key, int | dict[int, None]] = {}

    def __contains__(self, key: Key) -> bool:
        return key in self._ids

    def __getitem__(self, key: Key) -> tuple[int, ...] | dict[int, None]:
        held = self._ids.get(key, ())
        return (held,) if isinstance(held, int) else held

    def add(self, key: Key, id: int) -> None:
        held = self._ids.setdefault(key, id)
        if held == id:
            return
        if isinstance(held, dict):
            held[id] = None
        else:
            self._ids[key] = {held: None, id: None}

    def discard(self, key: Key, id: int) -> None:
        held = self._ids.get(key)
        if isinstance(held, dict):
            held.pop(id, None)
        if held == id or held == {}:
            del self._ids[key]
