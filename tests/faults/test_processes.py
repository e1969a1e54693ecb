"""Real processes, on the suite's database. The slower faults are in drills.py."""

import resource
import signal
import subprocess
import sys

import pytest

from ledger.posting.reconciler import IMPORT_BATCH_SIZE
from tests.faults.firm import live_firm, statement
from tests.support.services import ROOT, Installation

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Child processes are found through /proc.")
IMPORT = ("import_statement", "statement.csv")


def test_an_importer_that_is_killed_mid_batch_loses_and_repeats_nothing(installation):
    count = IMPORT_BATCH_SIZE + 50
    with live_firm(installation, count) as firm:
        (installation.home / "statement.csv").write_text(statement(range(count)))

        def killed_in_posting(nth):
            installation.command = [sys.executable, str(ROOT / "tests/faults/doomed.py"), str(nth)]
            return installation.attempt(*IMPORT).returncode == -signal.SIGKILL

        assert (killed_in_posting(1), firm.deposits()) == (True, (0, 0))
        assert (killed_in_posting(3), firm.deposits(), firm.faults()) == (True, (count, IMPORT_BATCH_SIZE), [])
        assert not killed_in_posting(99)
        assert (firm.deposits(), len(firm.settled()), firm.faults()) == ((count, count), count, [])


def test_an_import_that_cannot_write_says_so_in_one_line_and_stores_nothing(tmp_path):
    installation = Installation(tmp_path)  # SQLite, whose files the command writes itself
    with live_firm(installation, 500) as firm:
        (tmp_path / "statement.csv").write_text(statement(range(500)))
        starved = subprocess.run(
            [*installation.command, *IMPORT],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (65_536, 65_536)),
            **{"env": installation.env, "cwd": tmp_path, "capture_output": True, "text": True},
        )
        (line,) = starved.stderr.splitlines()
        assert (starved.returncode, "The database failed" in line, firm.deposits()) == (1, True, (0, 0))
        installation.run(*IMPORT)
        assert (firm.deposits(), firm.faults()) == ((500, 500), [])


def test_the_poll_outlives_hanging_vendors_and_the_service_outlives_its_processes(installation):
    with live_firm(installation, 3) as firm:
        vendors, queue = firm.vendors, installation.home / "queue"
        # As a power cut can leave them.
        for name in ("0_a.money.msg", "0_b.desk.msg"):
            (queue / name).write_text('{"body": "W1tdLCB7')
        hanging = vendors.stripe, vendors.resend, vendors.anthropic, vendors.slack
        for line in hanging:
            line.hang()
        firm.pay_usdc(0)
        with installation.serving() as site:
            assert vendors.post(firm.pay_by_card(1), site)
            firm.until(lambda: vendors.stripe.held and vendors.anthropic.held)

            firm.kill("--queues=money")
            firm.kill("beat")
            firm.pay_usdc(2)
            firm.until_settled(0, 2)
            assert firm.deposits() == (2, 2)

            for line in hanging:
                line.mend()
            firm.thank_everyone(3)
