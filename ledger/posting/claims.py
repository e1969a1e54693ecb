"""What staff can decide about a deposit.

Each function takes `seen`, the revision of the deposit that the person was looking at. Of two people who decide at
once, the second is refused.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from ledger import money
from ledger.errors import Refused
from ledger.matching.bars import pays_write_off
from ledger.models import Allocation, Deposit, Event, Hold, Outcome, Place, Rail
from ledger.models.deposits import UNAPPLIED
from ledger.posting import learning
from ledger.posting.intake import NewDeposit, store_deposits
from ledger.posting.invoice_state import InvoiceState
from ledger.posting.movements import Share, allocate, move, receive, standing, unallocate
from ledger.posting.settling import conclude, fill, release_from, use_excess
from ledger.posting.unit import Posting, posting

RATE_PLACES = 12


def accept(deposit_id: int, invoice_ids: Sequence[int], *, seen: int, actor: str) -> Deposit:
    """Pay the invoices in order with everything unapplied, and flag any excess for refund."""
    with posting(actor) as books:
        deposit, invoices = _open_claim(books, deposit_id, invoice_ids, seen)
        if any(invoice.currency != deposit.currency for invoice in invoices):
            raise Refused("The invoice is in another currency. Enter the amount and a rate to settle it.")
        _check_excess(invoices, deposit.unapplied)
        _gather(books, deposit, deposit.unapplied)
        _close_claim(books, deposit, invoices, fill(books, deposit, invoices, deposit.suspense, _day(books, deposit)))
    return deposit


def split(
    deposit_id: int, amounts: Mapping[int, int], *, rate: Decimal | None = None, seen: int, actor: str
) -> Deposit:
    """Give each invoice an amount in the deposit's currency. What is not given stays where it is.

    `rate` is how much of an invoice's currency one unit of the deposit's buys.
    """
    with posting(actor) as books:
        deposit, invoices = _open_claim(books, deposit_id, list(amounts), seen)
        if (total := sum(amounts.values())) > deposit.unapplied:
            given, left = (money.display(amount, deposit.currency) for amount in (total, deposit.unapplied))
            raise Refused(f"The amounts add up to {given}, but only {left} of this deposit is unapplied.")
        if len({invoice.currency for invoice in invoices} - {deposit.currency}) > 1:
            raise Refused("One rate cannot settle two currencies. Apply the deposit to one currency at a time.")
        _gather(books, deposit, total)
        on, shares = _day(books, deposit), []
        for invoice in invoices:
            drawn = amounts[invoice.id]
            shares.append(allocate(books, deposit, invoice, _worth(deposit, invoice, drawn, rate), on, drawn=drawn))
        if deposit.suspense < money.CENT:
            move(books, deposit, Place.SUSPENSE, Place.DUST, deposit.suspense, on)
        _close_claim(books, deposit, invoices, shares, rate=rate)
    return deposit


def place(
    deposit_id: int, target: Place, *, customer_id: int | None = None, note: str = "", seen: int, actor: str
) -> None:
    """Hold all the unapplied money as credit, flag it for refund, set it aside, or put it back in the queue."""
    with posting(actor) as books:
        deposit = books.deposit(deposit_id, seen=seen)
        if target not in UNAPPLIED or deposit.unapplied == deposit.held_in(target):
            raise Refused("There is nothing of this deposit left to move there.")
        if target == Place.CREDIT:
            if customer_id is None:
                raise Refused("Choose the customer whose credit this is.")
            deposit.customer_id = customer_id
        put(books, deposit, target, note)


def put(books: Posting, deposit: Deposit, target: Place, note: str) -> None:
    if target == Place.REFUND_DUE and deposit.outcome == Outcome.UNMATCHED and not deposit.credit:
        deposit.customer_id = None  # only the likely payer, whose page would promise them this money
    if target in (Place.SUSPENSE, Place.SET_ASIDE) and deposit.overpaid_invoice_id:
        deposit.overpaid_invoice_id = None
        _restate_outcome(books, deposit)
    for source in UNAPPLIED:
        move(books, deposit, source, target, deposit.held_in(source), _day(books, deposit))
    deposit.touched, deposit.pending = True, target == Place.SUSPENSE
    deposit.reasons = [*deposit.reasons, f"{books.actor}: {target.label.lower()}{note and f' ({note})'}."]
    books.record("deposit.placed", deposit.pk, place=target, customer=deposit.customer_id, note=note)


def undo(allocation_id: int, *, seen: int, actor: str) -> None:
    """Take one allocation back into the claim queue. The invoice is owed again."""
    with posting(actor) as books:
        found = standing(Allocation.objects.filter(id=allocation_id))
        if not found:
            raise Refused("This allocation has already been undone.")
        deposit = books.deposit(found[0].allocation.deposit_id, seen=seen)
        on = _day(books, deposit)
        invoice = unallocate(books, deposit, found[0], found[0].drawn, on)
        if deposit.overpaid_invoice_id == invoice.id:
            move(books, deposit, Place.REFUND_DUE, Place.SUSPENSE, deposit.refund_due, on)
        release_from(deposit, invoice.id)
        _restate_outcome(books, deposit, but=allocation_id)
        if deposit.outcome == Outcome.UNMATCHED and not deposit.credit:
            deposit.customer_id = None
        deposit.touched = deposit.pending = True
        deposit.reasons = [*deposit.reasons, f"{actor} took it off {invoice.number}."]
        use_excess(books, invoice, on)
        books.record("deposit.unapplied", deposit.pk, invoice=invoice.number, allocation=allocation_id)
        books.announce(Event.Kind.INVOICE_CHANGED, invoice.id)


def record_payment(invoice_id: int, amount: int, *, on: date, how: str, key: str, seen: int, actor: str) -> Deposit:
    """Book a payment that no rail will report, such as a cheque or an offset. The same `key` books it once."""
    with posting(actor) as books:
        invoice = books.invoice(invoice_id, seen=seen)
        _check_payable(invoice)
        _check_excess([invoice], amount)
        if on > books.today:
            raise Refused("A payment cannot be dated in the future.")
        if not store_deposits([NewDeposit(Rail.MANUAL, key, on, amount, invoice.currency, reference=how)]):
            raise Refused("This payment has already been recorded.")
        deposit = books.track(Deposit.objects.get(rail=Rail.MANUAL, key=key))
        receive(books, deposit)
        conclude(books, deposit, [invoice], fill(books, deposit, [invoice], amount, on))
        deposit.pending, deposit.touched, deposit.reasons = False, True, [f"Recorded by {actor}."]
        books.record("deposit.recorded", deposit.pk, invoice=invoice.number, how=how, outcome=deposit.outcome)
    return deposit


def _restate_outcome(books: Posting, deposit: Deposit, but: int = 0) -> None:
    """Name the outcome of what is left, now that a person has said that some of the match was wrong."""
    if deposit.refund_due and deposit.overpaid_invoice_id:
        return
    if deposit.applied:
        paid = books.invoices(left.allocation.invoice_id for left in standing(deposit.allocations.exclude(id=but)))
        deposit.outcome = Outcome.PARTIAL if any(invoice.outstanding for invoice in paid) else Outcome.FULL
    else:
        deposit.outcome = Outcome.UNMATCHED
        learning.unlearn(books, deposit)


def _day(books: Posting, deposit: Deposit) -> date:
    return max(books.today, deposit.date)


def _check_payable(invoice: InvoiceState) -> None:
    if invoice.void:
        raise Refused(f"{invoice.number} is void and takes no payment.")


def _check_excess(invoices: Sequence[InvoiceState], amount: int) -> None:
    if bar := pays_write_off(amount, tuple(invoices)):
        raise Refused(bar)


def _open_claim(
    books: Posting, deposit_id: int, invoice_ids: Sequence[int], seen: int
) -> tuple[Deposit, list[InvoiceState]]:
    deposit, invoices = books.deposit(deposit_id, seen=seen), books.invoices(invoice_ids)
    if not deposit.unapplied:
        raise Refused("All of this deposit is already applied.")
    if not invoices:
        raise Refused("Enter an amount for at least one invoice.")
    for invoice in invoices:
        _check_payable(invoice)
    if deposit.credit and any(invoice.customer_id != deposit.customer_id for invoice in invoices):
        raise Refused("This is another customer's credit. Put it back in the queue first.")
    stayed = Hold.objects.filter(kind=Hold.Kind.BANKRUPTCY, customer_id=deposit.customer_id or 0, released_at=None)
    if (deposit.credit or deposit.refund_due) and stayed.exists():
        raise Refused("The customer is in bankruptcy, which stays setting their credit against what they owe.")
    return deposit, invoices


def _gather(books: Posting, deposit: Deposit, amount: int) -> None:
    """Bring `amount` of the unapplied money into suspense, from where invoices are paid."""
    for source in UNAPPLIED[1:]:
        short = max(0, amount - deposit.suspense)
        move(books, deposit, source, Place.SUSPENSE, min(short, deposit.held_in(source)), _day(books, deposit))


def _worth(deposit: Deposit, invoice: InvoiceState, drawn: int, rate: Decimal | None) -> int:
    amount = drawn
    if invoice.currency != deposit.currency:
        if not rate or rate <= 0:
            raise Refused(f"{invoice.number} is in {invoice.currency}. Enter the rate at which to settle it.")
        amount = _converted(drawn, rate, invoice.currency)
        if amount > invoice.outstanding > 0:
            given, owed = (money.display(figure, invoice.currency) for figure in (amount, invoice.outstanding))
            raise Refused(
                f"At that rate it comes to {given}, but {invoice.number} has {owed} outstanding. "
                f"Apply less, or settle it exactly at {_exact_rate(drawn, invoice):f}."
            )
    if not 0 < amount <= invoice.outstanding:
        given, owed = (money.display(figure, invoice.currency) for figure in (amount, invoice.outstanding))
        raise Refused(f"{invoice.number} has {owed} outstanding, so it cannot take {given}.")
    return amount


def _converted(amount: int, rate: Decimal, currency: str) -> int:
    step = money.minor_unit(currency)
    return int((amount * rate / step).to_integral_value(ROUND_HALF_UP)) * step


def _exact_rate(drawn: int, invoice: InvoiceState) -> Decimal:
    """The shortest rate at which `drawn` comes to the balance."""
    rates = [Decimal(f"{Decimal(invoice.outstanding) / drawn:.{places}f}") for places in range(RATE_PLACES + 1)]
    return min(rates, key=lambda rate: abs(_converted(drawn, rate, invoice.currency) - invoice.outstanding))


def _close_claim(
    books: Posting, deposit: Deposit, invoices: list[InvoiceState], shares: list[Share], rate: Decimal | None = None
) -> None:
    conclude(books, deposit, invoices, shares)
    numbers = [invoice.number for invoice in invoices]
    deposit.touched, deposit.pending = True, deposit.suspense > 0
    deposit.reasons = [*deposit.reasons, f"{books.actor} applied it to {', '.join(numbers)}."]
    if len({invoice.customer_id for invoice in invoices}) == 1:
        learning.teach(books, deposit, invoices[0].customer_id)
    books.record("deposit.claimed", deposit.pk, outcome=deposit.outcome, invoices=numbers, rate=rate)
