from agents.alerts import KINDS, raise_alert
from agents.models import Notice
from agents.notices import send_notices
from agents.payment import handle_events
from ledger.models import Books
from ledger.posting.reconciler import reconcile
from ledger.posting.unit import posting
from tests.support.firm import CUSTOMER, deposit, invoice, stored


def test_each_outcome_is_told_in_english_and_traditional_chinese(books):
    invoice("INV-7001", "5000")
    deposit("2000", "INV-7001")
    deposit("3000", "INV-7001")
    deposit("3000", "INV-7001", payer=CUSTOMER)
    deposit("12")
    handle_events()
    expected = [
        ("$3,000.00 is still outstanding", "尚欠 $3,000.00"),
        ("Settled: INV-7001", "INV-7001 已結清"),
        ("$3,000.00 too much", "溢付 $3,000.00"),
        ("claim queue", "待認領"),
    ]
    for notice, (english, chinese) in zip(Notice.objects.order_by("id"), expected, strict=True):
        assert english in notice.english
        assert chinese in notice.chinese


def test_one_import_makes_one_notice_when_it_is_done(books):
    invoice("INV-7001", "5000")
    for amount, reference in (("2000", "INV-7001"), ("3000", "INV-7001"), ("12", "")):
        stored(amount, reference, batch="march")
    for _ in range(3):
        reconcile(batch_size=1, max_batches=1)
        handle_events()
    assert "3 deposits: 1 full, 1 partial, 0 overpaid, 1 in the claim queue" in Notice.objects.get().english


def test_live_books_mail_the_firm_the_audit_chains_head_once_a_day(live_books, resend, clock):
    invoice()
    send_notices()
    send_notices()
    (mail,) = resend.sent.values()
    assert (mail["to"], Books.objects.get().audit_head in mail["text"]) == (["billing@firm.example"], True)
    clock.advance(days=1)
    send_notices()
    assert resend.calls == 2


def test_an_alert_is_mailed_ahead_of_a_backlog_of_other_notices(live_books, resend):
    deposit("12")
    handle_events()
    with posting("triage") as books:
        raise_alert(books, "plea", "welfare", path="/admin/", who=CUSTOMER)
    send_notices()
    assert "may be at risk" in next(iter(resend.sent.values()))["subject"]


def test_every_kind_of_alert_is_told_in_both_languages(books):
    with posting("triage") as unit:
        for kind in KINDS:
            raise_alert(unit, kind, kind, path="/admin/", who="{甲} Ltd")
    told = list(Notice.objects.order_by("id").values_list("english", "chinese"))
    assert ("{甲} Ltd mentions bankruptcy.", "{甲} Ltd 提到破產。") in told
    assert len(told) == len(KINDS)
    assert [chinese for english, chinese in told if chinese[:-1] == english[:-1]] == []
