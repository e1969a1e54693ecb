"""Posting sheets, the period lock, and differences from the accounting system."""

from collections import Counter

import pytest

from ledger.errors import Refused
from ledger.imports.invoices import import_invoices
from ledger.imports.reading.records import InvoiceFile, InvoiceRow
from ledger.models import AuditRecord, Deduction, Deposit, Entry, Invoice, Place
from ledger.posting import adjustments, claims, deductions, month_end
from ledger.reports import aging, trial_balance
from ledger.reports.differences import differences
from ledger.reports.payments import payments
from ledger.reports.posting_sheet import posting_sheet
from tests.reports.quarter import KESTREL, OSPREY, figures, on
from tests.support.firm import by, day, deposit, invoice, owed, units

pytestmark = pytest.mark.usefixtures("books")


def enter(through):
    sheet = month_end.start_sheet(through, actor="dana")
    month_end.mark_entered(sheet.pk, actor="dana")
    return sheet.pk


def gross(**which):
    return [(line.invoice, line.gross / 10**6) for line in posting_sheet(end=day(0), **which).rows]


def test_every_line_is_on_exactly_one_sheet_however_late_it_is_booked(quarter):
    january = enter(on("01-31"))
    as_entered = gross(sheet=january)
    assert as_entered == [("INV-7004", 1000), ("INV-7002", 450), ("INV-7001", 5000), (None, 200)]
    deposit("300", "INV-7002", on=-50, payer=KESTREL)
    assert gross(sheet=january) == as_entered
    assert {("INV-7002", 300), ("INV-7002", -450)} <= set(gross())

    paid = Counter()
    for number, amount in [*as_entered, *gross(sheet=enter(day(0)))]:
        paid[number] += amount
    assert all(paid[each.number] * 10**6 == each.paid for each in Invoice.objects.all())
    assert gross() == []


def test_what_arrives_while_a_sheet_is_being_typed_in_is_not_marked_entered():
    invoice()
    deposit("1000", "INV-7001", payer=KESTREL)
    sheet = month_end.start_sheet(day(0), actor="dana")
    deposit("700", "INV-7001", payer=KESTREL)
    month_end.mark_entered(sheet.pk, actor="dana")
    assert (gross(sheet=sheet.pk), gross()) == ([("INV-7001", 1000)], [("INV-7001", 700)])


def test_money_set_aside_on_one_sheet_and_claimed_later_is_on_the_next():
    bill, stray = invoice(), deposit("800")
    claims.place(stray.pk, Place.SET_ASIDE, **by(stray))
    first = enter(day(0))
    claims.accept(stray.pk, [bill.pk], **by(stray))
    assert (gross(sheet=first), gross()) == ([], [("INV-7001", 800)])


def test_only_the_latest_sheet_can_be_taken_back_and_only_one_is_open():
    deposit("800")
    first = enter(day(-1))
    for through, said in ((day(-2), "or a later one"), (day(1), "future")):
        with pytest.raises(Refused, match=said):
            month_end.start_sheet(through, actor="dana")
    second = enter(day(0))
    for act, sheet in (
        (month_end.unmark_entered, first),
        (month_end.mark_entered, second),
        (month_end.discard_sheet, second),
    ):
        with pytest.raises(Refused, match="sheets changed"):
            act(sheet, actor="dana")
    month_end.unmark_entered(second, actor="dana")
    with pytest.raises(Refused, match="not entered yet"):
        month_end.start_sheet(day(0), actor="dana")
    month_end.discard_sheet(second, actor="dana")
    assert gross() == [(None, 800)]
    assert AuditRecord.objects.filter(subject=f"sheet:{second}", actor="dana").count() == 4


def test_after_a_close_late_deposits_and_corrections_post_on_the_first_open_day(quarter):
    def february():
        cash = payments(start=on("02-01"), end=on("02-28")).totals
        return trial_balance.balances(as_of=on("02-28")), aging.by_invoice(as_of=on("02-28")), cash

    month_end.close_period(on("02-28"), actor="dana")
    closed, last = february(), Entry.objects.latest("id").pk
    late = deposit("300", "INV-7002", on=-20, payer=KESTREL)
    forgotten = invoice("INV-7007", "900", due=-30)
    claims.record_payment(forgotten.pk, units("100"), on=on("02-10"), how="Cheque", key="c1", **by(forgotten))
    card = Deposit.objects.get(rail="stripe")
    deductions.set_deduction(card.pk, "dp", Deduction.Kind.CHARGEBACK, units("600"), on=on("02-20"), actor="stripe")

    assert february() == closed
    assert {entry.date for entry in Entry.objects.filter(id__gt=last)} == {on("03-01")}
    assert owed(forgotten) == 800
    march = payments(start=on("03-01"), end=on("03-10")).rows
    assert [(row.date, row.arrived) for row in march if row.deposit_id == late.pk] == [(on("03-01"), on("02-18"))]
    assert deposit("5", on=-3).entries.get().date == on("03-07")


def test_a_period_is_closed_only_once_it_is_over_and_reopened_only_on_purpose():
    with pytest.raises(Refused, match="days that are over"):
        month_end.close_period(day(0), actor="dana")
    month_end.close_period(day(-1), actor="dana")
    with pytest.raises(Refused, match="already closed"):
        month_end.close_period(day(-5), actor="dana")
    with pytest.raises(Refused, match="reopen nothing"):
        month_end.reopen_period(day(-1), reason="", actor="dana")
    month_end.reopen_period(day(-5), reason="Missing statement", actor="dana")
    assert [deposit("5", on=back).entries.get().date for back in (-3, -9)] == [day(-3), day(-4)]
    assert "Missing statement" in AuditRecord.objects.get(action="period.reopened").detail


def export(*rows, open_only=False):
    def row(number, total="1000", paid="0", currency="USD", void=False):
        return InvoiceRow(1, number, KESTREL, "", currency, units(total), units(paid), day(-40), day(-10), "", void)

    file = InvoiceFile("own", [row(*each) for each in rows], open_only=open_only)
    import_invoices([file], as_of=day(0), actor="dana")


def found():
    return {row.invoice: (row.reason, row.here / 10**6, row.there / 10**6) for row in differences().rows}


def test_differences_name_each_invoice_on_which_the_two_disagree_and_why():
    invoice("INV-8000", "250", customer=OSPREY, currency="EUR")
    assert found() == {}
    export(*[(f"INV-800{n}",) for n in range(1, 7)])
    bills = {each.number[-1]: each for each in Invoice.objects.all()}
    deposit("400", "INV-8001", payer=KESTREL)
    adjustments.void_invoice(bills["2"].pk, note="", **by(bills["2"]))
    undone = deposit("1000", "INV-8003", payer=KESTREL)
    claims.undo(undone.allocations.get().pk, **by(undone))
    export(("INV-8001",), ("INV-8002",), ("INV-8003",), ("INV-8004", "900", "0", "EUR"), ("INV-8006",), open_only=True)
    assert found() == {
        "INV-8000": ("not_exported", 250, 0),
        "INV-8001": ("not_entered", 600, 1000),
        "INV-8002": ("void_here", 0, 1000),
        "INV-8004": ("currency", 1000, 0),
        "INV-8005": ("gone", 1000, 0),
    }
    assert figures(differences().totals) == {
        "EUR": {"here": 250, "difference": 250},
        "USD": {"here": 2600, "there": 2000, "difference": 600},
    }


def test_a_difference_lasts_until_the_export_has_the_payment_and_returns_with_a_refund():
    export(("INV-8001",))
    paid = deposit("400", "INV-8001", payer=KESTREL)
    enter(day(0))
    assert found() == {"INV-8001": ("paid_here", 600, 1000)}
    export(("INV-8001", "1000", "400"))
    assert found() == {}
    deductions.set_deduction(paid.pk, "back", Deduction.Kind.RETURN, units("400"), on=day(0), actor="bank")
    assert found() == {"INV-8001": ("not_entered", 1000, 600)}
