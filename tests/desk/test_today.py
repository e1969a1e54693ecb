"""The first page. Its figures are checked against sums made here from the scene, and against the rows they lead to."""

import random
from collections import Counter
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.cases.schedule import run_cadence
from agents.models import Case
from agents.payment import handle_events
from ledger import money
from ledger.imports.coverage import nothing_came_in
from ledger.models import Debit, Place, Rail
from ledger.posting import claims
from ledger.posting.adjustments import void_invoice
from paylinks.models import ArcCursor, StripeEvent
from recoverflow.demo.history import add_paid_history
from tests.support.firm import WALLET, by, day, deposit, invoice, units, write_methods

pytestmark = pytest.mark.usefixtures("books")
# Both sides of every edge between two ages.
AGES = {-5: 0, 0: 0, 1: 1, 30: 1, 31: 2, 59: 2, 60: 2, 61: 3, 90: 3, 91: 4, 200: 4}


def today(client, **query):
    return client.get("/admin/", query).context


def rows(client, url):
    return list(client.get(url).context["cl"].queryset)


def shows_total(client, url, amount, currency):
    return not amount or money.display(amount, currency) in client.get(url).text.partition("rf-total")[2]


def trade(currency, seed):
    """Part-paid invoices of every age. Returns each one's days late, total, payment, rail and days since payment."""
    chance, made = random.Random(seed), []
    for n, late in enumerate([*AGES, *AGES]):
        total, paid = chance.randint(5000, 9000), chance.randint(100, 4000)
        rail, ago = chance.choice([Rail.BANK, Rail.USDC, Rail.STRIPE]), chance.randint(0, late + 30)
        bill = invoice(f"INV-{seed}{n:03}", total, currency=currency, due=-late)
        assert deposit(paid, bill.number, rail=rail, on=-ago, currency=currency, payer=bill.customer.name).applied
        made.append((late, units(total), units(paid), rail, ago))
    return made


@pytest.mark.parametrize("currency", ["USD", "EUR"])
def test_each_figure_is_of_one_currency_and_leads_to_its_rows(staff, currency):
    made = {"USD": trade("USD", 1), "EUR": trade("EUR", 2)}[currency]
    void = invoice("INV-VOID", "777", currency=currency)
    void_invoice(void.pk, note="twice", **by(void))
    loan = deposit("50000", "loan", currency=currency)
    claims.place(loan.pk, Place.SET_ASIDE, **by(loan))
    figures = today(staff, currency=currency)["money"]

    owed, cash = Counter(), Counter()
    for late, total, paid, rail, ago in made:
        owed[AGES[late]] += total - paid
        # Today is a Wednesday, so twelve weeks began 79 days ago.
        if ago <= 79:
            cash[day(-ago).isocalendar()[:2], rail] += paid
    assert [bar.amount for bar in figures["ages"]] == [owed[age] for age in range(5)]
    assert (figures["outstanding"]["amount"], figures["received"]["amount"]) == (owed.total(), cash.total())
    drawn = [(column.week.start.isocalendar()[:2], bar) for column in figures["weeks"] for bar in column.bars]
    assert {(week, bar.name): bar.amount for week, bar in drawn if bar.amount} == cash

    linked = [*figures["ages"], *figures["weeks"], *(bar for _, bar in drawn)]
    for each in [*map(vars, linked), *figures["rails"], figures["outstanding"], figures["received"]]:
        assert shows_total(staff, each["url"], each["amount"], currency)

    sales = sum(total for late, total, *_ in made if late + 30 < 90)
    assert figures["dso"]["days"] == round(owed.total() / sales * 90)
    assert sum(row.total for row in rows(staff, figures["dso"]["url"])) == figures["dso"]["sales"] == sales


def test_only_what_the_matcher_posted_alone_counts_as_unaided(staff):
    bills = [invoice(f"INV-700{n}", 1000 + n * 111, due=-100) for n in range(5)]
    alone = deposit("1000", "INV-7000")
    claimed, queued = deposit("1111"), deposit("17")
    claims.accept(claimed.pk, [bills[1].pk], **by(claimed))
    deposit("1222", "INV-7002", on=-90)
    deposit("0.001", rail=Rail.USDC)
    claims.record_payment(bills[3].pk, units(50), on=day(0), how="Cheque", key="c1", **by(bills[3]))
    matched = today(staff)["money"]["matched"]
    assert (matched["percent"], matched["aided"]) == (33, 2)
    assert (rows(staff, matched["url"]), rows(staff, matched["aided_url"])) == ([alone], [queued, claimed])


def test_promises_are_due_or_past_and_keep_their_currencies_apart(staff):
    promises = [(-1, "USD"), (0, "USD"), (13, "USD"), (3, "EUR"), (14, "USD"), (2, "USD")]
    bills = [invoice(f"INV-700{n}", 1000 + n, currency=code) for n, (_, code) in enumerate(promises)]
    run_cadence()
    for bill, (days, _) in zip(bills, promises, strict=True):
        Case.objects.filter(invoice=bill).update(promised_date=day(days))
    deposit("1005", "INV-7005")
    handle_events()
    due, past = (today(staff)["money"][name] for name in ("promised", "broken"))
    assert (due["count"], due["amounts"], past["count"]) == (3, ["€1,003.00", "$2,003.00"], 1)
    assert {case.invoice for case in rows(staff, due["url"])} == set(bills[1:4])
    assert [case.invoice for case in rows(staff, past["url"])] == bills[:1]


def test_work_shows_only_when_there_is_some_and_leads_to_it(staff):
    invoice(total="5000", due=20)
    assert "Nothing is waiting for you" in staff.get("/admin/").text
    invoice("INV-7002", "900", due=20)
    deposit("4980", "INV-7001", payer="Kestrel Pumps LLC")
    deposit("1000", "INV-7002", payer="Kestrel Pumps LLC")
    deposit("17")
    deposit("18")
    for dismissed in (True, False):
        Debit.objects.create(date=day(0), amount=units(70), currency="USD", dismissed=dismissed)
    tiles = today(staff)["tiles"]
    expected = {"Deposits to claim": 2, "Returned wires": 1, "Refunds due": 1, "Remainders to write off": 1}
    assert {tile.label: tile.count for tile in tiles} == expected
    assert {tile.label: len(rows(staff, tile.url)) for tile in tiles} == expected


def test_each_rail_says_when_it_was_last_heard(staff, clock, settings):
    settings.STRIPE_SECRET_KEY, settings.STRIPE_WEBHOOK_SECRETS = "sk_test_x", ["whsec_x"]
    write_methods(stripe={"enabled": True})
    invoice()
    nothing_came_in(actor="dana")
    chain = {"chain_id": 5042002, "wallet": WALLET.lower(), "first_block": 1}
    ArcCursor.objects.create(**chain, block=90, head=100, caught_up_at=clock.now)
    StripeEvent.objects.create(key="evt_1", subject="pi_1", body="{}")
    assert staff.get("/admin/").text.count("Up to date") == 3
    clock.advance(hours=3)
    bank, usdc, stripe = (page := today(staff))["rails"]
    assert (bank.last_heard, bank.trouble) == ("Wires are known up to March 10, 2027.", "")
    assert usdc.last_heard == "Caught up with the chain 3\xa0hours ago. Blocks behind: 10."
    assert "3\xa0hours ago" in stripe.last_heard
    assert {usdc.trouble, stripe.trouble} <= set(page["warnings"])


def test_the_installations_own_warnings_are_shown(staff, monkeypatch):
    monkeypatch.setattr("recoverflow.operations.warnings.current", lambda: ["The worker has stalled."])
    assert "The worker has stalled." in staff.get("/admin/").text


def test_an_empty_installation_shows_the_steps_until_they_are_taken(staff):
    settings.PAYMENT_METHODS_FILE.unlink()
    assert [step.done for step in today(staff)["steps"]] == [False, False, False]
    write_methods()
    first, second, _ = today(staff)["steps"]
    assert first.done
    assert [staff.get(url).status_code for url in second.links.values()] == [200, 200]
    invoice()
    assert today(staff)["steps"] == []


def test_a_person_sees_no_figure_whose_rows_they_may_not_open(client):
    invoice(total="4321")
    deposit("17")
    clerk = User.objects.create_user("clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="view_claim"))
    client.force_login(clerk)
    page = client.get("/admin/")
    assert ([tile.label for tile in page.context["tiles"]], page.context["money"]) == (["Deposits to claim"], {})
    assert "4,321" not in page.text


def test_more_rows_take_no_more_queries(staff):
    def queries():
        with CaptureQueriesContext(connection) as made:
            staff.get("/admin/")
        return len(made)

    invoice()
    few = queries()
    trade("USD", 1)
    trade("EUR", 2)
    assert queries() == few


def test_the_demos_history_fills_the_weeks_and_makes_no_work(staff):
    add_paid_history()
    handle_events()
    page = today(staff)
    assert (page["tiles"], list(page["notices"]), page["money"]["outstanding"]["amount"]) == ([], [], 0)
    assert len(page["money"]["rails"]) == 3
    assert all(column.amount for column in page["money"]["weeks"] if column.week.end < day(0) - timedelta(2))
