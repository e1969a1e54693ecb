import os
import signal
import subprocess
import zipfile

import pytest
import requests

from agents.concierge import approval
from agents.concierge.calling import place_calls
from agents.concierge.review import review
from agents.concierge.sending import send_approved
from agents.models import Message, Notice
from agents.payment import handle_events
from ledger.errors import Refused
from recoverflow.api import tokens
from recoverflow.operations import aftermath, locks, warnings
from tests.support.firm import deposit, fresh, invoice
from tests.support.services import HEADER, ROW, eventually, running


def test_a_running_installation_is_backed_up_and_restored(installation, node):
    home = installation.home
    with installation.serving() as site:
        link = installation.paylink(site)
        installation.run("backup", "one.zip")
        assert "never overwrites" in installation.refusal("backup", "one.zip")
        assert "no folder nightly/" in installation.refusal("backup", "nightly/")
        (home / "later.csv").write_text(HEADER + ROW.replace("7001", "7002"))
        installation.run("import_invoices", "later.csv")
        assert "--replace" in installation.refusal("restore", "one.zip")
        (home / "cut.zip").write_bytes((home / "one.zip").read_bytes()[:-200])
        assert "not a whole" in installation.refusal("restore", "cut.zip", "--replace")
        assert "The books agree" in installation.run("restore", "one.zip", "--replace")
        assert "INV-7001" in requests.get(link, timeout=60).text
        eventually((home / "pulse" / "reconcile").exists)
        assert requests.get(f"{site}/health/", timeout=60).json()["status"] == "ok"
    assert [row["number"] for row in installation.export("invoices")] == ["INV-7001"]
    rewrite = "from ledger.models import Entry; Entry.objects.update(amount=1)"
    assert "append-only" in installation.refusal("shell", "--no-imports", "-c", rewrite)
    assert ((home / "one.zip").stat().st_mode & 0o077, len(list(home.glob("replaced-*/books.*"))) > 0) == (0, True)


def test_workers_that_outlive_a_killed_service_keep_a_restore_out(installation, monkeypatch):
    installation.run("init")
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0)
    with running([*installation.command, "serve", "--port", "0"], env=installation.env, process_group=0) as service:
        try:
            eventually((installation.home / "pulse" / "beat").exists)
            service.kill()
            service.wait()
            with pytest.raises(Refused, match="still using the books"), locks.alone(installation.home):
                pass
        finally:
            os.killpg(service.pid, signal.SIGKILL)


def test_a_backup_goes_into_an_empty_place_or_over_damaged_books(installation, node):
    home = installation.home
    installation.run("backup", "one.zip")
    key = (home / "secret_key").read_text()
    for name in ("secret_key", "payment_methods.json", "books.sqlite3-wal", "books.sqlite3-shm"):
        (home / name).unlink(missing_ok=True)
    if url := installation.env["DATABASE_URL"]:
        subprocess.run(["psql", "-qc", "DROP SCHEMA public CASCADE; CREATE SCHEMA public", url], check=True)
        installation.run("restore", "one.zip")
    else:
        (home / "books.sqlite3").write_text("not a database " * 100)
        installation.run("restore", "one.zip", "--replace")
    assert ((home / "secret_key").read_text(), len(installation.export("invoices"))) == (key, 1)
    assert (home / "payment_methods.json").read_bytes() == zipfile.ZipFile(home / "one.zip").read(
        "payment_methods.json"
    )


@pytest.mark.parametrize("approved", [True, False])
@pytest.mark.parametrize(
    ("later", "state"), [(None, "unknown"), ("sent", "sent"), ("sending", "unknown"), ("rejected", "draft")]
)
def test_no_mail_in_a_backup_leaves_by_itself(live_books, outbox, clock, approved, later, state):
    invoice(total="5000")
    deposit("5000", "INV-7001")
    handle_events()
    message = Message.objects.get()
    if approved:
        approval.approve(message.pk, seen=review(message).digest, actor="olga")
    since = later and aftermath.Since({message.reply_token: (later, clock.now, "m1")}, [], [])
    aftermath.settle(clock.now, since, actor="dana")
    send_approved()
    assert (fresh(message).state, outbox) == (state, [])
    assert Notice.objects.get(mailed_at=None).pk > 10**12
    assert "restored" in warnings.current()[0]


def test_a_restore_revives_no_session_no_revoked_token_and_nobody_who_has_left(books, signed_in, clock):
    boss, olga = signed_in("administrator"), signed_in("operator")
    token, _ = tokens.issue("ERP", boss.user, ["invoices:read"], actor="dana")
    aftermath.settle(clock.now, aftermath.Since({}, ["operator"], [token.digest]), actor="dana")
    assert (boss.get("/admin/").status_code, fresh(olga.user).is_active) == (302, False)
    assert fresh(token).revoked_at == clock.now


def test_an_approved_call_in_a_backup_is_not_dialled(books, clock):
    customer = invoice().customer
    brief = Message.objects.create(kind="call", state="approved", customer=customer, balances={})
    assert aftermath.settle(clock.now, None, actor="dana") == 1
    place_calls()
    assert (fresh(brief).state, brief.calls.count()) == ("unknown", 0)
