"""The guarantees that rest on real commits: the database's guards, the audit chain, crashes and races."""

import hashlib

import pytest
from django.db import DatabaseError, connection

from ledger.errors import Refused
from ledger.models import Allocation, AuditRecord, Books, Deposit, Entry
from ledger.posting import adjustments, claims
from ledger.posting.reconciler import reconcile
from ledger.posting.unit import Posting, posting
from ledger.reports.exports import EXPORTS
from ledger.reports.verification import verify
from tests.support.firm import at_once, by, deposit, fresh, invoice, owed, stored, units
from tests.support.fixtures import drop_history_guard

pytestmark = pytest.mark.usefixtures("committed_books")


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


@pytest.fixture
def part_paid(committed_books):
    invoice(total="5000")
    deposit("2000", "INV-7001")


@pytest.mark.usefixtures("part_paid")
def test_the_database_refuses_to_rewrite_history_or_to_lose_a_cent():
    for statement in [
        "UPDATE ledger_entry SET amount = 1",
        "DELETE FROM ledger_entry",
        "UPDATE ledger_auditrecord SET actor = 'nobody'",
        "DELETE FROM ledger_auditrecord",
        "UPDATE ledger_allocation SET amount = 1",
        "DELETE FROM ledger_allocation",
        "TRUNCATE ledger_auditrecord"
        if connection.vendor == "postgresql"
        else "INSERT OR REPLACE INTO ledger_auditrecord SELECT * FROM ledger_auditrecord",
        "UPDATE ledger_books SET live = true",
        "UPDATE ledger_invoice SET outstanding = 0",
        "UPDATE ledger_deposit SET applied = applied - 1",
    ]:
        with pytest.raises(DatabaseError, match=r"append-only|for life|invoice_adds_up|deposit_wholly_placed"):
            sql(statement)
    assert verify() == []


@pytest.mark.usefixtures("part_paid")
@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("UPDATE ledger_auditrecord SET actor = 'nobody' WHERE id = 2", "Audit record 2 does not match"),
        ("DELETE FROM ledger_auditrecord WHERE id = 2", "Audit record 2 is missing"),
        ("DELETE FROM ledger_auditrecord WHERE id = 3", "ends at record 2"),
        ("UPDATE ledger_entry SET date = '2020-01-01' WHERE credit = 'sales'", "Journal entries [{sale}] are not"),
        ("UPDATE ledger_invoice SET paid = paid + 1, outstanding = outstanding - 1", "Invoice INV-7001: outstanding"),
        ("UPDATE ledger_deposit SET applied = applied - 1, dust = 1", "applied is 1999.999999"),
    ],
)
def test_with_the_guards_dropped_verify_names_what_was_changed(statement, named):
    drop_history_guard()
    sql(statement)
    assert named.format(sale=Entry.objects.get(credit="sales").pk) in " ".join(verify())


@pytest.mark.usefixtures("part_paid")
def test_an_exported_audit_trail_can_be_checked_by_its_documented_recipe():
    previous = "0" * 64
    for row in EXPORTS["audit"].rows():
        parts = [previous, *(str(row[name]) for name in ("id", "at", "actor", "action", "subject", "detail"))]
        previous = hashlib.sha256("\n".join([*parts, row["journal_digest"]]).encode()).hexdigest()
    assert previous == Books.objects.get().audit_head == AuditRecord.objects.latest("id").hash


def test_a_crash_halfway_books_nothing_and_the_next_run_books_it_once(monkeypatch):
    bill = invoice(total="5000")
    deposit("1000", "INV-7001")
    stored("4000", "INV-7001")
    write = Posting.write

    def write_then_die(self):
        write(self)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Posting, "write", write_then_die)
        with pytest.raises(SystemExit):
            reconcile()
    assert owed(bill) == 4000
    assert reconcile() == {"FULL": 1}
    assert (owed(bill), verify()) == (0, [])


def test_the_kept_index_sees_what_was_written_since_its_last_batch():
    first = invoice("INV-7001", "5000")
    deposit("1000", "INV-7001")
    adjustments.issue_credit_note(first.pk, units("500"), note="", **by(first))
    invoice("INV-7002", "800")
    assert [deposit("3500", "INV-7001").outcome, deposit("800", "INV-7002").outcome] == ["FULL", "FULL"]
    assert verify() == []


def test_two_people_claiming_at_once_book_it_once():
    first, second, money_in = invoice("INV-7001", "900"), invoice("INV-7002", "900"), deposit("900")
    seen = fresh(money_in).revision
    results = at_once(
        lambda: claims.accept(money_in.pk, [first.pk], seen=seen, actor="dana"),
        lambda: claims.accept(money_in.pk, [second.pk], seen=seen, actor="lee"),
    )
    assert {type(result) for result in results} == {Deposit, Refused}
    assert (Allocation.objects.count(), owed(first) + owed(second), verify()) == (1, 900, [])


def test_a_posting_inside_another_is_stopped_before_it_forks_the_chain():
    def nest():
        with posting("outer"):
            invoice()

    with pytest.raises(RuntimeError, match="inside another"):
        nest()
    assert AuditRecord.objects.count() == 0
