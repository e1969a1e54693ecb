"""One case on live books, from two PDFs to a USDC payment, with Resend, ElevenLabs, Claude and Arc on loopback."""

import io
import re
import zipfile
from functools import cache

from agents.models import Call, Message
from ledger.models import Customer, Deposit, Invoice
from paylinks.rails.arc.watcher import poll
from recoverflow.sandbox.chain import token_transfer
from tests.collections.office import case_of, sent, waiting, work
from tests.intake.desk import confirm, contract_pdf, drop, invoice_pdf
from tests.late_stages.scenes import NUMBER, text_of
from tests.support.firm import WALLET, owed, write_methods


def test_from_two_pdfs_through_day_65_to_a_usdc_payment(vendor, resend, arc, signed_in, request, client, clock):
    write_methods(live=True, bank=None)
    arc.chain_id = 5042

    @cache
    def operator_on(day):
        return signed_in("operator", f"operator-{day}")

    def do(page, slug, **fields):
        staff = operator_on(clock.now.date())
        seen = "message" in page and staff.get(f"{page}/change/").context["card"]["review"].digest
        assert staff.post(f"{page}/do/{slug}/", {"seen": seen or "", **fields}).status_code == 302

    def work_the_day():
        poll()
        work()
        for message in waiting():
            if message.kind == "demand":
                do(f"/admin/agents/message/{message.pk}", "steps", steps=["arbitration"], with_fee="on")
            do(f"/admin/agents/message/{message.pk}", "approve")
        work()
        if Call.objects.filter(outcome="").exists():
            vendor.hang_up("Please leave a message.", reached="voicemail")

    files = {"bill": invoice_pdf(), "supply": contract_pdf()}
    finance = signed_in("finance")
    bill, supply = drop(finance, **files)
    confirm(finance, supply, email="ap@lonestar.example", late_fee_checked="on")
    confirm(finance, bill)
    # The rules alone read the papers. From here on Claude words the mail.
    request.getfixturevalue("claude")
    row = Invoice.objects.get()
    Customer.objects.update(time_zone="America/Chicago")
    agreed = {"number": NUMBER, "given_by": "Robin", "given_on": "2027-03-01", "wording": "On the order form."}
    do(f"/admin/ledger/customer/{row.customer_id}", "consent", **agreed)

    work_the_day()
    while (clock.now.date() - row.due).days <= 65:
        if case_of(row).next_date <= clock.now.date():
            work_the_day()
        clock.advance(days=1)
    # Day 60 is the Sunday before Memorial Day.
    steps = [("notice", -7), ("friendly", 7), ("firm", 30), ("call", 55), ("demand", 62), ("final_demand", 65)]
    assert sent(row.due) == steps
    assert [dial["to_number"] for dial in vendor.dials] == [NUMBER]
    final = list(resend.sent.values())[-1]
    assert final["to"] == ["ap@lonestar.example"]
    # 1.5% of $35,000 for two months and 4 of June's 30 days.
    assert all(words in final["text"] for words in ("pay $35,000.00", "$1,120.00", "law of Texas", "begin arbitration"))

    staff = operator_on(clock.now.date())
    archive = zipfile.ZipFile(io.BytesIO(staff.post(f"/admin/agents/case/{case_of(row).pk}/file/").content))
    assert {name: archive.read(f"documents/{name}.pdf") for name in files} == files
    assert "Total $36,120.00" in text_of(archive.read("documents/demand-for-arbitration-unfiled.pdf"))

    poll()
    quote = client.get(re.search(r"/pay/\w+/", final["text"])[0]).context["ways"]["usdc"].quote
    arc.chain.mine(token_transfer("0x" + "e4" * 20, WALLET, quote))
    work_the_day()
    assert (Deposit.objects.get().outcome, owed(row), case_of(row).status) == ("FULL", 0, "closed")
    assert (Message.objects.latest("sent_at").kind, len(resend.sent)) == ("thank_you", 6)
