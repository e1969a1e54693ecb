"""Finds customers by the name that a bank prints."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from enum import IntEnum
from itertools import takewhile

from rapidfuzz.distance import OSA

from ledger.matching.multimap import MultiMap
from ledger.matching.names import Words, abbreviates, is_legal_form, printed_names, readings, spellings, words_of


class Likeness(IntEnum):
    """How surely the payer is a given customer."""

    NONE = 0
    # Enough to suggest the customer, or to support a reference that the amount already agrees with.
    SIMILAR = 1
    # An account, wallet or name that has paid for this customer and no other.
    LEARNED = 2
    NAMED = 3


# The narrowest name field, an ACH company name, holds 16 characters, of which a few are spaces.
_SHORTEST_CLIP = 13
_SHORTEST_SIMILAR = 5
_MOST_NEIGHBOURS = 24


class Directory:
    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        # A key is a name's words run together, so that a stray or missing space changes nothing.
        self._customers: MultiMap[str] = MultiMap()
        self._words: dict[str, Words] = {}
        self._keys: list[str] = []

    def put(self, customer_id: int, name: str) -> None:
        if self.names.get(customer_id) == name:
            return
        for words in spellings(self.names.get(customer_id, "")):
            self._forget("".join(words), customer_id)
        self.names[customer_id] = name
        for words in spellings(name):
            key = "".join(words)
            if key not in self._words:
                self._words[key] = words
                insort(self._keys, key)
            self._customers.add(key, customer_id)

    def _forget(self, key: str, customer_id: int) -> None:
        self._customers.discard(key, customer_id)
        if key not in self._customers and self._words.pop(key, None):
            del self._keys[bisect_left(self._keys, key)]

    def called(self, payer: str) -> dict[int, Likeness]:
        """The customers that a payer field could mean."""
        names = printed_names(payer)
        for find in (self._in_full, self._clipped, self._abbreviated):
            for words in names:
                if keys := find(words):
                    return self._as(Likeness.NAMED, keys)
        return self._as(Likeness.SIMILAR, self._similar(names[-1])) if names else {}

    def mentioned_in(self, text: str) -> dict[int, Likeness]:
        """The customers whose name stands somewhere in running text."""
        words, found, start = words_of(text), {}, 0
        while start < len(words):
            end, keys = self._longest_name(words, start)
            # A lone word could be anything, and a name that runs on to a legal form is another company's.
            ends_here = end == len(words) or is_legal_form(words[end])
            runs_on = not ends_here and words[end].isalpha() and any(map(is_legal_form, words[end + 1 : end + 2]))
            alone = end - start == 1 and len(words[start]) < 10 and not any(map(is_legal_form, words[end : end + 1]))
            found |= self._as(Likeness.SIMILAR if runs_on or alone else Likeness.NAMED, keys)
            start = end if keys else start + 1
        return found

    def _longest_name(self, words: Words, start: int) -> tuple[int, list[str]]:
        end = start
        while end < len(words) and any(self._starting("".join(words[start : end + 1]), 1)):
            end += 1
        if end == start:
            return end, []
        for stop in range(min(end + 2, len(words)), end, -1):
            if keys := self._abbreviated(words[start:stop]):
                return stop, keys
        for stop in range(end, start, -1):
            if (key := "".join(words[start:stop])) in self._customers:
                return stop, [key]
        # With no field to end it, only a word that breaks off shows that the name was clipped.
        keys = self._clipped(words[start:end])
        return end, [key for key in keys if words[end - 1] not in self._words[key]]

    def _in_full(self, words: Words) -> list[str]:
        for reading in readings(words):
            if (key := "".join(reading)) in self._customers:
                # The C of HARBOR MARINE C may begin CORP or CYCLES.
                return [key] if reading is words else [key, *self._clipped(words)]
        return []

    def _clipped(self, words: Words) -> list[str]:
        start = "".join(words)
        keys = list(self._starting(start, _MOST_NEIGHBOURS)) if len(start) >= _SHORTEST_CLIP else []
        return keys if len(keys) < _MOST_NEIGHBOURS else []

    def _abbreviated(self, words: Words) -> list[str]:
        return list(
            {
                key: None
                for reading in readings(words)
                for key in self._neighbours(reading)
                if abbreviates(reading, self._words[key]) or _misspells("".join(reading), key)
            }
        )

    def _similar(self, words: Words) -> list[str]:
        """Names that begin with the payer's, or that the payer's begins with, or that share its first two words."""
        for end in range(min(len(words), 6), min(len(words), 2) - 1, -1):
            start = "".join(words[:end])
            if len(start) >= _SHORTEST_SIMILAR and (keys := list(self._starting(start, _MOST_NEIGHBOURS))):
                return keys
        return [words[0]] if words[0] in self._customers else []

    def _neighbours(self, words: Words) -> Iterator[str]:
        """Names that agree with this one up to the initial of one of its later words."""
        for at in range(1, min(len(words), 6)):
            yield from self._starting("".join(words[:at]) + words[at][0], _MOST_NEIGHBOURS)

    def _starting(self, start: str, limit: int) -> Iterator[str]:
        at = bisect_left(self._keys, start)
        return takewhile(lambda key: key.startswith(start), self._keys[at : at + limit])

    def _as(self, likeness: Likeness, keys: list[str]) -> dict[int, Likeness]:
        return {customer_id: likeness for key in keys for customer_id in self._customers[key]}


def _misspells(printed: str, key: str) -> bool:
    """One letter dropped or doubled in a long name. A changed one may be another company: HILL and MILL, A and B."""
    if len(key) < 16 or abs(len(printed) - len(key)) != 1 or printed[-2:] != key[-2:] or not (printed + key).isalpha():
        return False
    return OSA.distance(printed, key, score_cutoff=1) == 1
