"""Finds customers by the name that a bank prints."""

import re
from bisect import bisect_left, insort
from enum import IntEnum

from rapidfuzz.distance import OSA

from ledger.matching.multimap import MultiMap
from ledger.matching.names import (
    Words,
    abbreviates,
    begins_legal_form,
    is_legal_form,
    opens,
    printed_names,
    readings,
    spellings,
    words_of,
)
from ledger.matching.tokens import FAMILIAR_WORDS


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
# A name that fills one of the usual fields, but for a last space, may have been cut even where it looks whole.
_FIELD_WIDTHS = frozenset((16, 18, 20, 22, 35))
_SHORTEST_SIMILAR = 5
_MOST_NEIGHBOURS = 24
_TRADING_AS = re.compile(r" (?:DBA|D/B/A|T/A|OBO|ON BEHALF OF) ")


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
        for words in spellings(self.names[customer_id]) if customer_id in self.names else ():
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
        if key in self._words and key not in self._customers:
            del self._words[key]
            del self._keys[bisect_left(self._keys, key)]

    def called(self, payer: str) -> dict[int, Likeness]:
        """The customers that a payer field could mean."""
        names = [words for name in _TRADING_AS.split(payer, 2) for words in printed_names(name)]
        if not names:
            return {}
        keys = self._best_keys(names)
        if (mid_word := len(payer) in _FIELD_WIDTHS) or len(payer) + 1 in _FIELD_WIDTHS:
            keys = keys + self._cut_from(names[0], mid_word=mid_word)
        return self._as(Likeness.NAMED, keys) or self._as(Likeness.SIMILAR, self._similar(names[-1]))

    def _best_keys(self, names: list[Words]) -> list[str]:
        for find in (self._in_full, self._clipped, self._abbreviated):
            for words in names:
                if keys := find(words):
                    return keys
        return []

    def has(self, payer: str) -> bool:
        """Whether a payer field is one of these names, whole or clipped."""
        names = printed_names(payer)
        if not (names and self._starting(names[0][0], 1)):
            return False
        return any(self._in_full(words) or self._clipped(words) for words in names)

    def mentioned_in(self, text: str) -> dict[int, Likeness]:
        """The customers whose name stands somewhere in running text."""
        found: dict[int, Likeness] = {}
        words, start = words_of(text) if self._keys else [], 0
        while start < len(words):
            end, keys, likeness = self._name_at(words, start)
            if not _stands_as_name(words, start, end):
                likeness = Likeness.SIMILAR
            found = (
                self._as(likeness, keys) | found if likeness is Likeness.SIMILAR else found | self._as(likeness, keys)
            )
            start = end if keys else start + 1
        return found

    def _name_at(self, words: Words, start: int) -> tuple[int, list[str], Likeness]:
        """Where the longest name from `start` ends, and whose it is."""
        end = start
        while end < len(words) and self._starting("".join(words[start : end + 1]), 1):
            end += 1
        if end == start:
            return end, [], Likeness.NONE
        if (key := "".join(words[start:end])) in self._customers:
            return end, [key], Likeness.NAMED
        for stop in range(min(end + 2, len(words)), start, -1):
            printed = words[start:stop]
            if keys := self._abbreviated(printed) if stop >= end else self._in_full(printed):
                return stop, keys, Likeness.NAMED
            if stop == end and (keys := self._clipped(printed)):
                # With no field to end it, a clip shows as a word that breaks off, or by what follows being no name.
                broken = all(printed[-1] not in self._words[key] for key in keys)
                over = end == len(words) or not words[end].isalpha() or words[end] in FAMILIAR_WORDS
                return end, keys, Likeness.NAMED if broken or over else Likeness.SIMILAR
        return end, [], Likeness.NONE

    def _in_full(self, words: Words) -> list[str]:
        for reading in readings(words):
            if (key := "".join(reading)) in self._customers:
                # The C of HARBOR MARINE C may begin CORP or CYCLES.
                return [key] if reading is words else [key, *self._clipped(words)]
        return []

    def _clipped(self, words: Words) -> list[str]:
        start = "".join(words)
        keys = self._starting(start, _MOST_NEIGHBOURS) if len(start) >= _SHORTEST_CLIP else []
        return keys if len(keys) < _MOST_NEIGHBOURS else []

    def _cut_from(self, words: Words, *, mid_word: bool) -> list[str]:
        """Longer names that a full field could be the start of: ACME BICYCLE WEST, beside its sister ACME BICYCLE."""
        keys = [key for key in self._neighbours(words) if opens(words, self._words[key], mid_word)]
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
            if len(start) >= _SHORTEST_SIMILAR and (keys := self._starting(start, _MOST_NEIGHBOURS)):
                return keys
        return [words[0]] if words[0] in self._customers else []

    def _neighbours(self, words: Words) -> dict[str, None]:
        """Names that agree with this one up to the initial of one of its later words."""
        found: list[str] = []
        for at in range(1, min(len(words), 6)):
            keys = self._starting("".join(words[:at]) + words[at][0], _MOST_NEIGHBOURS)
            found += keys
            if len(keys) < _MOST_NEIGHBOURS:  # Those that agree for longer are all among these.
                break
        return dict.fromkeys(found)

    def _starting(self, start: str, limit: int) -> list[str]:
        first = bisect_left(self._keys, start)
        return self._keys[first : bisect_left(self._keys, start + "~", first, min(first + limit, len(self._keys)))]

    def _as(self, likeness: Likeness, keys: list[str]) -> dict[int, Likeness]:
        return {customer_id: likeness for key in keys for customer_id in self._customers[key]}


def _stands_as_name(words: Words, start: int, end: int) -> bool:
    """A lone short word could be anything, and a name that runs on to a legal form is another company's."""
    following = [*words[end : end + 2], "", ""]
    if end - start == 1 and len(words[start]) < 10:
        dotted = ("".join(words[end:stop]) for stop in range(end + 1, end + 4))  # B.V., L.L.C.
        return any(map(is_legal_form, dotted)) or start == 0 == len(following[0])
    runs_on = following[0].isalpha() and len(following[1]) > 2 and is_legal_form(following[1])
    return begins_legal_form(following[0]) or not runs_on


def _misspells(printed: str, key: str) -> bool:
    """One letter dropped or doubled in a long name. A changed one may be another company: HILL and MILL, A and B."""
    if len(key) < 16 or abs(len(printed) - len(key)) != 1 or printed[-2:] != key[-2:] or not (printed + key).isalpha():
        return False
    return OSA.distance(printed, key, score_cutoff=1) == 1
