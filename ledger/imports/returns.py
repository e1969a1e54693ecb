"""Returned wires: a debit is offered to staff against the payment that it reverses, and booked once."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from ledger.errors import Refused
from ledger.imports.overlap import REDATING
from ledger.imports.reading.records import StatementLine
from ledger.imports.reversed_payments import candidates, is_that_refund, speaks_of_return, unclaimed_refunds
from ledger.imports.sightings import Sighting
from ledger.models import Debit, Deduction, Deposit, Rail
from ledger.posting.deductions import made_by_staff, set_deduction
from ledger.posting.doubts import DOUBT
from ledger.posting.intake import printable
from ledger.posting.unit import Posting, posting


def keep(books: Posting, lines: Sequence[tuple[Sighting, StatementLine]]) -> int:
    """Store the new debits that concern a customer's payment, and return how many of them need a person."""
    debits = [
        Debit(
            source=seen.source,
            date=line.date,
            amount=-line.amount,
            currency=line.currency,
            payer=seen.payer,
            payer_account=printable(line.payer_account),
            reference=seen.reference,
            detail=seen.detail,
            reversal=line.reversal,
            revision=books.revision,
        )
        for seen, line in lines
    ]
    kept, claimed = [], set()
    for debit, found in zip(debits, candidates(debits), strict=True):
        best = next((one for one in found if one.refund is None or one.refund not in claimed), None)
        if best and best.refund and best.signs:
            debit.deduction = best.refund
            claimed.add(best.refund)
        if debit.reversal or (best and (best.signs or speaks_of_return(debit))):
            kept.append(debit)
    _note_twins(kept)
    Debit.objects.bulk_create(kept, batch_size=500)
    return len(kept) - len(claimed)


def _note_twins(debits: Sequence[Debit]) -> None:
    """Booked from two feeds, one return could take back both of a customer's equal payments."""
    if not debits:
        return
    earlier = defaultdict(list)
    for other in Debit.objects.filter(date__range=(debits[0].date - REDATING, debits[-1].date + REDATING)):
        earlier[other.amount, other.currency].append(other)
    for debit in debits:
        for other in earlier[debit.amount, debit.currency]:
            if other.source != debit.source and abs(other.date - debit.date) <= REDATING:
                debit.detail[DOUBT] = f"Likely a duplicate of the debit of {other.date} from {other.source}."


def book(debit_id: int, deposit_id: int, *, seen: int, actor: str) -> Deduction:
    """Take the debit off that deposit, unless staff have already recorded it there as a refund."""
    with transaction.atomic():  # which keeps the writer's lock from one posting to the next
        with posting(actor) as books:
            debit = _open(books, debit_id, seen)
            deposit = _reversible(debit, deposit_id)
            recorded = [
                r for r in unclaimed_refunds([debit]) if r.deposit_id == deposit_id and is_that_refund(debit, r)
            ]
            # Anything beyond the payment is the bank's fee, which the customer does not owe.
            amount = min(debit.amount, deposit.amount - deposit.returned)
            if not recorded and not amount:
                raise Refused("All of that payment has already gone back. If this is the same debit, dismiss it.")
            books.record("debit.booked", debit.pk, deposit=deposit_id, already_recorded=bool(recorded))
        if recorded:
            debit.deduction = max(recorded, key=lambda refund: refund.amount)
        else:
            key = f"debit:{debit.pk}:{debit.revision}"
            is_refund = not debit.reversal and amount <= deposit.refund_due
            kind = Deduction.Kind.REFUND if is_refund else Deduction.Kind.RETURN
            set_deduction(deposit_id, key, kind, amount, on=debit.date, actor=actor)
            debit.deduction = Deduction.objects.get(key=key)
        debit.save()
    return debit.deduction


def dismiss(debit_id: int, *, seen: int, actor: str) -> None:
    with posting(actor) as books:
        debit = _open(books, debit_id, seen)
        debit.dismissed, debit.deduction = True, None
        debit.save()
        books.record("debit.dismissed", debit.pk)


def reopen(debit_id: int, *, seen: int, actor: str) -> None:
    """Undo a booking or a dismissal. A refund that staff recorded themselves stays recorded."""
    with transaction.atomic():
        with posting(actor) as books:
            debit = _current(books, debit_id, seen)
            booked, on = debit.deduction, max(books.today, debit.date)
            debit.dismissed, debit.deduction = False, None
            debit.save()
            books.record("debit.reopened", debit.pk)
        if booked and not made_by_staff(booked):
            set_deduction(booked.deposit_id, booked.key, Deduction.Kind(booked.kind), 0, on=on, actor=actor)


def _current(books: Posting, debit_id: int, seen: int) -> Debit:
    debit = Debit.objects.get(id=debit_id)
    if debit.revision != seen:
        raise Refused("This debit was dealt with while you had it open. Look at it again; nothing was booked.")
    debit.revision = books.revision
    return debit


def _open(books: Posting, debit_id: int, seen: int) -> Debit:
    debit = _current(books, debit_id, seen)
    if debit.dismissed or debit.booked_against:
        raise Refused("This debit has been dealt with. Undo that first.")
    return debit


def _reversible(debit: Debit, deposit_id: int) -> Deposit:
    deposit = Deposit.objects.filter(id=deposit_id).first()
    if deposit is None:
        raise Refused("There is no deposit with that number.")
    if deposit.rail == Rail.STRIPE:
        raise Refused("What goes back on a Stripe payment is booked when Stripe reports it.")
    if deposit.currency != debit.currency:
        raise Refused(f"That payment is in {deposit.currency}, and this debit is in {debit.currency}.")
    if deposit.rail == Rail.BANK and deposit.date > debit.date:
        raise Refused("That payment arrived after this debit.")
    return deposit
