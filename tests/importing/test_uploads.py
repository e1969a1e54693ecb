"""Uploading in the admin, with the worker's sweep called by hand."""

import pytest
from django.contrib.auth.models import Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile

from ledger.imports import mappings, uploads
from ledger.imports.reading.records import NeedsMapping
from ledger.models import Deposit, Invoice, SavedMapping, Upload
from tests.importing.files import PLAIN, invoice_list, row, table
from tests.support.firm import fresh, invoice, owed, units

pytestmark = pytest.mark.usefixtures("books")

ODD_BANK = b"Kun;Ken;Mita;Saldo X;Paljonko\n03/04/2027;Kestrel <b>Pumps</b>;INV-7001;17,00;5000,00\n"
ODD_COLUMNS = {"column_0": "date", "column_1": "payer", "column_2": "references", "column_4": "amount"}


def send(staff, data, kind="statement", **fields):
    form = {"file": SimpleUploadedFile("march.csv", data), **fields}
    return staff.post(f"/admin/ledger/upload/add/?kind={kind}", form, follow=True).text


def press(staff, slug, **fields):
    upload = Upload.objects.latest("id")
    url = f"/admin/ledger/upload/{upload.pk}/do/{slug}/"
    return staff.post(url, {"seen": upload.revision, **fields}, follow=True).text


def confirmed(staff):
    send(staff, table(f"{PLAIN},Currency", (-1, "Kestrel Pumps,INV-7001,5000.00,USD")))
    press(staff, "confirm")
    return Upload.objects.latest("id")


def test_an_unknown_bank_is_mapped_once_previewed_and_imported_by_the_worker(staff):
    bill = invoice()
    page = send(staff, ODD_BANK, account="Helsinki")
    assert "Say what each column holds" in page
    assert "<b>Pumps" not in page
    assert "either “Amount” or" in press(staff, "columns", column_0="date")
    assert "Needs an answer" in press(staff, "columns", **ODD_COLUMNS)
    page = press(staff, "options", account="Helsinki", currency="usd", date_order="mdy")
    assert "Mar 04, 2027" in page
    assert "$5,000.00" in page
    assert not SavedMapping.objects.exists()

    assert "Waiting for the worker" in press(staff, "confirm")
    assert "moved on" in press(staff, "confirm")
    assert not Deposit.objects.exists()
    uploads.run()
    upload = Upload.objects.get()
    assert (owed(bill), upload.state, bytes(upload.content)) == (0, "done", b"")
    assert "Matched" in staff.get(f"/admin/ledger/upload/{upload.pk}/change/").text
    assert "Wires are known up to" in staff.get("/admin/ledger/upload/").text

    assert "Ready to import" in send(staff, ODD_BANK, account="helsinki")
    assert mappings.read(ODD_BANK, mappings.Reading()).lines[0].date.month == 3
    with pytest.raises(NeedsMapping):
        mappings.read(ODD_BANK, mappings.Reading("Another bank"))


def test_every_problem_of_an_invoice_list_is_shown_by_row(staff):
    page = send(staff, invoice_list(*(row(f"INV-{n}", total="lots") for n in range(6))), "invoices")
    assert all(f"Row {n}" in page for n in range(2, 8))
    assert "not ready" in press(staff, "confirm")


def test_invoices_are_stored_only_once_confirmed(staff):
    assert "INV-7001" in send(staff, invoice_list(row()), "invoices")
    uploads.run()
    assert not Invoice.objects.exists()
    press(staff, "confirm")
    uploads.run()
    assert Invoice.objects.get().number == "INV-7001"


def test_someone_who_may_not_change_invoices_cannot_import_them(client):
    clerk = User.objects.create_user("clerk", is_staff=True)
    clerk.user_permissions.set(Permission.objects.filter(codename__endswith="_upload"))
    client.force_login(clerk)
    assert "may not do" in send(client, invoice_list(row()), "invoices")


def test_a_large_file_is_read_by_the_worker_and_an_oversized_one_not_at_all(staff, monkeypatch):
    data = table(f"{PLAIN},Currency", *[(-1, "Heron Mills,Order 88,70.00,USD")] * 3000)
    assert "Being read" in send(staff, data)
    uploads.run()
    assert Upload.objects.get().state == "preview"
    monkeypatch.setattr("ledger.imports.reading.limits.MAX_BYTES", 1000)
    assert "larger than" in send(staff, data)
    assert Upload.objects.count() == 1


@pytest.mark.parametrize("dies_in", ["mappings.remember", "reconcile"])
def test_a_worker_that_dies_halfway_loses_and_doubles_nothing(staff, monkeypatch, dies_in):
    def die(*_, **__):
        raise SystemExit

    bill, upload = invoice(), confirmed(staff)
    with monkeypatch.context() as dying:
        dying.setattr(f"ledger.imports.uploads.{dies_in}", die)
        with pytest.raises(SystemExit):
            uploads.run()
    uploads.run()
    assert (owed(bill), Deposit.objects.count(), fresh(upload).state) == (0, 1, "done")


def test_a_file_that_keeps_killing_the_worker_is_given_up(staff, monkeypatch):
    upload = confirmed(staff)
    monkeypatch.setattr("ledger.imports.previews.statement_in", lambda _: 1 / 0)
    for _ in range(4):
        uploads.run()
    assert "stopped 3 times" in fresh(upload).report["problems"][0]


def test_a_file_that_nobody_confirms_is_not_kept(staff, clock):
    send(staff, ODD_BANK)
    clock.advance(days=15)
    uploads.run()
    assert (Upload.objects.get().state, bytes(Upload.objects.get().content)) == ("discarded", b"")


def test_staff_say_what_the_banks_own_words_and_marks_mean(staff):
    data = b"Date,Name,Amount,Merkki,Currency\n2027-03-01,Kestrel,1.500,T,EUR\n2027-03-02,Rent,900,M,EUR\n"
    columns = {f"column_{n}": role for n, role in enumerate(["date", "payer", "amount", "direction", "currency"])}
    assert "may mean 1500 or a fraction" in send(staff, data)
    assert "does not say whether money came in" in press(staff, "columns", **columns, decimal_mark=",", words_in="T")
    assert "Ready to import" in press(staff, "columns", **columns, decimal_mark=",", words_in="T", words_out="m, k")
    press(staff, "confirm")
    uploads.run()
    assert [line.amount for line in mappings.read(data, mappings.Reading()).lines] == [units("1500"), units("-900")]
