"""The faults that take minutes, so the suite leaves them out: `pytest tests/faults/drills.py`."""

import re
import signal
import sys
from contextlib import ExitStack, contextmanager
from copy import copy

import pytest

from ledger.posting.reconciler import IMPORT_BATCH_SIZE
from paylinks.rails.arc.watcher import STEP
from tests.faults.firm import live_firm, number, statement
from tests.faults.servers import Postgres, Redis, filled, open_folder, small_disk
from tests.intake.desk import contract_pdf, invoice_pdf
from tests.support.services import ROOT, Installation, running

CELERY = [sys.executable, "-m", "celery", "--app=recoverflow.celery", "--quiet", "--skip-checks"]


@contextmanager
def on_servers(home, invoices):
    with open_folder() as folder, Postgres(folder) as postgres, Redis() as redis:
        home.mkdir(exist_ok=True)
        installation = Installation(home, postgres.url)
        installation.env["REDIS_URL"] = redis.url
        with live_firm(installation, invoices) as firm:
            yield firm, postgres, redis


def to_a_customer(request):
    return b'"to": ["ap@' in request.body


def test_the_service_finishes_what_a_killed_importer_left(installation):
    count = IMPORT_BATCH_SIZE + 1_500
    with live_firm(installation, count) as firm:
        (installation.home / "statement.csv").write_text(statement(range(count), days_ago=20))
        importer = copy(installation)
        importer.command = [sys.executable, str(ROOT / "tests/faults/doomed.py"), "3"]
        assert importer.attempt("import_statement", "statement.csv").returncode == -signal.SIGKILL
        with installation.serving():
            firm.until_settled(*range(count))
        assert (firm.deposits(), firm.faults()) == ((count, count), [])


def test_a_money_worker_and_beat_killed_halfway_through_a_poll(installation):
    count = STEP + 10
    with live_firm(installation, count) as firm:
        arc = firm.vendors.arc
        arc.hang(lambda _: arc.count("eth_getTransactionReceipt") > STEP + 5)
        firm.pay_usdc(*range(count))
        with installation.serving():
            firm.until(lambda: arc.held)
            firm.kill("--queues=money")
            firm.kill("beat")
            assert firm.deposits()[0] == STEP
            arc.mend()
            firm.until_settled(*range(count))
        assert (firm.deposits(), firm.faults()) == ((count, count), [])


def test_a_desk_worker_killed_between_a_mail_and_its_answer(installation):
    with live_firm(installation, 3) as firm, installation.serving():
        resend = firm.vendors.resend
        firm.pay_usdc(0, 1, 2)
        firm.until(lambda: firm.messages("draft") == 3)
        resend.hang(to_a_customer)
        firm.approve_all()
        firm.until(lambda: resend.held)
        firm.kill("--queues=desk")
        resend.mend()
        firm.thank_everyone(3)
        assert sum(map(to_a_customer, resend.requests)) == 4


def test_vendors_that_hang_past_every_timeout_hold_up_no_poll(installation):
    with live_firm(installation, 9) as firm, installation.serving() as site:
        vendors = firm.vendors
        firm.pay_usdc(0)
        firm.until(lambda: firm.messages("draft"))
        hanging = vendors.stripe, vendors.resend, vendors.anthropic, vendors.slack
        for line in hanging:
            line.hang()
        firm.approve_all()
        firm.pay_usdc(1)
        assert vendors.post(firm.pay_by_card(2), site)

        # A whole poll comes and goes inside Claude's first unanswered call.
        firm.until(lambda: vendors.anthropic.held)
        firm.pay_usdc(3)
        firm.until_settled(3)
        assert vendors.anthropic.held == 1
        for serial in (4, 5):
            firm.pay_usdc(serial)
            firm.until_settled(serial)
        firm.until(lambda: all(line.held > 1 for line in hanging))
        firm.pay_usdc(6)
        firm.until_settled(6)
        for line in hanging:
            line.mend()

        # And the other way about: a node that hangs holds up no other rail.
        vendors.arc.hang()
        firm.pay_usdc(7)
        firm.until(lambda: vendors.arc.held > 1)
        assert vendors.post(firm.pay_by_card(8), site)
        firm.until_settled(8)
        assert number(7) not in firm.settled()
        vendors.arc.mend()
        firm.until_settled(*range(9))
        firm.thank_everyone(9)


def test_postgresql_and_redis_each_crash_and_come_back(tmp_path):
    with on_servers(tmp_path, 6) as (firm, postgres, redis), firm.installation.serving() as site:
        vendors = firm.vendors
        firm.pay_usdc(0)
        firm.until(lambda: firm.messages("draft"))
        vendors.resend.hang(to_a_customer)
        firm.approve_all()
        firm.until(lambda: vendors.resend.held)
        postgres.crash()
        vendors.resend.mend()  # the mail has gone, and there is nowhere to write that down
        firm.pay_usdc(1)
        events = firm.pay_by_card(2)
        assert not vendors.post(events, site)
        postgres.start()
        firm.until(lambda: vendors.post(events, site))
        firm.until_settled(1, 2)

        redis.empty()
        firm.pay_usdc(3)
        firm.until_settled(3)

        redis.crash()
        firm.pay_usdc(4)
        assert vendors.post(firm.pay_by_card(5), site)
        redis.start()
        firm.until_settled(4, 5)
        firm.thank_everyone(6)


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_full_disk(database, capfd):
    with ExitStack() as stack:
        disk = stack.enter_context(small_disk())
        (home := disk / "home").mkdir()
        url = stack.enter_context(Postgres(disk)).url if database == "PostgreSQL" else ""
        installation = Installation(home, url)
        firm = stack.enter_context(live_firm(installation, 2_003))
        (home / "statement.csv").write_text(statement(range(3, 2_003), days_ago=20))
        site, printed = stack.enter_context(installation.serving()), []
        firm.pay_usdc(0)
        firm.until(lambda: firm.messages("draft"))

        def ran_out():
            printed.append(capfd.readouterr().err)
            return len(re.findall("No space left|disk is full|disk I/O", "".join(printed))) > 10

        with filled(disk):
            firm.pay_usdc(1)
            events = firm.pay_by_card(2)
            acknowledged = firm.vendors.post(events, site)
            assert "The database failed" in installation.refusal("import_statement", "statement.csv")
            firm.until(ran_out)
        # Stripe posts again only what was not acknowledged.
        firm.until(lambda: acknowledged or firm.vendors.post(events, site))
        firm.until_settled(0, 1, 2)
        firm.thank_everyone(3)
        installation.run("import_statement", "statement.csv")
        assert (firm.deposits(), firm.faults()) == ((2_003, 2_003), [])


def busy_day(firm, sites):
    """Work for every sweep at once, with vendors slow enough for two workers to meet. Returns all that came of it."""
    vendors = firm.vendors
    for line in (vendors.stripe, vendors.resend, vendors.anthropic, vendors.slack, vendors.hook):
        line.latency_seconds = 0.5
    firm.add_webhook(f"{vendors.url}/hook")
    firm.pay_usdc(*range(6))
    for serial in range(6, 12):
        events = firm.pay_by_card(serial)
        assert all(vendors.post(events, site) for site in sites)
    firm.paste_reply(number(12), "Do not contact us again.")
    firm.paste_reply(number(13), "Could you tell us when this invoice is due?")
    for pdf in (contract_pdf(), invoice_pdf()):
        firm.drop_pdf(pdf)
    # Too old to be thanked for, and with enough debits that the worker reads it.
    debits = statement(range(2_000), days_ago=20).replace(",5000", ",-70").replace("INV", "FEE").partition("\n")[2]
    firm.upload_statement((statement(range(14, 30), days_ago=20) + debits * 2).encode())
    firm.until(firm.confirm_upload)
    firm.until_settled(*range(12), *range(14, 30))
    firm.until(lambda: vendors.hook.count("") >= 28)
    firm.until_idle()
    firm.approve_all()
    firm.until_idle()
    assert firm.faults() == []
    mail = [(m["to"], m["subject"], re.sub(r"https://\S+", "", m["text"])) for m in vendors.mail_to_customers()]
    calls = {
        "mail": sum(map(to_a_customer, vendors.resend.requests)),
        "Claude": len(vendors.anthropic.requests),
        "Slack": vendors.slack.count("chat.postMessage"),
        "webhooks": len(vendors.hook.requests),
    }
    return firm.books() | {"mail": sorted(mail), "calls": calls}


def test_many_of_each_process_give_the_same_books_and_mail_as_one(tmp_path):
    with on_servers(tmp_path / "one", 30) as (firm, _, _), firm.installation.serving() as site:
        alone = busy_day(firm, [site])
    with on_servers(tmp_path / "many", 30) as (firm, _, _):
        installation, third = firm.installation, ["worker", "--queues=money,desk", "--pool=threads", "--concurrency=8"]
        # Each `serve` has a web server, a worker for each queue, and a beat.
        with (
            installation.serving() as first,
            installation.serving() as second,
            running([*CELERY, *third], env=installation.env),
        ):
            together = busy_day(firm, [first, second])
    assert len(alone["mail"]) == 13
    assert together == alone
