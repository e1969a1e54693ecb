import json

import pytest
from django.core.management import call_command

from ledger.errors import Refused
from ledger.models import Coverage, Deposit
from tests.importing.files import PLAIN, table
from tests.support.firm import day, invoice, owed


@pytest.fixture
def run(books, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("recoverflow.management.base.check_ready", lambda: None)

    def run(*files, options=()):
        paths = [tmp_path / f"part{number}.csv" for number in range(len(files))]
        for path, data in zip(paths, files, strict=True):
            path.write_bytes(data)
        call_command("import_statement", *paths, "--currency", "usd", *options)
        return capsys.readouterr()

    return run


def test_a_statement_is_reconciled_before_the_command_returns(run):
    bill = invoice()
    printed = run(table(PLAIN, (-1, "Kestrel Pumps,INV-7001,5000.00"), (-1, "Somebody,Loan,70.00")))
    assert printed.out == "Credits: 2 new, 0 already stored.\n1 matched, 1 in the claim queue, 0 set aside.\n"
    assert (owed(bill), printed.err) == (0, "")


def test_a_dry_run_prints_each_booked_line_and_warns_elsewhere(run):
    data = table(f"{PLAIN},Status", (-2, ",Fee,-12.5,Posted"), (-1, "Heron,Order 88,70,Pending"))
    printed = run(data, options=["--dry-run", "--format", "jsonl"])
    (line,) = map(json.loads, printed.out.splitlines())
    wanted = {"date": str(day(-2)), "amount": "-12.50", "currency": "USD", "payer": None, "reference": "Fee"}
    assert wanted.items() <= line.items()
    assert printed.err.startswith("part0.csv: ")
    assert not Coverage.objects.exists()


def test_one_bad_file_keeps_the_good_ones_out(run):
    good = (-1, "Heron,Order 88,70.00")
    with pytest.raises(Refused, match=r"part1\.csv: Row 3"):
        run(table(PLAIN, good), table(PLAIN, good, (-1, "Heron,Order 89,7O.00"), good))
    assert not Deposit.objects.exists()


def test_a_failure_while_storing_the_second_file_takes_back_the_first(run, monkeypatch):
    def full_disk(books, name, days):
        if name.endswith("part1.csv"):
            raise OSError("No space left on device")

    monkeypatch.setattr("ledger.imports.statements.note_statement", full_disk)
    with pytest.raises(OSError, match="No space"):
        run(table(PLAIN, (-2, "Heron,Order 88,70.00")), table(PLAIN, (-1, "Heron,Order 89,80.00")))
    assert not Deposit.objects.exists()
