"""Finds the invoices that a remittance text names, and judges how clearly it names each."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from operator import attrgetter

from ledger.matching.index import Index
from ledger.matching.numbers import PART, parts_of, serial_at, shape, unpadded
from ledger.matching.records import IndexedInvoice
from ledger.matching.tokens import FAMILIAR_WORDS, Tokens


class Clarity(IntEnum):
    NONE = 0
    # One typo away, or the right digits in the wrong setting. It tells a payer's equal balances apart, and no more.
    FAINT = 1
    # The serial without its prefix, or a very short number. It counts only from the invoice's own customer.
    SHORTENED = 2
    # The whole number, or a serial that is called an invoice, but digits that a stranger could also write.
    PLAIN = 3
    # Nobody writes this by accident.
    DISTINCTIVE = 4


@dataclass(slots=True)
class Mention:
    """One number in the text. It fits several invoices when they share a PO, or a serial across years."""

    start: int
    end: int
    invoices: list[IndexedInvoice]
    clarity: Clarity
    is_order: bool = False


_LONGEST_NUMBER = 40
_MOST_MENTIONS = 120
_START = attrgetter("start")
# A number shared by more invoices than this says nothing until the payer narrows it down.
_MOST_SHARING = 12
_LOOK_ALIKES = re.compile(r"(?<=\d)[OIL]+(?![A-Z])|(?<![A-Z])[OIL]+(?=\d)|(?<=\d)[SBZ](?=\d)")
_O_AFTER_WORD = re.compile(r"O(?=\d)(?<=[A-Z]{2}O)")
_MAY_BE_MISREAD = re.compile(r"\d[OILSBZ]|[OIL]\d")
_AS_DIGITS = str.maketrans("OILSBZ", "011582")


def read(text: str, index: Index, payers: Collection[int]) -> tuple[Tokens, list[Mention]]:
    """The mentions in a text, which is read again with `2O26` as 2026 if it has such letters."""
    reading = _Reader(text, index, payers).read()
    if not _MAY_BE_MISREAD.search(text) or (corrected := _with_digits(text, index)) == text:
        return reading
    return max(reading, _Reader(corrected, index, payers).read(), key=lambda found: _merit(*found))


def _with_digits(text: str, index: Index) -> str:
    def after_prefix(letter: re.Match[str]) -> str:
        """INVO42 is INV042, and CARGO42 is no CARG042."""
        return "0" if index.numbers.prefixes[PART.findall(text, 0, letter.start())[-1]] else "O"

    return _LOOK_ALIKES.sub(lambda letters: letters[0].translate(_AS_DIGITS), _O_AFTER_WORD.sub(after_prefix, text))


def _merit(tokens: Tokens, mentions: list[Mention]) -> int:
    clear = (mention for mention in mentions if mention.clarity > Clarity.FAINT)
    return sum(len("".join(tokens.parts[mention.start : mention.end])) for mention in clear)


class _Reader:
    def __init__(self, text: str, index: Index, payers: Collection[int]) -> None:
        self.tokens, self.index, self.payers = Tokens(text), index, payers

    def read(self) -> tuple[Tokens, list[Mention]]:
        mentions = list(islice(self._whole_numbers(), _MOST_MENTIONS))
        if len(mentions) > 1:
            mentions = self._outermost(mentions)
        taken = {at for mention in mentions if self._settles(mention) for at in range(mention.start, mention.end)}
        for at, part in enumerate(self.tokens.parts):
            if at not in taken and part.isdigit():
                mentions += self._serials(at, taken)
        if mentions:
            mentions.sort(key=_START)
            self._weigh_neighbours(mentions)
        return self.tokens, mentions

    def _settles(self, mention: Mention) -> bool:
        """Whether its digits need no second reading. A serial can happen to equal somebody's PO."""
        maybe_serial = mention.is_order and not self.tokens.called_order(mention.start)
        return mention.clarity > Clarity.FAINT and not maybe_serial

    def _whole_numbers(self) -> Iterator[Mention]:
        numbers = self.index.numbers
        for start, end, key in self._spans():
            if key in numbers.whole and (invoices := self._among(numbers.whole[key])):
                written = self.tokens.parts[start:end]
                # 1-23 and 12-3 are the same once run together, so the text's own punctuation decides.
                same = [each for each in invoices if parts_of(each.number) == written] if invoices[1:] else invoices
                yield Mention(start, end, same or invoices, self._clarity(start, end, key))
            if key in numbers.orders and (invoices := self._among(numbers.orders[key])):
                yield Mention(start, end, invoices, self._order_clarity(start, end, key), is_order=True)

    def _spans(self) -> Iterator[tuple[int, int, str]]:
        """Every run of tokens that could be one number. A run of digits is never cut, so INV-1 is not in INV-12."""
        tokens, parts, numbers = self.tokens, self.tokens.parts, self.index.numbers
        longest = max(numbers.lengths, default=0)
        for start, first in enumerate(parts):
            for key in (first, *self._glued_prefix(first, start)) if first.isalpha() else (first,):
                if not numbers.may_open(key):
                    continue
                if len(key) in numbers.lengths:
                    yield start, start + 1, key
                for at in range(start + 1, len(parts)):
                    if len(key) >= longest or len(key := key + parts[at]) > _LONGEST_NUMBER or tokens.starts_item(at):
                        break
                    if len(key) in numbers.lengths:
                        yield start, at + 1, key
                    if (word := parts[at][1:]) in FAMILIAR_WORDS and len(word) > 2:  # The B of `INV-42BTHANKS`.
                        yield start, at + 1, key.removesuffix(word)

    def _glued_prefix(self, word: str, at: int) -> list[str]:
        """The INV of `PAYMENTINV0042`."""
        prefixes = self.index.numbers.prefixes
        if len(word) < 4 or not self.tokens.joined(at + 1) or prefixes[word]:
            return []
        endings = (word[cut:] for cut in range(max(3, len(word) - 8), len(word)))
        return [
            ending for ending in endings if prefixes[ending] and (len(ending) > 2 or self._after_word(word, ending))
        ]

    @staticmethod
    def _after_word(word: str, prefix: str) -> bool:
        return Tokens(word.removesuffix(prefix)).familiar(0)

    def _outermost(self, mentions: list[Mention]) -> list[Mention]:
        """Drops INV-42 where the text says INV-42-B. Across a space both stay: `12 34` may be one number or two."""

        def swallows(outer: Mention, inner: Mention) -> bool:
            if not (outer.start <= inner.start and inner.end <= outer.end) or outer.clarity < inner.clarity:
                return False
            longer = outer.end - outer.start > inner.end - inner.start
            unbroken = all(map(self.tokens.joined, range(outer.start + 1, outer.end)))
            return longer and (unbroken or inner.clarity < outer.clarity is Clarity.DISTINCTIVE)

        long = [mention for mention in mentions if mention.end - mention.start > 1]
        return [inner for inner in mentions if not any(swallows(outer, inner) for outer in long if outer is not inner)]

    def _serials(self, at: int, taken: set[int]) -> Iterator[Mention]:
        """Invoices that these digits are the serial of, with as much of each number as the text repeats."""
        digits = unpadded(self.tokens.parts[at])
        spans: dict[tuple[int, int, bool], list[IndexedInvoice]] = {}
        for invoice in self._among(self.index.numbers.shortened[digits]):
            if not self._in_another_series(at, number := parts_of(invoice.number), taken):
                spans.setdefault(self._extent(at, number), []).append(invoice)
        if spans:
            start, end, whole = best = max(spans, key=lambda span: (span[1] - span[0], span[2]))
            clarity = self._clarity(start, end, "".join(self.tokens.parts[start:end]))
            if not whole:
                clarity = min(clarity, self._most_for_serial(start, end))
            if clarity > Clarity.FAINT or not self.tokens.inside_other_figure(start, end):
                yield Mention(start, end, spans[best], clarity)

    def _in_another_series(self, at: int, number: list[str], taken: set[int]) -> bool:
        """Whether the text has a whole number with this serial, but of another year or month: INV/2026/11/0007."""
        start = at - (serial_at(number) or 0)
        span = range(start, start + len(number))
        if start < 0 or not taken.isdisjoint(span) or not all(map(self.tokens.continues, span[1:])):
            return False
        written = self.tokens.parts[start : span.stop]
        differing = (at != n and a != b and a.isdigit() for n, a, b in zip(span, written, number, strict=True))
        return list(map(shape, written)) == list(map(shape, number)) and any(differing)

    def _most_for_serial(self, start: int, end: int) -> Clarity:
        if self.tokens.called_invoice(start) or (self.tokens.parts[start].isalpha() and end - start > 1):
            return Clarity.PLAIN
        # PAYMENT 2 is a second payment far more often than it is ACME-002.
        return Clarity.SHORTENED if len("".join(self.tokens.parts[start:end])) >= 3 else Clarity.FAINT

    def _extent(self, at: int, number: list[str]) -> tuple[int, int, bool]:
        parts, serial = self.tokens.parts, serial_at(number) or 0
        if unpadded(parts[at]) != unpadded(number[serial]):
            # Either all its digits run together, or a serial without the year that it opens with.
            prefixed = at > 0 and parts[at - 1] == number[0]
            complete = len(unpadded(parts[at])) > len(unpadded(number[serial]))
            return at - prefixed, at + 1, complete and (prefixed or all(map(str.isdigit, number)))
        before = _agreeing(parts[:at][::-1], number[:serial][::-1])
        after = _agreeing(parts[at + 1 :], number[serial + 1 :])
        start = at - before
        if before < serial and start > 0 and parts[start - 1] == number[0] and number[0].isalpha():
            return start - 1, at + 1 + after, False  # The prefix without the year.
        return start, at + 1 + after, before + 1 + after == len(number)

    def _clarity(self, start: int, end: int, key: str) -> Clarity:
        tokens = self.tokens
        digits = sum(map(str.isdigit, key))
        if digits < len(key) and (len(key) >= 6 or (len(key) >= 4 and len(key) - digits >= 2)):
            if digits and tokens.parts[start] not in ("INV", "INVOICE") and tokens.inside_other_figure(start, end):
                return Clarity.FAINT
            return Clarity.DISTINCTIVE if digits or end - start > 1 else Clarity.PLAIN
        if tokens.called_invoice(start):
            return Clarity.DISTINCTIVE if digits >= 7 else Clarity.PLAIN
        if tokens.called_something_else(start) or tokens.reads_as_year(start, end):
            return Clarity.FAINT
        if end - start == len(tokens.parts) and "." not in tokens.text:
            return Clarity.DISTINCTIVE if digits >= 8 else Clarity.PLAIN
        if tokens.called_order(start) or tokens.inside_other_figure(start, end):
            return Clarity.FAINT
        if len(key) >= 3 or tokens.stands_alone(start, end):
            return Clarity.PLAIN
        return Clarity.SHORTENED if len(key) == 2 else Clarity.FAINT

    def _order_clarity(self, start: int, end: int, key: str) -> Clarity:
        """A PO is the customer's own number, which another customer may use too, so it is never distinctive."""
        tokens = self.tokens
        if key.isalpha():  # "Verbal", "N/A"
            return Clarity.FAINT
        if tokens.called_order(start):
            return Clarity.PLAIN if len(key) >= 4 else Clarity.SHORTENED
        if tokens.called_invoice(start) and len(key) < 6:
            return Clarity.FAINT
        return min(self._clarity(start, end, key), Clarity.PLAIN if len(key) >= 6 else Clarity.SHORTENED)

    def _weigh_neighbours(self, mentions: list[Mention]) -> None:
        """A number inside a longer code is faint; a short one that continues a list is not."""
        tokens = self.tokens
        starts, ends = {mention.start for mention in mentions}, {mention.end for mention in mentions}
        clear_ends: set[int] = set()
        for mention in mentions:
            start, end = mention.start, mention.end
            listed = start in clear_ends or (start - 1 in clear_ends and tokens.parts[start - 1] == "AND")
            if listed and not tokens.joined(start) and not tokens.inside_other_figure(start, end):
                mention.clarity = max(mention.clarity, Clarity.SHORTENED)
            if self._runs_into(mention, start, start - 1, start in ends) or self._runs_into(
                mention, end, end, end in starts
            ):
                mention.clarity = Clarity.FAINT
            if mention.clarity > Clarity.FAINT:
                clear_ends.add(end)

    def _runs_into(self, mention: Mention, gap: int, neighbour: int, is_mention: bool) -> bool:
        tokens = self.tokens
        if not tokens.joined(gap):
            return False
        word, distinctive = tokens.parts[neighbour], mention.clarity is Clarity.DISTINCTIVE
        edge = tokens.parts[gap if neighbour < gap else gap - 1]
        if is_mention and (not word.isdigit() or not edge.isdigit() or tokens.gaps[gap] == "/" or distinctive):
            return False
        if word.isdigit():
            # A slash also separates fields, and no prefix is continued by the digits before it.
            return not distinctive or (edge.isdigit() and tokens.gaps[gap] != "/")
        if tokens.familiar(neighbour) or (tokens.gaps[gap] in ("/", ".") and len(word) > 2):
            return False
        if distinctive:
            return len(word) < 3
        return len(word) < 5 or (tokens.gaps[gap] == "-" and len(edge) < 4)

    def _among(self, invoice_ids: Collection[int]) -> list[IndexedInvoice]:
        if len(invoice_ids) <= _MOST_SHARING:
            return [self.index.invoices[id] for id in invoice_ids]
        owned = (invoice for payer in self.payers for invoice in self.index.owned(invoice_ids, payer))
        return list(islice(owned, 200))


def _agreeing(written: list[str], number: list[str]) -> int:
    count = 0
    for ours, theirs in zip(number, written, strict=False):
        if unpadded(ours) != unpadded(theirs) and ours != "20" + theirs:
            break
        count += 1
    return count
