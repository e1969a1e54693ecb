import random
from decimal import Decimal

import pytest

from agents import halts
from agents.concierge import approval
from agents.concierge.review import review
from agents.models import Message
from agents.offers import making
from ledger.errors import Refused
from ledger.models import AuditRecord, Deduction, Entry, ExpectedPayment, Rail
from ledger.posting import adjustments, claims
from ledger.posting.deductions import set_deduction
from ledger.posting.holds import raise_dispute, resolve_dispute
from ledger.posting.movements import standing
from ledger.posting.reconciler import reconcile
from ledger.posting.unit import posting
from ledger.reports.aging import by_invoice
from ledger.reports.posting_sheet import posting_sheet
from ledger.reports.statements import statement
from paylinks.bills import combine
from paylinks.models import Policy
from paylinks.policy import set_policy
from paylinks.rails.stripe import checkouts
from paylinks.rails.stripe.worker import handle_events
from tests.collections.office import approve, case_of, chased, waiting, work
from tests.importing.files import load_invoices
from tests.offers.scenes import asked, discounted, offered, send
from tests.support.firm import CUSTOMER, by, day, deposit, fresh, invoice, owed, stored, units, write_methods

FORM = {
    **{"discounts": "on", "discount_percent": "2", "discount_cap": "500", "offer_days": "7"},
    **{"most_instalments": "6", "least_instalment": "500", "currency": "usd"},
}


def test_an_operator_offers_and_the_reduced_amount_settles_the_invoice(firm, signed_in, client):
    row, operator, page = chased(), signed_in("operator"), "/admin/paylinks/policy/"
    act = f"/admin/agents/case/{case_of(row).pk}/do/offer/"
    assert "discounts are off" in operator.post(act).text
    assert [signed_in(role, f"a-{role}").post(page, FORM).status_code for role in ("operator", "finance")] == [403, 403]
    assert signed_in("administrator").post(page, FORM).status_code == 302
    assert '"discounts":true' in AuditRecord.objects.get(action="policy.changed", actor="administrator").detail

    assert operator.post(act).status_code == 302
    message = Message.objects.get(kind="offer")
    assert "If $4,900.00 reaches us by March 17, 2027" in message.body
    assert not review(message).findings
    approve(message)
    assert asked(row) == 5000
    assert not ExpectedPayment.objects.exists()
    work()
    assert "Pay $4,900.00" in client.get(row.path).text
    work()
    assert case_of(row).reason == "A discount is on offer until Mar 17, 2027."
    assert not waiting()

    assert deposit("4900", "INV-7001").outcome == "FULL"
    work()
    assert (owed(row), discounted(row), fresh(row).subcycles) == (0, 100, 0)
    assert [message.kind for message in waiting()] == ["thank_you"]
    assert "Discount" in client.get(row.path).text
    assert [line.kind for line in statement(customer=row.customer_id, end=day(0)).rows][1:] == ["payment", "discount"]
    sheet = posting_sheet(end=day(0))
    assert [(line.gross, line.discount) for line in sheet.rows] == [(units("4900"), 0), (0, units("100"))]
    assert not by_invoice(as_of=day(0)).rows


@pytest.mark.parametrize(
    "wrong", [{"discount_percent": "60"}, {"discount_cap": "-5"}, {"offer_days": "0"}, {"currency": "ZZZ"}]
)
def test_a_policy_with_a_bad_figure_is_not_saved(firm, staff, wrong):
    assert staff.post("/admin/paylinks/policy/", FORM | wrong).status_code == 200
    assert not Policy.objects.exists()


@pytest.mark.parametrize(("total", "to_pay"), [("39000", "38500"), ("3333.33", "3266.67")])
def test_the_discount_is_rounded_down_and_capped(policy, total, to_pay):
    assert asked(offered(total=total)) == Decimal(to_pay)


def test_a_customer_gets_one_offer_in_thirty_days(policy, clock):
    first, second = chased(), invoice("INV-7002")
    message = making.offer_discount(first.pk, actor="dana")
    with pytest.raises(Refused, match="already waiting"):
        making.offer_discount(second.pk, actor="dana")
    send(message)
    clock.advance(days=29)
    with pytest.raises(Refused, match="next can be made on 2027-04-09"):
        making.offer_discount(second.pk, actor="dana")
    clock.advance(days=1)
    assert making.offer_discount(second.pk, actor="dana").kind == "offer"


def test_no_offer_is_made_on_a_doubtful_balance_in_another_currency_or_during_a_halt(policy):
    disputed, foreign = invoice(), invoice("INV-7002", currency="EUR")
    raise_dispute(disputed.pk, units("10"), "Short delivery", actor="dana")
    for row, why in ((disputed, "under review"), (foreign, "USD only")):
        with pytest.raises(Refused, match=why):
            making.offer_discount(row.pk, actor="dana")
    with posting("dana") as books:
        halts.place(books, foreign.customer_id, "attorney", "")
    with pytest.raises(Refused, match="may not be contacted"):
        making.offer_discount(foreign.pk, actor="dana")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("$4,900.00", "$4,500.00"),
        ("$100.00", "$500.00"),
        ("March 17", "March 31"),
        ("The offer and", "We can also waive the rest. The offer and"),
        ("The offer and", "Or pay $4,000.00 today. The offer and"),
    ],
)
def test_an_altered_offer_cannot_be_approved(policy, old, new):
    message = making.offer_discount(chased().pk, actor="dana")
    approval.revise(message.pk, message.subject, message.body.replace(old, new), seen=review(message).digest, actor="d")
    with pytest.raises(Refused, match="cannot be sent"):
        approve(message)


@pytest.mark.parametrize("change", ["policy", "cap", "time", "payment"])
def test_an_approved_offer_that_no_longer_holds_is_withdrawn(policy, clock, change):
    row = chased()
    approve(message := making.offer_discount(row.pk, actor="dana"))
    {
        "policy": lambda: set_policy({"discounts": False}, actor="admin"),
        "cap": lambda: set_policy({"discount_cap": units("50")}, actor="admin"),
        "time": lambda: clock.advance(days=4),
        "payment": lambda: deposit("1000", "INV-7001"),
    }[change]()
    work()
    assert fresh(message).state == "withdrawn"
    assert asked(row) == owed(row)


@pytest.mark.parametrize(
    ("amount", "days_in", "outcome", "left", "discount"),
    [
        ("4900", 7, "FULL", 0, 100),
        ("4900", 8, "PARTIAL", 100, 0),
        ("4899.99", 1, "PARTIAL", Decimal("100.01"), 0),
        ("4960", 1, "FULL", 0, 40),
        ("5000", 1, "FULL", 0, 0),
        ("4900", -1, "PARTIAL", 100, 0),
    ],
)
def test_a_payment_is_judged_by_its_own_date_however_late_it_is_imported(
    policy, clock, amount, days_in, outcome, left, discount
):
    row = offered()
    clock.advance(days=20)
    assert asked(row) == 5000
    paid = deposit(amount, "INV-7001", on=days_in - 20)
    assert (paid.outcome, paid.refund_due, owed(row), discounted(row)) == (outcome, 0, left, discount)


def test_parts_count_together_but_only_those_that_came_in_time(policy, clock):
    prompt, tardy = offered(), offered("INV-7002", customer="Osprey Valves Inc.")
    deposit("1", "INV-7001")
    assert asked(prompt) == 4899
    assert deposit("4899", "INV-7001").outcome == "FULL"
    clock.advance(days=10)
    deposit("900", "INV-7002")
    assert deposit("4000", "INV-7002", on=-9).outcome == "PARTIAL"
    assert not discounted(tardy)


@pytest.mark.parametrize("together", [True, False])
def test_sending_the_rest_after_all_is_no_excess(policy, together):
    row = offered()
    (stored if together else deposit)("4900", "INV-7001")
    assert (deposit("100", "INV-7001").outcome, owed(row), discounted(row)) == ("FULL", 0, 0)


def test_paying_twice_keeps_the_discount_even_when_the_first_is_undone(policy):
    row = offered()
    first, second = deposit("4900", "INV-7001"), deposit("4900", "INV-7001")
    assert second.refund_due == units("4900")
    claims.undo(first.allocations.get().pk, **by(first))
    assert (owed(row), discounted(row), fresh(second).outcome) == (0, 100, "FULL")


def test_the_payer_and_the_reduced_amount_are_evidence_unless_another_invoice_fits(policy):
    row = offered()
    assert deposit("4900", payer="Somebody Else Ltd").outcome == "UNMATCHED"
    assert deposit("4900", payer=CUSTOMER).outcome == "FULL"
    assert discounted(row) == 100
    offered("INV-7002", customer="Osprey Valves Inc.")
    invoice("INV-7003", "4900", customer="Osprey Valves Inc.")
    assert deposit("4900", payer="Osprey Valves Inc.").outcome == "UNMATCHED"


@pytest.mark.parametrize("way", ["accept", "split", "cheque", "euros"])
def test_staff_who_place_it_later_earn_the_customer_the_discount(policy, clock, way):
    row = offered()
    paid = None if way == "cheque" else deposit("4900", "??", currency="EUR" if way == "euros" else "USD")
    clock.advance(days=15)
    if way == "cheque":
        paid = claims.record_payment(row.pk, units("4900"), on=day(-14), how="Cheque", key="c1", **by(row))
    elif way == "accept":
        claims.accept(paid.pk, [row.pk], **by(paid))
    else:
        claims.split(paid.pk, {row.pk: units("4900")}, rate=Decimal(1), **by(paid))
    assert (fresh(paid).outcome, discounted(row)) == ("FULL", 100)


def test_one_wire_pays_the_offer_and_another_invoice(policy, client):
    row, other = offered(), invoice("INV-7002", "700", due=5)
    assert "Pay $5,600.00" in client.get(combine(row.customer, [row, other])).text
    assert deposit("5600", "INV-7001 INV-7002").outcome == "FULL"
    assert (owed(row), owed(other), discounted(row)) == (0, 0, 100)


def test_an_undo_or_a_refund_takes_the_discount_back_and_a_failed_refund_restores_it(policy):
    row = offered()
    paid = deposit("4900", "INV-7001")
    claims.undo(paid.allocations.get().pk, **by(paid))
    assert (owed(row), discounted(row), asked(row)) == (5000, 0, 4900)
    assert Entry.objects.get(credit="discounts").reverses == Entry.objects.get(debit="discounts")
    claims.accept(paid.pk, [row.pk], **by(paid))
    for refunded, left, discount in (("300", 400, 0), ("4900", 5000, 0), ("0", 0, 100)):
        set_deduction(paid.pk, "r1", Deduction.Kind.REFUND, units(refunded), on=day(0), actor="bank")
        assert (owed(row), discounted(row)) == (left, discount)


def test_a_credit_note_takes_the_place_of_the_discount(policy):
    row = offered()
    adjustments.issue_credit_note(row.pk, units("30"), note="Freight", **by(row))
    assert asked(row) == 4900
    assert deposit("4900", "INV-7001").outcome == "FULL"
    assert discounted(row) == 70
    adjustments.undo_adjustment(row.pk, adjustments.standing_adjustments(row.pk)[0].pk, **by(row))
    assert (owed(row), discounted(row)) == (0, 100)


@pytest.mark.parametrize(("credit", "discount", "owed_back"), [("30", 70, "0"), ("800", 0, "700")])
def test_a_dispute_upheld_after_payment_takes_the_discounts_place(policy, credit, discount, owed_back):
    row = offered()
    dispute = raise_dispute(row.pk, units("800"), "Two crates short.", actor="customer")
    payments = [deposit("4500", "INV-7001"), deposit("400", "INV-7001")]
    resolve_dispute(dispute.pk, credit=units(credit), note="", actor="dana")
    assert (owed(row), discounted(row)) == (0, discount)
    assert sum(fresh(paid).refund_due for paid in payments) == units(owed_back)


def test_the_usdc_quote_and_the_machine_form_ask_for_the_reduced_amount(policy, arc, client, settings):
    row = offered()
    write_methods()
    settings.X402_FACILITATOR_URL = f"{settings.SANDBOX_URL}/x402"
    bill = client.get(row.path, headers={"Accept": "application/json"}).json()
    assert (bill["outstanding"], bill["amount_due"]) == ("5000.00", "4900.00")
    assert bill["offers"] == [
        {"invoice": "INV-7001", "discount": "100.00", "amount": "4900.00", "last_day": "2027-03-17"}
    ]
    assert client.post(f"{row.path}x402/").json()["accepts"][0]["amount"] == str(units("4900"))
    client.get(row.path)
    quote = ExpectedPayment.objects.get(kind="quote")
    assert deposit(Decimal(quote.amount) / 10**6, rail=Rail.USDC).outcome == "FULL"
    assert discounted(row) == 100


def test_a_card_pays_the_reduced_amount_and_its_checkout_ends_with_the_offer(policy, account, clock):
    row, late = offered(), offered("INV-7002", customer="Osprey Valves Inc.")
    write_methods(stripe={"enabled": True})
    clock.advance(days=7)
    paid, left = account.checkout(row.path), account.checkout(late.path)
    account.submit(paid, "card")
    account.deliver()
    assert (paid["amount_total"], owed(row), discounted(row)) == (490000, 0, 100)
    clock.advance(hours=20)
    checkouts.expire_outdated()
    handle_events()
    assert left["status"] == "expired"


@pytest.mark.parametrize("seed", range(6))
def test_the_discount_always_follows_from_the_payments_that_stand(policy, clock, seed):
    row, dice, deposits = offered(), random.Random(seed), []
    clock.advance(days=12)
    for _ in range(25):
        live = standing(row.allocations.all())
        if not live or dice.random() < 0.45:
            amount = dice.choice(["4900", "2450", "2450", "100", "50", "5000"])
            deposits.append(stored(amount, "INV-7001", on=dice.choice([-11, -8, -5, -1])))
            reconcile()
        elif dice.random() < 0.5:
            one = dice.choice(live).allocation
            claims.undo(one.pk, **by(one.deposit))
        else:
            one = dice.choice(deposits)
            back = dice.choice([0, units("50"), one.amount])
            set_deduction(one.pk, f"r{one.pk}", Deduction.Kind.REFUND, back, on=day(0), actor="bank")
        live = standing(row.allocations.all())
        in_time = sum(left.amount for left in live if left.allocation.deposit.date <= day(-5))
        unpaid = units("5000") - sum(left.amount for left in live)
        assert fresh(row).discounted == (unpaid if in_time >= units("4900") else 0)


def test_a_draft_that_went_stale_makes_way_for_a_new_one(policy, clock):
    row = invoice()
    stale = making.offer_discount(row.pk, actor="dana")
    clock.advance(days=4)
    assert "March 21" in making.offer_discount(row.pk, actor="dana").body
    assert fresh(stale).state == "withdrawn"


def test_the_accounting_system_may_call_a_discounted_invoice_paid(policy):
    row = offered()
    deposit("4900", "INV-7001")
    heading = "number,customer,email,currency,total,paid,issued,due,po"
    load_invoices(f"{heading}\nINV-7001,{CUSTOMER},,USD,5000,5000,{row.issued},{row.due},\n".encode())
    row = fresh(row)
    assert (row.paid_before, row.paid, row.discounted, row.review) == (0, units("4900"), units("100"), "")
