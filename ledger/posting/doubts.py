"""Reasons, outside the matcher's evidence, to leave a deposit for a person."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from rapidfuzz.fuzz import partial_ratio

from ledger.matching.names import without_legal_form, words_of
from ledger.matching.text import fold, squash
from ledger.models import Deposit, Hold, Rail

# In a deposit's `detail`: a doubt that its rail already has, and the file of an import that it came in.
DOUBT, FILE = "doubt", "file"

# A bank's booking date and value date can be a long weekend apart, and a cheque clears well after it is recorded.
_TWIN_WINDOW = {Rail.BANK: timedelta(days=4), Rail.MANUAL: timedelta(days=14)}
_WIDEST = max(_TWIN_WINDOW.values())
# Out of 100. Clipping and abbreviating keep a name well above this.
_UNLIKE = 55
_NAMED = "name:"
_MOST_NAME_WORDS = 12


def name_as_account(name: str) -> str:
    """What a hold's `payer_account` is for anyone who pays under this name, however it is spelled."""
    return _as_account(tuple(words_of(fold(name))))


def _as_account(words: tuple[str, ...]) -> str:
    return (_NAMED + "".join(without_legal_form(words)))[:200]


def _names_in(payer: str) -> Iterator[str]:
    """A bank often runs the address on after the name, which then ends at its legal form or before a number."""
    words = tuple(words_of(fold(payer)))
    yield _as_account(words)
    for end in range(1, min(len(words), _MOST_NAME_WORDS)):
        if words[end][:1].isdigit() or len(without_legal_form(words[:end])) < end:
            yield _as_account(words[:end])


class Doubts:
    """Looks up holds and possible twins for a whole batch at once."""

    def __init__(self, deposits: Sequence[Deposit]) -> None:
        denied = list(Hold.objects.filter(kind=Hold.Kind.DENY_LIST, released_at=None))
        self._denied_customers = {hold.customer_id for hold in denied if hold.customer_id}
        self._denied_accounts = {hold.payer_account.lower() for hold in denied if hold.payer_account}
        self._denied_names = {h.payer_account: h.reason for h in denied if h.payer_account.startswith(_NAMED)}
        # A customer who was cleared of an entry pays under that very name.
        released = Hold.objects.filter(kind=Hold.Kind.DENY_LIST, released_at__isnull=False, customer__isnull=False)
        self._cleared = set(released.values_list("customer", "reason")) if self._denied_names else set()
        self._same_amount: dict[tuple[int, str], dict[date, list[Deposit]]] = {}
        # The batch's own rows learn their customers as it goes, which a second copy of them would miss.
        in_hand = {deposit.pk: deposit for deposit in deposits}
        for other in _possible_twins([deposit for deposit in deposits if deposit.rail == Rail.BANK]):
            days = self._same_amount.setdefault((other.amount, other.currency), defaultdict(list))
            days[other.date].append(in_hand.get(other.pk, other))

    def about(self, deposit: Deposit, customer_id: int | None) -> str:
        """Why this deposit, which seems to be that customer's, must not post unaided. Empty if it may."""
        denied = customer_id in self._denied_customers or deposit.payer_account.lower() in self._denied_accounts
        if denied or self._name_is_denied(deposit.payer, customer_id):
            return "The payer is on the deny list, so the deposit is held for review."
        if doubt := deposit.detail.get(DOUBT):
            return str(doubt)
        for other in self._near(deposit) if self._same_amount else ():
            if _are_twins(deposit, other) and _may_be_one_payer(deposit, customer_id, other):
                origin = other.source or other.get_rail_display().lower()
                return f"Likely a duplicate of deposit {other.pk}: {other}, from {origin}."
        return ""

    def _name_is_denied(self, payer: str, customer_id: int | None) -> bool:
        entries = map(self._denied_names.get, _names_in(payer)) if self._denied_names else ()
        return any(entry and (customer_id, entry) not in self._cleared for entry in entries)

    def _near(self, deposit: Deposit) -> Iterator[Deposit]:
        days = self._same_amount.get((deposit.amount, deposit.currency), {})
        for day in sorted(days, key=lambda day: abs(day - deposit.date)):
            if abs(day - deposit.date) <= _WIDEST:
                yield from days[day]


def _possible_twins(wires: Sequence[Deposit]) -> list[Deposit]:
    if not wires:
        return []
    first, last = min(wire.date for wire in wires), max(wire.date for wire in wires)
    recorded, wired = (
        Deposit.objects.filter(date__range=(first - _TWIN_WINDOW[rail], last + _TWIN_WINDOW[rail]), set_aside=0)
        for rail in (Rail.MANUAL, Rail.BANK)
    )
    twins = list(recorded.filter(rail=Rail.MANUAL))
    # Two wires are twins only if they came by different feeds, and many firms have just one.
    feeds = Deposit.objects.filter(rail=Rail.BANK).order_by("source").values_list("source", flat=True)
    if feeds.first() == feeds.last():
        return twins
    wired = wired.filter(amount__in={wire.amount for wire in wires})
    # Asked for by rail, SQLite would walk every wire in the books through that index.
    wired = wired.exclude(rail__in=[rail for rail in Rail if rail != Rail.BANK])
    if len(sources := {wire.source for wire in wires}) == 1:
        wired = wired.exclude(source=sources.pop())
    return [*twins, *wired]


def _are_twins(deposit: Deposit, other: Deposit) -> bool:
    if deposit.rail != Rail.BANK or abs(deposit.date - other.date) > _TWIN_WINDOW[Rail(other.rail)]:
        return False
    # Of two wires the first stored is the original, but a payment that staff recorded always is.
    if other.rail == Rail.MANUAL:
        return True
    file = deposit.detail.get(FILE)
    in_one_file = file and (deposit.batch, file) == (other.batch, other.detail.get(FILE))
    return other.source != deposit.source and other.pk < deposit.pk and not in_one_file


def _may_be_one_payer(deposit: Deposit, customer_id: int | None, other: Deposit) -> bool:
    if customer_id and other.customer_id:
        return customer_id == other.customer_id
    # Round amounts are common, so two plainly different names are two payments. Two scripts cannot be compared.
    if not (deposit.payer and other.payer and (deposit.payer + other.payer).isascii()):
        return True
    mine, theirs = ([squash(fold(text)) for text in (one.payer, one.reference)] for one in (deposit, other))
    same_reference = mine[1] and mine[1] == theirs[1]
    return (
        bool(same_reference)
        or max(partial_ratio(mine[0], "".join(theirs)), partial_ratio(theirs[0], "".join(mine))) >= _UNLIKE
    )
