"""`recoverflow` at the command line, in real processes."""

import json
import os
import pty
import re
import stat
import subprocess
from pathlib import Path

import pytest
import requests

from recoverflow.sandbox.chain import token_transfer
from tests.support.firm import WALLET, units
from tests.support.services import HEADER, ROW, eventually, free_port, listening, program, running

PAYER = "0x" + "a1" * 20


@pytest.fixture
def chain(node):
    """A chain on which the installation's one invoice has been paid."""
    node.chain.mine(node.chain.with_memo(PAYER, token_transfer(PAYER, WALLET, units("4000")), b"INV-7001"))


def test_from_an_empty_folder_to_settled_books(installation, chain):
    assert "New deposits: 1" in installation.run("poll_arc")
    (invoice,), (deposit,) = installation.export("invoices"), installation.export("deposits")
    assert (invoice["outstanding"], deposit["outcome"]) == ("0.00", "FULL")
    assert installation.run("export", "journal", "--format", "csv").startswith("entry,date,account")
    assert "The books agree" in installation.run("verify")


def test_an_export_whose_reader_stops_early_ends_quietly(installation, node):
    rows = "".join(ROW.replace("INV-7001", f"INV-{number}") for number in range(2_500))
    (installation.home / "many.csv").write_text(HEADER + rows)
    installation.run("import_invoices", "many.csv")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with running([*installation.command, "export", "invoices"], env=installation.env, **pipes) as export:
        assert "INV-" in export.stdout.readline()
        export.stdout.close()
        assert (export.stderr.read(), export.wait()) == ("", 0)


def test_a_failure_is_one_line_that_names_its_cause(installation):
    assert "Run `recoverflow init`" in installation.refusal("verify")
    installation.run("init")
    (installation.home / "bad.csv").write_text(HEADER + ROW + ROW.replace("7001", "7002").replace("5000.00", "five"))
    assert re.search(r"bad\.csv: .*3.*five", installation.refusal("import_invoices", "bad.csv"))
    assert installation.export("invoices") == []
    assert "Cannot read missing.csv" in installation.refusal("import_invoices", "missing.csv")
    assert "invalid choice: 'everything'" in installation.refusal("export", "everything")
    assert "no usdc section" in installation.refusal("poll_arc")
    assert "test books and stay so for life" in installation.refusal("init", "--live")
    installation.env["PUBLIC_URL"] = "pay.firm.example"
    assert "PUBLIC_URL is not valid" in installation.refusal("verify")


def test_init_makes_private_secrets_once_and_a_forgotten_flag_fixes_nothing(installation):
    installation.write_methods(live=True)
    assert "init --live" in installation.refusal("init")
    assert re.search(r"password \S{16} ", installation.run("init", "--live"))
    key = installation.home / "secret_key"
    secret = key.read_text()
    again = installation.run("init")
    assert ("Live books" in again, "password" in again, key.read_text()) == (True, False, secret)
    assert (len(secret) >= 50, stat.S_IMODE(key.stat().st_mode)) == (True, 0o600)


def test_init_at_a_terminal_asks_for_the_firm_and_asks_again_after_a_typo(installation):
    keyboard, terminal = pty.openpty()
    answers = ["Jade Valley Tools", "billing@firm.example", "", "", WALLET[:-1] + "e", WALLET, "n"]
    os.write(keyboard, "".join(f"{answer}\n" for answer in answers).encode())
    done = subprocess.run([*installation.command, "init"], env=installation.env, stdin=terminal, capture_output=True)
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, b"fails its checksum" in done.stdout) == (0, True)
    written = json.loads((installation.home / "payment_methods.json").read_text())
    assert (written["merchant"]["name"], written["usdc"]["wallet"]) == ("Jade Valley Tools", WALLET)


def test_serve_polls_by_itself_and_stops_every_process_on_sigterm(installation, chain):
    # The folder that it is started from is no part of the program.
    (installation.home / "ledger.py").write_text("raise SystemExit('the wrong ledger')")
    with installation.serving() as site:
        link = installation.paylink(site)
        eventually(lambda: "Receipt for" in requests.get(link, timeout=60).text)
        assert "DEBUG" not in requests.get(f"{site}/nowhere", timeout=60).text
        assert "Cannot listen" in installation.refusal("serve", "--port", site.rsplit(":", 1)[1])
        pid = installation.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children")
        started = children.read_text().split() if children.exists() else []
    assert installation.process.returncode == 0
    assert not [child for child in started if Path(f"/proc/{child}").exists()]
    assert not listening(int(site.rsplit(":", 1)[1]))


def test_the_workers_run_through_redis_too(installation, chain):
    port = free_port()
    installation.env["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"
    redis = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(redis, stdout=subprocess.DEVNULL), installation.serving() as site:
        link = installation.paylink(site)
        eventually(lambda: "Receipt for" in requests.get(link, timeout=60).text)
    assert not list((installation.home / "queue").iterdir())
