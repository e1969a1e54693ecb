"""Recomputes the books from the journal and the audit chain, and names whatever disagrees."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.db.models import Sum

from ledger.models import Account, Allocation, AuditRecord, Books, Deduction, Deposit, Entry, Hold, Invoice, Place
from ledger.models.books import GENESIS
from ledger.money import plain
from ledger.posting import audit
from ledger.reports.snapshot import snapshot

# Credits less debits, for each invoice or deposit and account.
_Totals = dict[int, Counter[str]]


def verify() -> list[str]:
    with snapshot():
        by_invoice, by_deposit = _journal_totals()
        return [*_chain_faults(), *_invoice_faults(by_invoice), *_deposit_faults(by_deposit)]


def _chain_faults() -> Iterator[str]:
    entries = Entry.objects.order_by("record", "id").values("id", "record", *audit.ENTRY_FIELDS).iterator()
    digests = {}
    for number, group in groupby(entries, itemgetter("record")):
        rows = list(group)
        digests[number] = audit.journal_digest(rows), [row["id"] for row in rows]
    previous, count = GENESIS, 0
    for record in AuditRecord.objects.order_by("id").values().iterator():
        if record["id"] != count + 1:
            yield f"Audit record {count + 1} is missing."
        elif audit.record_hash(previous, audit.timestamp(record["at"]), record) != record["hash"]:
            yield f"Audit record {record['id']} does not match its hash."
        digest, ids = digests.pop(record["id"], ("", []))
        if digest != record["journal_digest"]:
            yield f"Journal entries {ids} are not the ones that audit record {record['id']} signed."
        previous, count = record["hash"], record["id"]
    for _, ids in digests.values():
        yield f"Journal entries {ids} have no audit record."
    books = Books.objects.get()
    if (count, previous) != (books.audit_count, books.audit_head):
        yield f"The audit trail ends at record {count}, not at the head that the books hold ({books.audit_count})."


def _journal_totals() -> tuple[_Totals, _Totals]:
    by_invoice: _Totals = defaultdict(Counter)
    by_deposit: _Totals = defaultdict(Counter)
    for invoice_id, deposit_id, debit, credit, amount in Entry.objects.values_list(
        "invoice_id", "deposit_id", "debit", "credit", "amount"
    ).iterator():
        for totals, subject in ((by_invoice, invoice_id), (by_deposit, deposit_id)):
            if subject:
                totals[subject][credit] += amount
                totals[subject][debit] -= amount
    return by_invoice, by_deposit


def _invoice_faults(journal: _Totals) -> Iterator[str]:
    allocated = dict(Allocation.objects.values_list("invoice_id").annotate(Sum("amount")))
    disputes = Hold.objects.filter(kind=Hold.Kind.DISPUTE, released_at=None)
    disputed = dict(disputes.values_list("invoice_id").annotate(Sum("amount")))
    for invoice in Invoice.objects.iterator():
        totals = journal[invoice.pk]
        settled = invoice.paid_before + invoice.credited + invoice.written_off
        figures = {
            "outstanding": (invoice.outstanding, -totals[Account.RECEIVABLE]),
            "total": (settled if invoice.void else invoice.total, totals[Account.SALES]),
            "paid before import": (invoice.paid_before, -totals[Account.PAID_BEFORE]),
            "credited": (invoice.credited, -totals[Account.CREDIT_NOTES]),
            "written off": (invoice.written_off, -totals[Account.WRITE_OFFS]),
            "discounted": (invoice.discounted, -totals[Account.DISCOUNTS]),
            "paid": (invoice.paid, allocated.get(invoice.pk, 0)),
            "disputed": (invoice.disputed, disputed.get(invoice.pk, 0)),
        }
        yield from _differences(f"Invoice {invoice.number}", invoice.currency, figures)


def _deposit_faults(journal: _Totals) -> Iterator[str]:
    drawn = dict(Allocation.objects.values_list("deposit_id").annotate(Sum("drawn")))
    taken = Deduction.objects.exclude(kind=Deduction.Kind.FEE).values_list("deposit_id")
    deducted = dict(taken.annotate(net=Sum("amount") - Sum("loss")))
    for deposit in Deposit.objects.defer("reasons", "suggestions", "detail").iterator():
        totals = journal[deposit.pk]
        cash = -(totals[deposit.rail] + totals[Account.FEES] + totals[Account.LOSSES])
        figures = {
            "amount": (deposit.amount if deposit.outcome else 0, cash + deposit.returned),
            "applied": (deposit.applied, drawn.get(deposit.pk, 0)),
            "returned": (deposit.returned, deducted.get(deposit.pk, 0)),
            **{place.label.lower(): (deposit.held_in(place), totals[place]) for place in _JOURNALLED_PLACES},
        }
        yield from _differences(f"Deposit {deposit.pk}", deposit.currency, figures)


_JOURNALLED_PLACES = [place for place in Place if place in Account.values]


def _differences(subject: str, currency: str, figures: dict[str, tuple[int, int]]) -> Iterator[str]:
    for name, (stored, recomputed) in figures.items():
        if stored != recomputed:
            held, due = plain(stored, currency), plain(int(recomputed), currency)
            yield f"{subject}: {name} is {held}, but its history gives {due}."
