"""Numbers in a remittance text that were meant as one of ours, but are not."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from ledger.matching.numbers import Numbers, parts_of, po_key, serial_at, short_serials
from ledger.matching.records import IndexedInvoice
from ledger.matching.references import Clarity, Mention
from ledger.matching.tokens import Tokens


def written_numbers(tokens: Tokens) -> list[str]:
    """The runs of digits that could be a mistyped number, also joined to the runs beside them."""
    parts, found = tokens.parts, []
    for at, part in enumerate(parts):
        if not part.isdigit() or tokens.called_something_else(at) or tokens.inside_other_figure(at, at + 1):
            continue
        if len(part) > 1 or tokens.called_invoice(at) or tokens.stands_alone(at, at + 1):
            found.append(part)
        for end in range(at + 1, min(at + 4, len(parts))):
            if not parts[end].isdigit() or tokens.starts_item(end):
                break
            found.append("".join(parts[at : end + 1]))
    return found[:40]


def one_typo_from(invoice: IndexedInvoice, written: list[str]) -> bool:
    """One digit wrong, missing or added, or two swapped."""
    return any(OSA.distance(ours, theirs, score_cutoff=1) <= 1 for ours in _digits_of(invoice) for theirs in written)


def has_successor(invoice: IndexedInvoice, written: list[str]) -> bool:
    parts = parts_of(invoice.number)
    at = serial_at(parts)
    return at is not None and str(int(parts[at]) + 1).zfill(len(parts[at])) in written


def numbers_one_apart(one: IndexedInvoice, other: IndexedInvoice) -> bool:
    """Letters count here: ACME-002 is no slip for BETA-003."""
    return OSA.distance(one.number, other.number, score_cutoff=1) <= 1


def _digits_of(invoice: IndexedInvoice) -> Iterator[str]:
    parts = parts_of(invoice.number)
    if (at := serial_at(parts)) is not None:
        yield from {parts[at], *short_serials(parts[at]), "".join(filter(str.isdigit, parts))}
    if len(order := po_key(invoice.po)) >= 6:
        yield order


def names_unknown_invoice(tokens: Tokens, mentions: list[Mention], numbers: Numbers) -> bool:
    """Whether the text has a number in the firm's own shape that is no invoice we hold."""
    known = {at for mention in mentions for at in range(mention.start, mention.end) if mention.clarity > Clarity.FAINT}
    for at, part in enumerate(tokens.parts):
        if at and part.isdigit() and at not in known:
            prefixed = numbers.prefixes[tokens.parts[at - 1]] and tokens.joined(at)
            if prefixed or (tokens.called_invoice(at) and numbers.serial_lengths[len(part)]):
                return True
    return False
