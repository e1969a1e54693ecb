import pytest

from tests.matching.books import KESTREL, LANTERN, STRANGER, Books


@pytest.mark.parametrize(
    ("number", "written"),
    [
        ("SI-2026-0731", "si 2026 0731"),
        ("SI-2026-0731", "PAYINGSI20260731THX"),
        ("SI-2026-0731", "SI-20 26-07 31"),
        ("SI-2026-0731", "SI-2O26-O731"),
        ("SI-2026-0731", "ＳＩ－２０２６－０７３１"),
        ("SI-2026-0731", "SI-2026-731"),
        ("SI-2026-0731", "SI-731"),
        ("SI-2026-0731", "20260731"),
        ("SI-2026-0731", "invoice no. 731"),
        ("SI-2026-0731", "發票731"),
        ("PX-0731", "РХ-0731"),
        ("0731/2026", "731/26"),
        ("7310", "PMT/007310/PART"),
        ("KV-007", "Rechnung Nr. 7"),
        ("TP0731B", "tp 0731 b"),
        ("TP0731B", "TPO731B"),
        ("TP0731B", "PAYMENTTP0731BTHANKS"),
        ("7", "Invoice #7"),
        ("7310", "Facture N°7310"),
        ("7310", "7310 USD 1,234.00"),
        ("260731", "invoice 731"),
    ],
)
def test_a_part_payment_finds_its_invoice_however_the_number_is_written(number, written):
    books = Books((number, KESTREL, 9000), ("ZZ-5555", KESTREL, 8000))
    assert books.paid_by(1234, KESTREL, written) == [number]


@pytest.mark.parametrize("written", ["INV-12", "INV-1-2", "CN-1", "INV-21"])
def test_a_number_is_never_found_inside_another(written):
    assert Books(("INV-1", KESTREL, 9000)).paid_by(1234, KESTREL, written) == []


def test_a_suffix_makes_it_another_invoice():
    books = Books(("INV-40", KESTREL, 9000), ("INV-40-B", KESTREL, 8000))
    assert books.paid_by(500, KESTREL, "INV-40-B") == ["INV-40-B"]


@pytest.mark.parametrize(
    "text",
    [
        *("APRIL 2026", "20/05/2026", "USD 2026.00", "US$2026", "2026 USD", "2.026,00", "2026 UNITS", "****2026"),
        *("SUITE 2026", "2026 FOUNDRY ROAD", "TX9K2026Q7", "PO 2026", "CREDIT NOTE 2026", "A/C 2026", "Kd-Nr. 2026"),
    ],
)
def test_dates_amounts_and_other_numbers_name_no_invoice(text):
    assert Books(("2026", KESTREL, 9000)).paid_by(1234, KESTREL, text) == []


@pytest.mark.parametrize(
    ("number", "text"),
    [("1109", "STATEMENT 11/09"), ("10", "INVOICE 10/15/2026"), ("50", "INVOICE 50% DEPOSIT"), ("1171", "CHE CK 1171")],
)
def test_a_day_a_share_or_a_split_label_names_no_invoice(number, text):
    books = Books((number, KESTREL, 9000), ("15", LANTERN, 100))
    assert books.paid_by(1234, KESTREL, text) == []


@pytest.mark.parametrize(
    ("number", "written"),
    [("INV/2026/08/0007", "INV/2026/11/0007"), ("SI-2026-0731", "SI 2027 0731"), ("F/25/0031", "F/11/0031")],
)
def test_the_same_serial_of_another_year_or_month_is_another_invoice(number, written):
    assert Books((number, KESTREL, 9000), ("X-0011", LANTERN, 100)).suggested_for(1234, KESTREL, written) == [number]


def test_a_second_payment_is_not_the_customers_second_invoice():
    assert Books(("KV-002", KESTREL, 9000)).paid_by(1234, KESTREL, "PAYMENT 2") == []


@pytest.mark.parametrize(
    "text", ["INV-0731,732", "INV-0731 and INV-0732", "INV-0731/732", "INV-0731INV-0732", "INV-0731, IN"]
)
def test_a_list_pays_each_invoice_oldest_first_even_when_clipped(text):
    books = Books(("INV-0731", KESTREL, 1000), ("INV-0732", KESTREL, 2500), ("INV-0733", KESTREL, 1700))
    assert books.paid_by(3500, KESTREL, text) == ["INV-0731", "INV-0732"]


def test_a_po_on_several_invoices_needs_the_amount_to_choose():
    books = Books()
    books.invoice("A-101", KESTREL, 1000, po="PO-55012")
    books.invoice("A-102", KESTREL, 2500, po="PO-55012")
    assert books.paid_by(2500, STRANGER, "P.O. 55012") == ["A-102"]
    assert books.paid_by(3500, KESTREL, "order 55012") == ["A-101", "A-102"]
    assert books.paid_by(300, KESTREL, "PO 55012") == []
    assert books.paid_by(300, KESTREL, "PO 55012 invoice A-102") == ["A-102"]


def test_a_serial_that_equals_somebodys_po_is_still_read():
    books = Books(("INV-2026-055012", KESTREL, 9000))
    books.invoice("INV-2026-000001", LANTERN, 100, po="55012")
    assert books.paid_by(300, KESTREL, "INV-2026-55012") == ["INV-2026-055012"]


def test_a_serial_used_in_two_years_needs_the_year_or_the_amount():
    books = Books(("F/25/0031", KESTREL, 1000), ("F/26/0031", KESTREL, 2000))
    assert books.paid_by(300, KESTREL, "invoice 31") == []
    assert books.paid_by(300, KESTREL, "F/26/31") == ["F/26/0031"]
    assert books.paid_by(1000, KESTREL, "invoice 31") == ["F/25/0031"]


def test_a_blanket_po_does_not_vouch_for_a_round_sum():
    books = Books()
    for n in range(20):
        books.invoice(f"B-{n}", KESTREL, 1000 * 2**n, po="660123")
    assert books.paid_by(8000, KESTREL, "PO 660123") == ["B-3"]
    assert books.paid_by(1000 * (2**19 + 2**3), KESTREL, "PO 660123") == []
