"""Money that leaves a deposit again: refunds, chargebacks, returned transfers and a rail's fees."""

from collections import Counter
from datetime import date

from ledger import money
from ledger.errors import Refused
from ledger.models import Account, Deduction, Deposit, Event, Place, Rail
from ledger.models.deposits import UNAPPLIED
from ledger.posting.movements import move, standing, unallocate
from ledger.posting.settling import conclude, fill, use_excess
from ledger.posting.unit import Posting, posting

_BY_STAFF = "staff:"


def set_deduction(
    deposit_id: int, key: str, kind: Deduction.Kind, amount: int, *, on: date, currency: str = "", actor: str
) -> None:
    """State how much now stands against a reconciled deposit under `key`, and post only the difference.

    Stating it twice changes nothing. Stating less, as for a failed refund or a won dispute, gives the money back.
    Only a fee may be in another `currency` than the deposit.
    """
    with posting(actor) as books:
        restate(books, books.deposit(deposit_id), key, kind, amount, on, currency)


def record_refund(deposit_id: int, amount: int, *, on: date, seen: int, actor: str) -> None:
    """A person has sent back money that was flagged for refund."""
    with posting(actor) as books:
        deposit = books.deposit(deposit_id, seen=seen)
        if deposit.rail == Rail.STRIPE:
            raise Refused("Refund this payment in Stripe. It is booked here when Stripe reports it.")
        if not 0 < amount <= deposit.refund_due:
            raise Refused(f"Only {money.display(deposit.refund_due, deposit.currency)} is flagged for refund.")
        if not deposit.date <= on <= max(books.today, deposit.date):
            raise Refused("The refund's date must be between the deposit's date and today.")
        move(books, deposit, Place.REFUND_DUE, Place.RETURNED, amount, on)
        deposit.touched = True
        Deduction.objects.create(
            key=f"{_BY_STAFF}{books.revision}",
            deposit=deposit,
            kind=Deduction.Kind.REFUND,
            date=on,
            currency=deposit.currency,
            amount=amount,
        )
        books.record("deposit.refunded", deposit.pk, amount=money.plain(amount, deposit.currency))


def made_by_staff(deduction: Deduction) -> bool:
    return deduction.key.startswith(_BY_STAFF)


def undo_refund(deduction_id: int, *, seen: int, actor: str) -> None:
    """A refund was recorded by mistake, so the money is owed to the payer again."""
    with posting(actor) as books:
        refund = Deduction.objects.filter(id=deduction_id, amount__gt=0).first()
        if refund is None or not made_by_staff(refund):
            raise Refused("Only a refund that staff recorded, and that still stands, can be undone.")
        deposit = books.deposit(refund.deposit_id, seen=seen)
        move(books, deposit, Place.RETURNED, Place.REFUND_DUE, refund.amount, max(books.today, refund.date))
        if deposit.overpaid_invoice_id:
            use_excess(books, books.invoice(deposit.overpaid_invoice_id), books.today)
        books.record("deposit.refund_undone", deposit.pk, amount=money.plain(refund.amount, deposit.currency))
        refund.amount = 0
        refund.save()


def restate(
    books: Posting, deposit: Deposit, key: str, kind: Deduction.Kind, amount: int, on: date, currency: str
) -> None:
    """`set_deduction` inside the caller's posting, which must not have moved any allocation yet."""
    if books.allocations:
        raise RuntimeError("A deduction reads the stored allocations, so it needs a posting of its own.")
    if not deposit.outcome or amount < 0:
        raise Refused("A deduction needs a reconciled deposit and an amount that is not negative.")
    fresh = Deduction(key=key, deposit=deposit, kind=kind, date=on, currency=currency or deposit.currency)
    deduction = Deduction.objects.filter(key=key).first() or fresh
    if deduction.deposit_id != deposit.pk:
        raise Refused(f"{key} is already booked against another deposit.")
    change = amount - deduction.amount
    if not change:
        return
    if kind == Deduction.Kind.FEE:
        _expense(books, deposit, Account.FEES, change, deduction.currency, on)
    elif change > 0:
        _take_back(books, deposit, deduction, change, on)
    else:
        _give_back(books, deposit, deduction, -change, on)
    deduction.amount = amount
    deduction.save()
    books.record(f"deposit.{kind}", deposit.pk, key=key, amount=money.plain(amount, deduction.currency))


def _take_back(books: Posting, deposit: Deposit, deduction: Deduction, amount: int, on: date) -> None:
    """Draw on money that pays nothing first, and only then on invoices, the last paid first."""
    left, reopened = amount, Counter[int]()

    def draw(source: Place, most: int) -> None:
        nonlocal left
        move(books, deposit, source, Place.RETURNED, min(left, most), on)
        left -= min(left, most)

    for source in UNAPPLIED:
        draw(source, deposit.held_in(source))
    for allocation in reversed(standing(deposit.allocations.all())):
        if drawn := min(left, allocation.drawn):
            paid = books.invoice(allocation.allocation.invoice_id).paid
            invoice = unallocate(books, deposit, allocation, drawn, on)
            reopened[invoice.id] += paid - invoice.paid
            draw(Place.SUSPENSE, drawn)
    draw(Place.DUST, deposit.dust)
    _expense(books, deposit, Account.LOSSES, left, deposit.currency, on)
    deduction.loss += left
    deduction.invoice_ids = list(dict.fromkeys([*reversed(reopened), *deduction.invoice_ids]))

    for invoice in books.invoices(reopened):
        # An excess that makes up for just what was taken may keep a discount, which paying it all would lose.
        use_excess(books, invoice, on, most=reopened[invoice.id])
        use_excess(books, invoice, on)
        if invoice.outstanding:
            cause = deduction.get_kind_display().lower()
            invoice.review = f"Owed again after a {cause}. Decide whether to chase it or credit it."
        books.announce(Event.Kind.INVOICE_CHANGED, invoice.id)
    numbers = [invoice.number for invoice in books.invoices(reopened) if invoice.outstanding]
    books.announce(Event.Kind.DEPOSIT_TAKEN_BACK, deposit.pk, kind=deduction.kind, amount=amount, reopened=numbers)


def _give_back(books: Posting, deposit: Deposit, deduction: Deduction, amount: int, on: date) -> None:
    # Losses are recovered first, whichever deduction ran into them, so the order of a refund and a dispute is moot.
    others = list(deposit.deductions.filter(loss__gt=0).exclude(id=deduction.pk))
    for lossy in (deduction, *others):
        recovered = min(amount, lossy.loss)
        _expense(books, deposit, Account.LOSSES, -recovered, deposit.currency, on)
        lossy.loss -= recovered
        amount -= recovered
        if lossy is not deduction:
            lossy.invoice_ids = list(dict.fromkeys([*lossy.invoice_ids, *deduction.invoice_ids]))
            lossy.save()
    if not amount:
        return
    move(books, deposit, Place.RETURNED, Place.SUSPENSE, amount, on)
    # A later deduction may have reached invoices only because this one had taken the excess.
    taken_from = [i for ids in deposit.deductions.values_list("invoice_ids", flat=True) for i in ids]
    home = [*deduction.invoice_ids, *taken_from, *filter(None, [deposit.overpaid_invoice_id])]
    invoices = [i for i in books.invoices(home) if not i.void and i.currency == deposit.currency]
    # A debt that was given up was never paid, so money for it is no excess to send back. It waits for a person.
    owed = sum(invoice.outstanding for invoice in invoices)
    if amount > owed and (not invoices or any(invoice.written_off for invoice in invoices)):
        deposit.pending, amount = True, owed
    if amount:
        conclude(books, deposit, invoices, fill(books, deposit, invoices, amount, on))


def _expense(books: Posting, deposit: Deposit, account: Account, amount: int, currency: str, on: date) -> None:
    books.journal(debit=account, credit=deposit.rail, amount=amount, currency=currency, on=on, deposit_id=deposit.pk)
