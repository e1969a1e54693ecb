"""A quarter's business, done to the real books, and beside it a diary of what each step means, written out in full.

The diary is not read from the books, so a report that agrees with it is right for a reason of its own.
"""

from collections import Counter
from datetime import UTC, date, datetime
from decimal import Decimal

from ledger.models import Deduction, Entry, Place, Rail
from ledger.posting import adjustments, claims, deductions
from tests.support.firm import by, day, deposit, invoice, units

KESTREL, OSPREY = "Kestrel Pumps LLC", "Osprey Valves Inc."


def on(text):
    return date.fromisoformat(f"2027-{text}")


def go_to(clock, text):
    clock.now = datetime.fromisoformat(f"2027-{text}T12:00").replace(tzinfo=UTC)


def live_through(clock):
    go_to(clock, "01-04")
    first = invoice("INV-7001", "5000", due=30)
    second = invoice("INV-7002", "3000", due=-40, paid="1000")
    euros = invoice("INV-7003", "2000", due=30, currency="EUR")
    carded = invoice("INV-7004", "1000", due=10, customer=OSPREY)
    voided = invoice("INV-7005", "700", due=30, customer=OSPREY)
    invoice("INV-7006", "90000", due=-70, customer=OSPREY, currency="JPY")

    go_to(clock, "01-20")
    card = deposit("1000", "INV-7004", rail=Rail.STRIPE)
    deductions.set_deduction(card.pk, "fee", Deduction.Kind.FEE, units("29.30"), on=day(0), actor="stripe")
    deposit("970.70", "STRIPE PAYOUT", payer="STRIPE")
    stray = deposit("450", payer="=HYPERLINK(1)")

    go_to(clock, "01-25")
    claims.accept(stray.pk, [second.pk], **by(stray))
    go_to(clock, "02-02")
    claims.undo(stray.allocations.get().pk, **by(stray))
    claims.place(stray.pk, Place.CREDIT, customer_id=first.customer_id, **by(stray))
    adjustments.void_invoice(voided.pk, note="", **by(voided))

    go_to(clock, "02-15")
    excess = deposit("5200", "INV-7001", on=-18, payer=KESTREL)
    dollars = deposit("1100", payer="Unknown Trading")
    claims.split(dollars.pk, {euros.pk: units("1100")}, rate=Decimal("0.9"), **by(dollars))

    go_to(clock, "03-01")
    deductions.record_refund(excess.pk, units("200"), on=day(-1), **by(excess))
    deductions.set_deduction(card.pk, "re", Deduction.Kind.REFUND, units("400"), on=day(0), actor="stripe")
    adjustments.issue_credit_note(second.pk, units("150"), note="Late delivery", **by(second))
    adjustments.write_off(euros.pk, **by(euros))
    go_to(clock, "03-05")
    adjustments.undo_adjustment(euros.pk, Entry.objects.get(debit="write_offs").pk, **by(euros))
    adjustments.write_off(carded.pk, **by(carded))
    go_to(clock, "03-10")


# Number: customer, currency, due.
INVOICES = {
    "INV-7001": (KESTREL, "USD", on("02-03")),
    "INV-7002": (KESTREL, "USD", date(2026, 11, 25)),
    "INV-7003": (KESTREL, "EUR", on("02-03")),
    "INV-7004": (OSPREY, "USD", on("01-14")),
    "INV-7005": (OSPREY, "USD", on("02-03")),
    "INV-7006": (OSPREY, "JPY", date(2026, 10, 26)),
}
# Day, invoice, kind, the change in what is owed.
DEBTS = [
    (date(2026, 9, 26), "INV-7006", "invoice", "90000"),
    (date(2026, 10, 26), "INV-7002", "invoice", "3000"),
    (date(2026, 10, 26), "INV-7002", "paid_before", "-1000"),
    (date(2026, 12, 15), "INV-7004", "invoice", "1000"),
    (on("01-04"), "INV-7001", "invoice", "5000"),
    (on("01-04"), "INV-7003", "invoice", "2000"),
    (on("01-04"), "INV-7005", "invoice", "700"),
    (on("01-20"), "INV-7004", "payment", "-1000"),
    (on("01-25"), "INV-7002", "payment", "-450"),
    (on("01-28"), "INV-7001", "payment", "-5000"),
    (on("02-02"), "INV-7002", "payment_reversed", "450"),
    (on("02-02"), "INV-7005", "invoice_reduced", "-700"),
    (on("02-15"), "INV-7003", "payment", "-990"),
    (on("03-01"), "INV-7004", "payment_reversed", "400"),
    (on("03-01"), "INV-7002", "credit_note", "-150"),
    (on("03-01"), "INV-7003", "write_off", "-1010"),
    (on("03-05"), "INV-7003", "write_off_reversed", "1010"),
    (on("03-05"), "INV-7004", "write_off", "-400"),
]
# Day, rail, kind, invoices, the change in dollars. The payout is no customer's payment.
CASH = [
    (on("01-20"), "stripe", "received", "INV-7004", "1000"),
    (on("01-20"), "stripe", "fee", "INV-7004", "-29.30"),
    (on("01-20"), "bank", "received", "", "450"),
    (on("01-28"), "bank", "received", "INV-7001", "5200"),
    (on("02-15"), "bank", "received", "INV-7003", "1100"),
    (on("02-28"), "bank", "returned", "INV-7001", "-200"),
    (on("03-01"), "stripe", "returned", "INV-7004", "-400"),
]


def owed_at(last_day):
    owed = Counter()
    for when, number, _, change in DEBTS:
        owed[number] += units(change) if when <= last_day else 0
    return {number: amount for number, amount in owed.items() if amount}


def figures(totals):
    """A table's totals as people write them, without the zeros."""
    return {
        currency: {name: Decimal(amount) / 10**6 for name, amount in sums.items() if amount}
        for currency, sums in totals.items()
    }
