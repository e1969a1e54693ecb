import io
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents import halts
from agents.concierge import approval
from agents.concierge.review import review
from agents.escalation import escalator, letters
from agents.escalation.late_fees import late_fee
from agents.escalation.terms import Clauses
from agents.models import Attachment, MailboxItem
from agents.preflight.models import Contract
from ledger.errors import Refused
from ledger.models import Invoice
from ledger.posting.adjustments import issue_credit_note
from ledger.posting.holds import raise_dispute
from recoverflow.sandbox.server import Response
from tests.collections.office import approve, case_of, hears, live, waiting, work
from tests.collections.stand_ins import adding
from tests.late_stages.scenes import FEE, TEXAS, at_day, text_of
from tests.support.firm import deposit, fresh, owed, units

pytestmark = pytest.mark.usefixtures("firm")


def letter():
    work()
    (message,) = waiting()
    return message


def fee_after_60_days(clauses, payments):
    row = Invoice(issued=date(2026, 12, 2), due=date(2027, 1, 1), currency="USD", outstanding=units("10000"))
    return late_fee(clauses, row, [(on, units(amount)) for on, amount in payments], date(2027, 3, 2))


def tick(message, *steps, with_fee=True):
    escalator.choose(message.pk, steps, with_fee=with_fee, seen=review(fresh(message)).digest, actor="dana")
    return fresh(message)


@pytest.mark.parametrize(
    ("percent", "period", "payments", "fee"),
    [
        ("1.5", "month", [], "295.89"),
        ("18", "year", [], "295.89"),
        ("5", "once", [], "500"),
        # $5,000 more was overdue for the ten days from January 2 to 11.
        ("18", "year", [(date(2027, 1, 12), "5000")], "320.54"),
        ("5", "once", [(date(2027, 1, 12), "5000"), (date(2027, 1, 1), "900")], "750"),
        ("5", "", [], "0"),
    ],
)
def test_late_fees_follow_the_balance_day_by_day(percent, period, payments, fee):
    clauses = Clauses(late_fee_percent=Decimal(percent), late_fee_period=period, late_fee_checked=True)
    assert fee_after_60_days(clauses, payments) == units(fee)


@pytest.mark.parametrize(
    ("terms", "payments", "fee"),
    [
        ({"late_fee_grace_days": 10}, [], "246.57"),
        # The contract gives 45 days, where the invoice printed 30.
        ({"payment_days": 45}, [], "221.91"),
        ({"payment_days": 10}, [], "295.89"),
        ({"late_fee_grace_days": 60, "late_fee_period": "once"}, [], "0"),
        ({"late_fee_grace_days": 11, "late_fee_period": "once"}, [(date(2027, 1, 12), "5000")], "150"),
        ({"late_fee_checked": False}, [], "0"),
    ],
)
def test_a_fee_never_goes_beyond_the_contract(terms, payments, fee):
    assert fee_after_60_days(Clauses(**FEE | terms), payments) == units(fee)


@pytest.mark.parametrize(
    ("period", "due", "today", "fee"),
    [
        ("month", date(2027, 7, 1), date(2027, 9, 1), "300"),
        ("month", date(2027, 1, 1), date(2027, 1, 11), "48.38"),
        ("month", date(2027, 1, 31), date(2027, 2, 28), "138.08"),
        ("year", date(2028, 1, 1), date(2029, 1, 1), "150"),
    ],
)
def test_a_long_month_or_year_bears_no_more_than_its_rate(period, due, today, fee):
    row = Invoice(issued=due, due=due, currency="USD", outstanding=units("10000"))
    assert late_fee(Clauses(**FEE | {"late_fee_period": period}), row, [], today) == units(fee)


def test_a_fee_whose_limits_nobody_checked_is_named_only_once_they_are(staff):
    at_day(60, contract=FEE | {"late_fee_checked": False})
    demand = letter()
    assert "until its limits are checked" in staff.get(f"/admin/agents/message/{demand.pk}/do/steps/").text
    assert "fee" not in tick(demand, "counsel", with_fee=False).body
    Contract.objects.update(late_fee_checked=True)
    assert "comes to $147.94" in letter().body


def test_with_no_contract_and_no_ticks_a_demand_names_no_fee_and_no_step():
    at_day(60, total="47000", paid="23500")
    demand = review(letter())
    assert demand.findings == []
    assert "Please pay $23,500.00 by March 24, 2027." in demand.mail.text
    assert not any(word in demand.mail.text for word in ("fee", "intend", "arbitration"))


def test_the_fee_is_stated_apart_from_what_the_paylink_asks():
    row = at_day(60, total="11000", contract=FEE)
    raise_dispute(row.pk, units("1000"), "Short shipment.", actor="dana")
    demand = review(letter())
    assert demand.findings == []
    assert "comes to $295.89" in demand.mail.text
    assert "not in the $10,000.00 or on the payment page" in demand.mail.text
    assert owed(row) == 11000
    assert "fee" not in tick(demand.message, with_fee=False).body


def test_only_steps_that_the_contract_allows_can_be_ticked(staff):
    at_day(60, contract=TEXAS)
    demand = letter()
    with pytest.raises(Refused):
        tick(demand, "court")
    address = f"/admin/agents/message/{demand.pk}/do/steps/"
    seen = staff.get(address).context["form"].initial["seen"]
    staff.post(address, {"steps": ["counsel", "arbitration"], "seen": seen})
    assert "we intend to refer the account to our legal counsel and begin arbitration" in fresh(demand).body
    assert review(fresh(demand)).findings == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Best regards", "We will also sue you.\n\nBest regards"),
        ("Accounts Receivable", "Legal Department"),
        ("$147.94", "$1,479.40"),
        ("our legal counsel.", "our legal counsel. They are very good at this."),
        ("by March 24", "by March 12"),
    ],
)
def test_a_revision_cannot_go_beyond_the_passages(old, new):
    at_day(60, contract=FEE)
    demand = tick(letter(), "counsel")
    assert old in demand.body
    approval.revise(demand.pk, demand.subject, demand.body.replace(old, new), seen=review(demand).digest, actor="dana")
    assert review(fresh(demand)).obstacles


def test_a_model_cannot_add_a_step_and_the_tone_coach_reads_the_rest(claude):
    at_day(60, contract=FEE)
    claude.script["writer"] = [adding("Otherwise we will take you to court.")]
    demand = letter()
    assert "take you" not in demand.body
    assert review(demand).obstacles == []
    assert "late fee" not in str(claude.asked["coach"][0]["messages"])


@pytest.mark.parametrize("change", ["time", "contract"])
def test_a_stale_letter_is_never_sent_and_is_written_again(clock, change):
    at_day(60, contract=FEE)
    first = letter()
    clock.advance(days=5) if change == "time" else Contract.objects.update(late_fee_percent=1)
    with pytest.raises(Refused):
        approve(first)
    assert letter().terms["late_fee"] != first.terms["late_fee"]


def test_invoices_share_a_demand_only_under_the_same_terms():
    alike = [at_day(60, number, contract=FEE) for number in ("INV-7001", "INV-7002")]
    at_day(60, "INV-7003")
    demand = letter()
    assert (list(demand.invoices.order_by("id")), review(demand).findings) == (alike, [])
    assert letter() == demand


@pytest.mark.parametrize(("law", "specialist"), [("Texas, USA", "Texas specialist"), ("Taiwan", "General specialist")])
def test_the_specialist_keeps_the_deadline_and_prepares_the_arbitration(clock, law, specialist):
    row = at_day(60, total="47000", paid="23500", contract=TEXAS | FEE | {"governing_law": law})
    tick(letter(), "arbitration")
    live(clock, 5)
    final = letter()
    assert (final.terms["specialist"], review(final).findings) == (specialist, [])
    assert all(words in final.body for words in (f"law of {law}", "American Arbitration Association", "by March 24"))
    assert "DRAFT" in text_of(letters.arbitration_pdf(final))
    approve(final)
    packet = text_of(letters.arbitration_pdf(fresh(final)))
    assert "DRAFT" not in packet
    assert "Total $24,253.28" in packet
    halts.halt_customer(row.customer_id, "bankruptcy", "Court notice.", actor="dana")
    with pytest.raises(Refused):
        letters.arbitration_pdf(fresh(final))


def test_the_tone_coach_reads_the_demand_for_arbitration(claude):
    row = at_day(65, contract=TEXAS)
    issue_credit_note(row.pk, units("100"), note="CN-1", seen=fresh(row).revision, actor="dana")
    final = letter()
    claude.script["coach"] = [Response({}, 529), {"problems": [{"kind": "abuse", "quote": "q", "reason": "Rude."}]}]
    for reason in ("could not read it", "Rude"):
        with pytest.raises(Refused, match=reason):
            letters.arbitration_pdf(final)
    unpaid = "After other adjustments to the invoice, $4,900.00 remains unpaid"
    assert unpaid in text_of(letters.arbitration_pdf(final))
    assert unpaid in str(claude.asked["coach"][-1]["messages"])


def test_with_no_clause_there_is_no_arbitration():
    at_day(65, contract={"governing_law": "New York"})
    with pytest.raises(Refused):
        letters.arbitration_pdf(letter())


def test_counsel_gets_one_file_with_every_name_legible(staff, admin_user, client, clock):
    name = "Kestrel 臺灣龜山 Łódź Nguyễn S.A."
    row = at_day(60, customer=name, contract=TEXAS | FEE)
    live(clock, 1)
    deposit("1200", row.number)
    Attachment.objects.create(reply=hears(row, "Which PO is this?"), filename="../../po.txt", content=b"PO")
    hears(row, "I want to end my life.")
    staff.force_login(admin_user)
    address = f"/admin/agents/case/{case_of(row).pk}/file/"
    archive = zipfile.ZipFile(io.BytesIO(staff.post(address).content))
    summary = text_of(archive.read("case-summary.pdf"))
    assert all(words in summary for words in (name, "$1,200.00 $3,800.00", "Demand letter: sent", "§ 2.725"))
    assert archive.read(archive.namelist()[1]).decode().endswith(MailboxItem.objects.get().mail["text"])
    assert "my life" not in summary
    assert not any(".." in path or b"my life" in archive.read(path) for path in archive.namelist())
    assert client.post(address).status_code == 302


def test_the_queue_takes_no_more_queries_for_more_calls_and_demands(staff):
    counts = []
    for batch in ("A", "BCD"):
        for name in batch:
            at_day(55, f"INV-{name}55", customer=f"{name}vocet Inc")
            at_day(65, f"INV-{name}65", customer=f"{name}unlin Inc", contract=TEXAS)
        work()
        staff.get("/admin/agents/approval/")
        with CaptureQueriesContext(connection) as queries:
            assert len(staff.get("/admin/agents/approval/").context["cards"]) == len(waiting())
        counts.append(len(queries))
    assert counts[0] == counts[1]
