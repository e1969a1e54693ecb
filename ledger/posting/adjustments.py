"""Ways an invoice's balance falls without money: credit notes, write-offs and voiding."""

from ledger import money
from ledger.errors import Refused
from ledger.models import Account, Allocation, Entry, Event
from ledger.posting.arranging import restate
from ledger.posting.intake import retry_queue
from ledger.posting.invoice_state import InvoiceState
from ledger.posting.movements import standing, unallocate
from ledger.posting.settling import conclude, fill, use_excess
from ledger.posting.unit import Posting, posting

_COLUMNS: dict[str, str] = {Account.CREDIT_NOTES: "credited", Account.WRITE_OFFS: "written_off"}


def reduce(books: Posting, invoice: InvoiceState, account: Account, amount: int, note: str) -> None:
    """Take `amount` off what is owed, as a credit note or a write-off."""
    if not 0 < amount <= invoice.outstanding:
        raise Refused(f"{invoice.number} has {money.display(invoice.outstanding, invoice.currency)} outstanding.")
    _adjust(books, invoice, account, amount, note)
    books.record(f"invoice.{_COLUMNS[account]}", invoice.id, amount=money.plain(amount, invoice.currency), note=note)


def credit_even_if_paid(books: Posting, invoice: InvoiceState, amount: int, note: str) -> None:
    """A credit note that may exceed the balance. The excess comes off the last payments, and is owed back."""
    # What was given up was never paid, so a credit note for it leaves nothing to send back.
    if amount <= invoice.outstanding or invoice.written_off:
        reduce(books, invoice, Account.CREDIT_NOTES, amount, note)
        return
    payments = standing(Allocation.objects.filter(invoice_id=invoice.id, deposit__currency=invoice.currency))
    if amount > (most := invoice.outstanding + invoice.discounted + sum(paid.amount for paid in payments)):
        figure = money.display(most, invoice.currency)
        raise Refused(f"Only {figure} of {invoice.number} is outstanding or was paid in its own currency.")
    _adjust(books, invoice, Account.CREDIT_NOTES, amount, note)
    freed = []
    for paid in reversed(payments):
        if (excess := min(-invoice.outstanding, paid.amount)) > 0:
            deposit, on = books.deposit(paid.allocation.deposit_id), max(books.today, paid.allocation.date)
            unallocate(books, deposit, paid, excess, on)
            freed.append((deposit, excess, on))
    for deposit, excess, on in freed:
        conclude(books, deposit, [invoice], fill(books, deposit, [invoice], excess, on))
        deposit.reasons = [*deposit.reasons, f"A credit note on {invoice.number} left some of it owed back."]
    books.record("invoice.credited", invoice.id, amount=money.plain(amount, invoice.currency), note=note)


def issue_credit_note(invoice_id: int, amount: int, *, note: str, seen: int, actor: str) -> None:
    with posting(actor) as books:
        reduce(books, books.invoice(invoice_id, seen=seen), Account.CREDIT_NOTES, amount, note)


def write_off(invoice_id: int, *, note: str = "", seen: int, actor: str) -> None:
    """Give up the whole remainder."""
    with posting(actor) as books:
        invoice = books.invoice(invoice_id, seen=seen)
        reduce(books, invoice, Account.WRITE_OFFS, invoice.outstanding, note)


def standing_adjustments(invoice_id: int) -> list[Entry]:
    return list(Entry.objects.filter(invoice_id=invoice_id, debit__in=list(_COLUMNS), reversals=None).order_by("id"))


def undo_adjustment(invoice_id: int, entry_id: int, *, seen: int, actor: str) -> None:
    with posting(actor) as books:
        invoice = books.invoice(invoice_id, seen=seen)
        entry = next((entry for entry in standing_adjustments(invoice_id) if entry.pk == entry_id), None)
        if entry is None or invoice.void:
            raise Refused("There is no such credit note or write-off to undo.")
        _adjust(books, invoice, entry.debit, -entry.amount, entry.note, reverses_id=entry.pk)
        use_excess(books, invoice, books.today)
        books.record("invoice.adjustment_undone", invoice.id, entry=entry.pk)
        retry_queue()


def cancel(books: Posting, invoice: InvoiceState, note: str) -> None:
    if invoice.void:
        raise Refused(f"{invoice.number} is already void.")
    if invoice.paid:
        raise Refused(f"{invoice.number} has payments. Undo them before voiding it.")
    _credit_receivable(books, invoice, Account.SALES, invoice.outstanding, note)
    invoice.void = True
    books.save(invoice)
    books.record("invoice.voided", invoice.id, note=note)
    books.announce(Event.Kind.INVOICE_CHANGED, invoice.id)


def void_invoice(invoice_id: int, *, note: str, seen: int, actor: str) -> None:
    with posting(actor) as books:
        cancel(books, books.invoice(invoice_id, seen=seen), note)


def _adjust(
    books: Posting, invoice: InvoiceState, account: str, amount: int, note: str, reverses_id: int | None = None
) -> None:
    _credit_receivable(books, invoice, account, amount, note, reverses_id)
    setattr(invoice, _COLUMNS[account], getattr(invoice, _COLUMNS[account]) + amount)
    books.save(invoice)
    restate(books, invoice, books.today)
    books.announce(Event.Kind.INVOICE_CHANGED, invoice.id)


def _credit_receivable(
    books: Posting, invoice: InvoiceState, account: str, amount: int, note: str, reverses_id: int | None = None
) -> None:
    books.journal(
        debit=account,
        credit=Account.RECEIVABLE,
        amount=amount,
        currency=invoice.currency,
        on=books.today,
        invoice_id=invoice.id,
        note=note,
        reverses_id=reverses_id,
    )
