"""A long batch is stored in parts, on a second thread, while the rest of it is being matched."""

import threading
import time
from contextlib import suppress
from itertools import count

import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction

from ledger.bulk import insert_rows
from ledger.models import Account, Allocation, Books, Deposit, Entry, ReportedFact
from ledger.posting import adjustments, reconciler
from ledger.posting.live_index import LiveIndex
from ledger.posting.reconciler import readying_index, reconcile
from ledger.posting.unit import posting
from ledger.reports.verification import verify
from ledger.write_behind import send, writing_behind
from tests.support.firm import by, day, deposit, fresh, invoice, owed, stored, units


@pytest.fixture(autouse=True)
def parts_of_two(committed_books, monkeypatch):
    monkeypatch.setattr(reconciler, "PART_SIZE", 2)
    monkeypatch.setattr(reconciler, "_kept", [])


def note(fact):
    insert_rows(ReportedFact, [{"fact": fact}])


def test_payments_for_one_invoice_add_up_across_the_parts():
    bill = invoice(total="5000")
    wires = [stored(amount, "INV-7001") for amount in ("1000", "1500", "500", "2000", "300")]
    reconcile()
    assert [fresh(wire).outcome for wire in wires] == ["PARTIAL", "PARTIAL", "PARTIAL", "FULL", "OVERPAID"]
    assert (owed(bill), fresh(wires[-1]).refund_due, verify()) == (0, units("300"), [])


def test_a_batch_that_fails_in_its_last_part_leaves_nothing_and_is_then_booked_once():
    bill = invoice(total="5000")
    wires, entries, parts = [stored("1000", "INV-7001") for _ in range(5)], Entry.objects.count(), count(1)

    def fail_third(execute, sql, *rest):
        if sql.startswith("INSERT INTO ledger_entry") and next(parts) == 3:
            raise DatabaseError("The disk is full.")
        return execute(sql, *rest)

    with connection.execute_wrapper(fail_third), pytest.raises(DatabaseError, match="disk is full"):
        reconcile()
    assert (owed(bill), Entry.objects.count(), Deposit.objects.filter(pending=True).count()) == (5000, entries, 5)
    reconcile()
    assert (owed(bill), Allocation.objects.count(), fresh(wires[-1]).outcome, verify()) == (0, 5, "FULL", [])


def test_the_index_that_posted_a_batch_is_the_one_that_the_books_would_give():
    invoice(total="5000")
    invoice("INV-7002", "800")
    for amount in ("1000", "1500", "800"):
        stored(amount, "INV-7002" if amount == "800" else "INV-7001", payer="KESTREL PUMPS")
    reconcile()
    (kept,), rebuilt = reconciler._kept, LiveIndex(books := Books.objects.get())
    rebuilt.catch_up(books)
    assert (kept.invoices, kept.identities) == (rebuilt.invoices, rebuilt.identities)
    assert kept.identities


def test_the_index_learns_what_staff_changed_between_two_batches():
    bill = invoice(total="5000")
    deposit("1000", "INV-7001")
    adjustments.issue_credit_note(bill.pk, units("500"), note="Two crates short", **by(bill))
    assert (deposit("3500", "INV-7001").outcome, owed(bill), verify()) == ("FULL", 0, [])


def test_the_index_learns_of_an_invoice_that_was_opened_between_two_batches():
    invoice(total="5000")
    deposit("1000", "INV-7001")
    bill = invoice("INV-7002", "800")
    assert (deposit("800", "INV-7002").outcome, owed(bill)) == ("FULL", 0)


def test_a_figure_that_a_later_part_puts_back_is_stored_again():
    bill = invoice()
    with posting("staff") as books:
        for review in ("Look at this.", ""):
            state = books.invoice(bill.pk)
            state.review = review
            books.save(state)
            books.flush()
    assert fresh(bill).review == ""


def test_an_index_that_was_built_during_an_import_learns_what_the_import_changed():
    bill = invoice(total="5000")
    with posting("staff") as books, readying_index():
        adjustments.reduce(books, books.invoice(bill.pk), Account.CREDIT_NOTES, units("500"), "Two crates short")
    assert reconciler._kept[0].invoices[bill.pk].outstanding == units("5000")
    assert (deposit("4500", "INV-7001").outcome, owed(bill), verify()) == ("FULL", 0, [])


def test_a_query_sees_the_rows_that_were_sent_before_it():
    def slowly(execute, sql, *rest):
        if sql.startswith("INSERT"):
            time.sleep(0.1)
        return execute(sql, *rest)

    with transaction.atomic(), writing_behind(), connection.execute_wrapper(slowly):
        note("first")
        assert ReportedFact.objects.count() == 1


def test_nothing_is_stored_after_a_failure_that_ended_the_transaction():
    """As SQLite ends it when the disk is full. The next statement would be a transaction of its own."""

    def end_it(execute, sql, *rest):
        if sql == "SELECT 1":
            execute("ROLLBACK", *rest)
            raise DatabaseError("The disk is full.")
        return execute(sql, *rest)

    failing = pytest.raises(DatabaseError, match="disk is full")
    with failing, connection.execute_wrapper(end_it), transaction.atomic(), writing_behind():
        note("before")
        send("SELECT 1")
        note("after")
    assert not ReportedFact.objects.exists()


def test_ctrl_c_stores_none_of_what_was_still_waiting():
    with suppress(KeyboardInterrupt), transaction.atomic(), writing_behind():
        for number in range(200):
            note(f"fact {number}")
        raise KeyboardInterrupt
    assert not any(thread.name.startswith("write-behind") for thread in threading.enumerate())
    assert not ReportedFact.objects.exists()


def test_ctrl_c_while_the_thread_starts_leaves_it_nothing_to_store_after_the_rollback(monkeypatch):
    start, started, under_way, rolled_back = threading.Thread.start, [], threading.Event(), threading.Event()

    def interrupted(thread):
        start(thread)
        started.append(thread)
        under_way.wait(0.2)
        raise KeyboardInterrupt

    def late(execute, *statement):
        if threading.current_thread().name.startswith("write-behind"):
            under_way.set()
            rolled_back.wait()
        return execute(*statement)

    monkeypatch.setattr(threading.Thread, "start", interrupted)
    with connection.execute_wrapper(late), suppress(KeyboardInterrupt), transaction.atomic(), writing_behind():
        note("first")
    rolled_back.set()
    started[0].join(5)
    assert not ReportedFact.objects.exists()


def test_foreign_keys_are_still_enforced():
    row = {"deposit_id": stored("10").pk, "invoice_id": 404, "amount": 1, "drawn": 1, "date": day(0)}
    with pytest.raises(IntegrityError), transaction.atomic(), writing_behind():
        insert_rows(Allocation, [row])
    assert not Allocation.objects.exists()
