"""The same or an overlapping statement adds only its new lines, and no real payment is taken for a repeat."""

import pytest

from ledger.imports.coverage import last_statement_date
from ledger.imports.statements import import_statements
from ledger.models import AuditRecord, Deposit, Outcome
from ledger.posting import claims
from ledger.posting.reconciler import reconcile
from tests.importing.files import PLAIN, WITH_BALANCE, WITH_ID, camt, load, statement_file, table
from tests.support.firm import by, day, invoice, owed

pytestmark = pytest.mark.usefixtures("books")

KESTREL, HERON, OSPREY = "Kestrel Pumps,INV-7001,1000.00", "Heron Mills,Order 88,250.00", "Osprey Ltd,March,75.50"
WEEK = [(-5, KESTREL), (-4, HERON), (-4, HERON), (-3, "City Power,Bill,-90.00"), (-2, OSPREY)]


def doubted():
    return [deposit for deposit in Deposit.objects.all() if "duplicate" in " ".join(deposit.reasons)]


def test_a_statement_is_stored_and_reconciled_and_identical_payments_are_both_kept():
    bill = invoice(total="1000")
    result = load(table(PLAIN, *WEEK))
    assert (result.new, result.debits, owed(bill)) == (4, 1, 0)
    assert set(Deposit.objects.values_list("batch", flat=True)) == {result.batch}
    assert last_statement_date() == day(-2)


@pytest.mark.parametrize(
    ("rows", "account"),
    [
        (WEEK, ""),
        (WEEK, "Operating"),
        (WEEK[::-1], ""),
        (WEEK[2:], ""),
        ([(offset, rest.upper().replace(".00", "").replace(" ", "  ")) for offset, rest in WEEK], ""),
    ],
    ids=["renamed", "account named now", "newest first", "from mid-day", "saved again"],
)
def test_the_same_lines_again_add_nothing(rows, account):
    load(table(PLAIN, *WEEK))
    records = AuditRecord.objects.count()
    assert load(table(PLAIN, *rows), account, "copy (1).csv").new == 0
    assert AuditRecord.objects.count() == records


def test_a_second_identical_payment_later_that_day_posts_though_the_account_is_named_now():
    bill = invoice(total="2000")
    load(table(PLAIN, (-1, KESTREL)))
    assert load(table(PLAIN, (-1, KESTREL), (-1, KESTREL)), "Operating").new == 1
    assert owed(bill) == 0


@pytest.mark.parametrize(
    ("header", "morning", "afternoon"),
    [
        (WITH_ID, f"{KESTREL},T1", f"{KESTREL},T2"),
        (WITH_BALANCE, f"{KESTREL},1500.00", f"{KESTREL},2500.00"),
        (WITH_ID, f"{KESTREL},1", "Heron Mills,Order 88,1000.00,1"),
        (WITH_ID, f"{KESTREL},20270309", "Heron Mills,Order 88,1000.00,20270309"),
        (PLAIN, KESTREL, "Kestrel Pumps,INV-70012,1000.00"),
        (PLAIN, "大同貿易,貨款,1000.00", "永豐五金,貨款,1000.00"),
    ],
    ids=["new id", "balance runs on", "row numbers", "id reused", "longer number", "another script"],
)
def test_an_afternoon_file_with_only_a_look_alike_brings_a_real_payment(header, morning, afternoon):
    load(table(header, (-1, morning)))
    assert load(table(header, (-1, afternoon))).new == 1
    assert not doubted()


@pytest.mark.parametrize("order", [1, -1])
def test_files_that_may_be_cut_between_two_identical_payments_leave_the_second_to_a_person(order):
    bill = invoice()
    files = [table(PLAIN, (-2, OSPREY), (-2, KESTREL)), table(PLAIN, (-2, KESTREL), (-1, HERON))][::order]
    assert [load(file).new for file in files * 2] == [2, 2, 0, 0]
    assert (owed(bill), [deposit.payer for deposit in doubted()]) == (4000, ["Kestrel Pumps"])


def test_an_afternoon_file_with_only_the_mornings_last_payment_is_asked_about_once():
    load(table(PLAIN, (-1, OSPREY), (-1, KESTREL)))
    assert [load(table(PLAIN, (-1, KESTREL))).new for _ in range(2)] == [1, 0]
    assert len(doubted()) == 1


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "downloads",
    [
        ([(-3, OSPREY), (-2, KESTREL)], [(-2, KESTREL), (-1, HERON)]),
        ([(-3, OSPREY), (-2, "City Power,Bill,-90.00"), (-2, KESTREL)], [(-2, KESTREL), (-1, HERON)]),
        ([(-3, OSPREY), (-2, KESTREL), (-1, HERON)], [(-2, KESTREL)]),
    ],
)
def test_whole_days_that_share_one_payment_raise_no_doubt(downloads, order):
    for rows in downloads[::order]:
        load(table(PLAIN, *rows))
    assert Deposit.objects.count() == 3


def test_a_line_whose_details_the_next_download_fills_in_does_not_pay_twice():
    bill = invoice()
    load(table(PLAIN, (-3, OSPREY), (-2, KESTREL)))
    load(table(PLAIN, (-2, "Kestrel Pumps,INV-7001 via Fedwire,1000.00"), (-1, HERON)))
    assert (owed(bill), len(doubted())) == (4000, 1)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Heron,004417,250.00,000912", "Heron,4417,250,912"),
        ("Heron,Order 88,250.00,2027030900000012345", "Heron,Order 88,250,2.02703E+18"),
        ("Heron,Order 88,250.00,2027030900000012345", "Heron,Order 88,250,2027030900000010000"),
        ("Heron,4500123456789,250.00,", "Heron,4.50012E+12,250,"),
        ("Müller,Order 88,250.00,", "MÃ¼ller,Order 88,250,"),
        ("Müller,Order 88,250.00,", "M?ller,Order 88,250,"),
        ("Héron,Order 88,250.00,A17", "Heron,Order 88 via Fedwire,250,A17"),
    ],
)
def test_what_a_spreadsheet_or_a_later_download_does_to_a_line_does_not_make_it_new(before, after):
    load(table(WITH_ID, (-1, before)))
    assert load(table(WITH_ID, (-1, after))).new == 0


def test_ids_that_the_bank_numbers_afresh_on_each_download_do_not_make_lines_new():
    load(table(WITH_ID, (-3, f"{KESTREL},a1"), (-2, f"{HERON},a2")))
    assert load(table(WITH_ID, (-3, f"{KESTREL},b1"), (-2, f"{HERON},b2"), (-1, f"{OSPREY},b3"))).new == 1


def test_a_day_that_the_bank_has_reordered_keeps_its_lines():
    load(table(WITH_BALANCE, (-1, f"{KESTREL},1000.00"), (-1, f"{HERON},1250.00")))
    assert load(table(WITH_BALANCE, (-1, f"{HERON},250.00"), (-1, f"{KESTREL},1250.00"))).new == 0


@pytest.mark.parametrize(
    "again",
    [[(-1, f"{KESTREL},FT27068123")], [(-2, f"{OSPREY},FT27068123"), (-2, f"{KESTREL},FT27068124")]],
    ids=["moved a day", "its id is another line's now"],
)
def test_a_line_that_may_be_a_repeat_is_kept_for_a_person_and_only_once(again):
    bill = invoice()
    load(table(WITH_ID, (-2, f"{KESTREL},FT27068123")))
    load(table(WITH_ID, *again))
    assert (owed(bill), len(doubted())) == (4000, 1)
    assert load(table(WITH_ID, *again)).new == 0


def test_the_same_wire_under_two_account_names_is_queued_as_a_likely_duplicate():
    bill = invoice()
    load(table(PLAIN, (-1, KESTREL)), "Operating")
    load(table(PLAIN, (-1, KESTREL)), "Checking")
    assert (owed(bill), len(doubted())) == (4000, 1)


def test_the_same_wire_in_another_format_is_queued_as_a_likely_duplicate():
    bill = invoice()
    load(table(PLAIN, (-2, KESTREL)))
    load(camt("053", (-1, "R1", "1000.00", [("KESTREL PUMPS LLC", "INV-7001", "1000.00")])))
    assert (owed(bill), len(doubted())) == (4000, 1)


def test_two_customers_who_pay_a_round_amount_into_two_accounts_are_no_twins():
    bills = invoice(total="1000"), invoice("INV-7002", "1000", customer="Heron Mills")
    files = [
        statement_file(table(PLAIN, (-1, KESTREL)), "Operating", "a.csv"),
        statement_file(table(PLAIN, (-2, "Heron Mills,INV-7002,1000.00")), "Export", "b.csv"),
    ]
    import_statements(files, actor="dana")
    reconcile()
    assert list(map(owed, bills)) == [0, 0]


PAYMENTS = [("Kestrel Pumps LLC", "INV-7001", "1000.00"), ("Heron Mills", "INV-7002", "250.00")]
NOTIFICATION, STATEMENT = ("054", PAYMENTS), ("053", [])


@pytest.mark.parametrize("order", [(NOTIFICATION, STATEMENT), (STATEMENT, NOTIFICATION)])
@pytest.mark.parametrize(("total", "count"), [("1250.00", 2), ("1000.00", 1)], ids=["batch", "single"])
def test_a_booking_in_both_camt_053_and_054_counts_once(order, total, count):
    for kind, details in order * 2:
        load(camt(kind, (-1, "ZV20270309", total, details[:count])))
    assert sum(deposit.amount - deposit.set_aside for deposit in Deposit.objects.all()) == int(total[:4]) * 10**6
    assert Deposit.objects.filter(set_aside=0).count() == count


def test_a_lump_sum_that_staff_have_applied_is_not_replaced_by_its_payments():
    bill = invoice()
    load(camt("053", (-1, "ZV20270309", "1250.00", [])))
    lump = Deposit.objects.get()
    claims.accept(lump.pk, [bill.pk], **by(lump))
    assert load(camt("054", (-1, "ZV20270309", "1250.00", PAYMENTS))).new == 0


def test_files_of_one_import_may_overlap_each_other():
    files = [statement_file(table(PLAIN, *rows)) for rows in (WEEK[:3], WEEK[1:])]
    assert import_statements(files, actor="dana").new == 4


def test_an_import_that_dies_before_matching_is_finished_by_the_next():
    bill = invoice(total="1000")
    import_statements([statement_file(table(PLAIN, *WEEK))], actor="dana")
    reconcile(batch_size=1, max_batches=1)
    load(table(PLAIN, *WEEK))
    assert (owed(bill), Deposit.objects.count(), Deposit.objects.filter(pending=True).count()) == (0, 4, 0)


def test_a_payment_of_ours_that_came_back_pays_no_invoice():
    bill = invoice(total="1000")
    load(table(PLAIN, (-1, "Kestrel Pumps LLC,Returned wire INV-7001,1000.00")))
    assert (owed(bill), Deposit.objects.get().outcome) == (1000, Outcome.UNMATCHED)
    assert "payment of ours" in Deposit.objects.get().reasons[0]
