"""Which lines of a statement are already stored. Pure.

No key can say: banks omit, reuse and renumber their ids, and two real payments can agree in everything else.
So lines are paired one to one with stored lines of the same day and amount, strongest evidence first. A line
that is left over is new, and one that may not be is stored for a person to judge. Nothing is dropped on a guess.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from itertools import islice

from ledger import money
from ledger.imports.sightings import Sighting, comparable_id, may_be_one_account

# How far a bank moves a line when it books it again.
REDATING = timedelta(days=4)
# A shorter id may be a row number.
_DISTINCTIVE_ID = 6
# How many leftovers of one day and amount are compared with each line.
_MOST_COMPARED = 50

Pair = tuple[Sighting, Sighting]


@dataclass
class Overlap:
    # Both lead from a line of the file to the stored line that it is, or may be.
    same: dict[Sighting, Sighting] = field(default_factory=dict)
    doubtful: dict[Sighting, Sighting] = field(default_factory=dict)
    # Stored batch entries that this file splits into their payments, which are new.
    split: dict[Sighting, list[Sighting]] = field(default_factory=dict)


def find_overlap(lines: Sequence[Sighting], stored: Sequence[Sighting]) -> Overlap:
    """`lines` is the whole file, oldest first and with its debits."""
    overlap, by_account = Overlap(), defaultdict(list)
    for line in lines if stored else ():
        by_account[line.account].append(line)
    for account, own in by_account.items():
        taken = set(overlap.same.values())
        others = [old for old in stored if old not in taken and may_be_one_account(account, old.account)]
        _Pairing(own, others, overlap).run()
    return overlap


class _Pairing:
    def __init__(self, lines: list[Sighting], stored: list[Sighting], overlap: Overlap) -> None:
        self.lines, self.stored, self.overlap = lines, stored, overlap
        self.taken: set[Sighting] = set()

    def run(self) -> None:
        self._same(self._pairs(lambda s: (s.money, s.family, s.payer, s.reference, s.written_id, s.balance)))
        self._same(self._pairs(lambda s: s.bank_id and (s.money, s.family, s.text, s.bank_id)))
        self._batches()
        self._same(self._pairs(lambda s: s.bank_id and (s.money, s.bank_id), _one_booking))
        self._same(self._pairs(lambda s: s.balance and (s.money, s.family, s.balance), _reworded))
        self._same(self._pairs(lambda s: (s.money, s.family, s.text), _nothing_differs))
        self._same(self._pairs(lambda s: (s.money, s.family, s.sturdy_text), _damaged))
        self._renumbered(self._pairs(lambda s: (s.money, s.family, s.text)))
        self._doubt(self._pairs(lambda s: s.bank_id and (s.money, s.bank_id), _payers_may_agree))
        self._doubt(self._pairs(lambda s: s.bank_id and (s.money[1:], s.bank_id, s.text), self._redated))
        self._doubt(self._pairs(lambda s: (s.money, s.source), self._replaced))
        self._doubt_the_seam()

    def _left(self) -> tuple[list[Sighting], list[Sighting]]:
        same, doubtful = self.overlap.same, self.overlap.doubtful
        stored = [old for old in self.stored if old not in self.taken]
        amounts = {old.amount for old in stored}
        lines = [new for new in self.lines if new.amount in amounts and new not in same and new not in doubtful]
        amounts = {new.amount for new in lines}
        return lines, [old for old in stored if old.amount in amounts]

    def _pairs(
        self, key: Callable[[Sighting], Hashable], fits: Callable[[Sighting, Sighting], bool] = lambda *_: True
    ) -> list[Pair]:
        """Unpaired lines, each with a stored one that has its key and fits. An empty key pairs with nothing."""
        lines, stored = self._left()
        waiting: dict[Hashable, deque[Sighting]] = defaultdict(deque)
        for old in stored:
            if found := key(old):
                waiting[found].append(old)
        pairs = []
        for new in lines:
            queue = waiting.get(key(new))
            if queue and (match := next((old for old in islice(queue, _MOST_COMPARED) if fits(new, old)), None)):
                queue.remove(match)
                pairs.append((new, match))
        return pairs

    def _same(self, pairs: Iterable[Pair]) -> None:
        for new, old in pairs:
            self.overlap.same[new] = old
            self.taken.add(old)

    def _doubt(self, pairs: Iterable[Pair]) -> None:
        for new, old in pairs:
            self.overlap.doubtful[new] = old
            self.taken.add(old)

    def _batches(self) -> None:
        """A camt.053 can show as one entry what the camt.054 shows as several payments."""
        lines = [new for new in self.lines if new not in self.overlap.same]
        stored = [old for old in self.stored if old not in self.taken]
        for whole, parts in _wholes(lines, stored):
            self._same((whole, part) for part in parts)
        for whole, parts in _wholes(stored, lines):
            self.overlap.split[whole] = parts
            self.taken.add(whole)

    def _renumbered(self, pairs: list[Pair]) -> None:
        """Lines that read the same but for their id or running balance: a second payment, or a new download?"""
        days = {new.date for new, _ in pairs}
        ids_here = {new.bank_id for new in self.lines} if pairs else set()
        continued = bool(pairs) and self._continues()
        several = len({(new.money, new.text) for new, _ in pairs}) > 1
        for new, old in pairs:
            by_id = bool(new.bank_id and old.bank_id)
            if continued and new.date == self.lines[0].date:
                continue
            if len(days) > 1 or (not by_id and (several or self._inside(new))):
                self._same([(new, old)])
            elif not by_id or several or self._inside(new) or old.bank_id in ids_here:
                self._doubt([(new, old)])

    def _doubt_the_seam(self) -> None:
        """Two files meet within a day and share one payment: it is on both, or they were cut between two alike."""
        same = self.overlap.same
        shared = [new for new in self.lines if new in same]
        if not shared or any(new.money != shared[0].money or new.text != shared[0].text for new in shared):
            return
        new, old = shared[0], same[shared[0]]
        if new.amount < 0 or (new.bank_id and old.bank_id) or (new.balance and old.balance) or new.money != old.money:
            return
        # A second such line from another file shows that the question has been put, or answered.
        if any(one.origin != old.origin for one in self.stored if one.money == old.money and one.text == old.text):
            return
        only_theirs = [one.date for one in self.stored if one.origin == old.origin and one not in self.taken]
        only_ours = [one.date for one in self.lines if one not in same and one.amount > 0]
        # A download of whole days would have had the other file's lines of that day too.
        follows = self.lines[0].date == new.date == max(only_theirs, default=None)
        precedes = self.lines[-1].date == new.date <= min(only_theirs, default=date.min) and new.date in only_ours
        if follows or precedes:
            self._doubt([(one, same.pop(one)) for one in shared])

    def _continues(self) -> bool:
        """Whether the file opens, in the middle of a day, at the balance that a stored line left."""
        first = self.lines[0]
        if not first.balance or first in self.overlap.same:
            return False
        opening = Decimal(first.balance) - money.to_decimal(first.amount)
        return any(old.date == first.date and old.balance and Decimal(old.balance) == opening for old in self.stored)

    def _inside(self, line: Sighting) -> bool:
        """Whether the file holds all of that day, so that a stored line of the day ought to be in it."""
        return self.lines[0].date < line.date < self.lines[-1].date

    def _redated(self, new: Sighting, old: Sighting) -> bool:
        return abs(new.date - old.date) <= REDATING and (self._inside(old) or len(new.bank_id) >= _DISTINCTIVE_ID)

    def _replaced(self, new: Sighting, old: Sighting) -> bool:
        clipped = new.text.startswith(old.text[:-1]) or old.text.startswith(new.text[:-1])
        if self._inside(old):
            return clipped or _akin(new, old)
        # The next download often begins with the day that the last one ended on, its details now filled in.
        return _akin(new, old) and _nothing_differs(new, old)


def _wholes(entries: list[Sighting], others: list[Sighting]) -> list[tuple[Sighting, list[Sighting]]]:
    """Each of `entries` that is the sum of a batch's payments among `others`."""
    batches = defaultdict(list)
    for part in others:
        if batch_id := part.detail.get("batch id"):
            batches[part.date, part.currency, comparable_id(batch_id)].append(part)
    found = []
    for entry in entries if batches else ():
        key = entry.date, entry.currency, entry.bank_id
        if sum(part.amount for part in batches.get(key, ())) == entry.amount:
            found.append((entry, batches.pop(key)))
    return found


def _akin(new: Sighting, old: Sighting) -> bool:
    """Whether one says no more than the other, as when a bank adds details later."""
    return set(new.words) <= set(old.words) or set(old.words) <= set(new.words)


def _payers_may_agree(new: Sighting, old: Sighting) -> bool:
    if new.reference and new.reference == old.reference:
        return True
    if new.payer and old.payer:
        return new.words[:1] == old.words[:1]
    return len(new.bank_id) >= _DISTINCTIVE_ID


def _one_booking(new: Sighting, old: Sighting) -> bool:
    """With day, amount and id equal. Two formats word one booking differently, but so does a reused id."""
    if new.family != old.family or (new.family == "camt" and new.detail["format"] != old.detail["format"]):
        return len(new.bank_id) >= _DISTINCTIVE_ID or (new.family == old.family and _payers_may_agree(new, old))
    return _akin(new, old)


def _ids_differ(new: Sighting, old: Sighting) -> bool:
    return bool(new.bank_id and old.bank_id) and new.bank_id != old.bank_id


def _reworded(new: Sighting, old: Sighting) -> bool:
    return not _ids_differ(new, old) and (new.text == old.text or _akin(new, old))


def _nothing_differs(new: Sighting, old: Sighting) -> bool:
    return not _ids_differ(new, old) and (not new.balance or not old.balance or new.balance == old.balance)


def _damaged(new: Sighting, old: Sighting) -> bool:
    return _nothing_differs(new, old) and (new.looks_damaged or old.looks_damaged)
