import pytest

from agents import alerts, halts
from agents.concierge.review import review
from agents.concierge.sending import send_approved
from agents.models import Alert, BlockedAddress, Halt, MailboxItem, Message, Notice, Reply
from agents.replies import bounces, handling, intake
from ledger.errors import Refused
from ledger.models import Contact, Hold
from ledger.posting.holds import raise_dispute
from tests.collections.office import approve, case_of, chased, hears, live, waiting, work
from tests.support.firm import day, deposit, fresh, invoice, units

pytestmark = pytest.mark.usefixtures("firm")
PLEA = "I can't go on. I want to end my life."


@pytest.fixture
def reminded(resend):
    """An invoice whose reminder has gone, and the address that an answer goes to."""
    row = chased()
    approve(waiting()[0])
    work()
    return row, MailboxItem.objects.get().mail["reply_to"]


def test_a_reply_finds_its_case_by_token_whoever_sent_it_and_is_stored_once(resend, reminded):
    row, address = reminded
    text = "We will pay on March 26.\n\nOn Wed, Mar 10, 2027, Jade Valley Tools wrote:\n> Our attorney says hello."
    resend.post("email.received", resend.receive(f"Jade <{address.upper()}>", text, sender="cfo@elsewhere.example"))
    work()
    reply = Reply.objects.get()
    assert (reply.customer, reply.intent, reply.own_words) == (
        row.customer,
        "promise_to_pay",
        "We will pay on March 26.",
    )
    assert case_of(row).promised_date == day(16)


def test_the_webhook_takes_only_what_resend_signed(resend):
    assert resend.post("email.received", {"email_id": "in-1"}, secret=b"another").status_code == 400
    assert resend.post("email.received", ["in-1"]).status_code == 400
    assert resend.post("email.opened", {}).status_code == 200
    assert not Reply.objects.exists()


def test_a_reply_that_cannot_be_fetched_yet_already_holds_the_reminders(resend, reminded, clock):
    row, address = reminded
    resend.receive(address, html=f"<p>{PLEA}</p><blockquote>We filed for bankruptcy.</blockquote><style>p {{}}</style>")
    resend.down = True
    clock.advance(days=30)
    work()
    assert (waiting(), case_of(row).reason) == ([], "A reply from the customer has not been read.")
    resend.down = False
    clock.advance(minutes=1)
    work()
    assert [halt.kind for halt in Halt.objects.all()] == ["welfare"]


def test_a_reply_marked_as_read_before_its_words_came_must_be_read_again(resend, reminded, clock):
    resend.receive(reminded[1], "Our controller has left, so please speak to me from now on.")
    resend.down = True
    work()
    handling.mark_read(Reply.objects.get().pk, actor="dana")
    resend.down = False
    clock.advance(minutes=1)
    work()
    assert Reply.objects.get().read_at is None


@pytest.mark.parametrize("markup", ["<p>\x08{}</p>", "<p>&#1;\ufffe{}</p>", "<div>" * 400 + "{}"], ids=range(3))
def test_a_plea_is_heard_whatever_the_mail_program_wrapped_it_in(resend, reminded, markup):
    resend.receive(reminded[1], html=markup.format(PLEA))
    work()
    assert Halt.objects.get().kind == "welfare"


def test_the_cells_of_a_remittance_table_stay_apart(resend):
    invoice(), invoice("INV-7002", customer="Osprey Valves Inc")
    resend.receive("ar@in.firm.example", html="<table><tr><td>INV-7002</td><td>5,000.00</td></tr></table>")
    work()
    assert Reply.objects.get().invoices.get().number == "INV-7002"


def test_an_answer_to_the_mail_for_a_paid_invoice_is_about_the_open_ones(resend, reminded):
    (paid, address), other = reminded, invoice("INV-7002", "4200", due=12)
    deposit("5000", paid.number)
    resend.receive(address, "We will pay the other one on March 26.")
    resend.receive(address, "How much is left to pay?")
    work()
    assert case_of(other).promised_date == day(16)
    answer = Message.objects.get(kind="reply")
    assert "INV-7001: settled" in answer.body
    assert "INV-7002: $4,200.00 outstanding" in answer.body


def test_a_question_whose_answer_is_withdrawn_comes_back_to_a_person(staff):
    row = chased()
    reply = hears(row, "How much is left to pay?")
    handling.mark_read(reply.pk, actor="dana")
    deposit("1200", row.number)
    work()
    assert f"/{reply.pk}/do/answer/" in staff.get("/admin/agents/unreadreply/").text


def test_even_a_thank_you_waits_for_a_reply_that_may_hold_a_halt(resend, reminded):
    row, address = reminded
    deposit("5000", row.number)
    work()
    approve(thanks := waiting()[0])
    resend.receive(address, "Please stop contacting us.")
    send_approved()
    assert fresh(thanks).state == "approved"
    work()
    assert fresh(thanks).state == "withdrawn"


def test_a_plea_freezes_and_alerts_while_the_firms_own_file_is_broken(settings):
    row = chased()
    settings.PAYMENT_METHODS_FILE.write_text("{")
    handling.handle(intake.paste(row.customer, [row], PLEA, actor="dana").pk)
    assert (Halt.objects.get().kind, Alert.objects.get().kind) == ("welfare", "welfare")


def test_an_out_of_office_note_holds_nothing(resend, reminded):
    row, address = reminded
    resend.receive(address, "I am out of the office until April 2.", headers={"auto-submitted": "auto-replied"})
    work()
    assert (case_of(row).status, Reply.objects.filter(read_at=None).count()) == ("scheduled", 0)


def test_mail_with_no_token_goes_to_a_person_with_its_files_and_likely_invoices(resend, staff):
    row, _ = invoice(), invoice("INV-7002", customer="Osprey Valves Inc")
    files = {"advice.csv": b"invoice,amount\ninv-7001,5000.00"}
    resend.receive("ar@in.firm.example", "We will pay on March 26.\0", sender="robot@bank.example", files=files)
    work()
    reply = Reply.objects.get()
    assert (reply.customer, list(reply.invoices.all()), case_of(row).promised_date) == (None, [row], None)
    download = staff.get(f"/admin/agents/reply/file/{reply.attachments.get().pk}/")
    assert (download.content, download["Content-Type"]) == (files["advice.csv"], "application/octet-stream")
    staff.post(f"/admin/agents/reply/{reply.pk}/do/file/", {"customer": row.customer.name})
    assert case_of(row).promised_date == day(16)


def test_a_plea_with_no_token_from_a_known_address_still_freezes(resend):
    row = chased()
    resend.receive("ar@in.firm.example", PLEA)
    work()
    assert (case_of(row).status, [message.kind for message in waiting()]) == ("halted", ["welfare"])


def test_the_988_text_goes_to_the_person_who_wrote_and_not_to_their_colleagues(resend, reminded):
    row, address = reminded
    Contact.objects.create(customer=row.customer, email="boss@kestrel.example", role="cc")
    resend.receive(address, PLEA, sender="Sam <sam@home.example>")
    work()
    mail = review(waiting()[0]).mail
    assert (mail.to, mail.cc) == (["sam@home.example"], [])


def test_a_plea_typed_into_the_paylinks_dispute_box_freezes():
    row = chased()
    raise_dispute(row.pk, units("100"), PLEA, actor="customer")
    work()
    assert Halt.objects.get().kind == "welfare"


def test_the_freeze_stands_when_the_alert_fails_and_the_alert_follows(monkeypatch, clock):
    row = chased()
    with monkeypatch.context() as broken:
        broken.setattr("agents.alerts.raise_alert", lambda *args, **options: 1 / 0)
        hears(row, PLEA)
    assert (Halt.objects.count(), Notice.objects.count(), waiting()) == (1, 0, [])
    clock.advance(minutes=1)
    work()
    assert (Alert.objects.get().kind, "988" in waiting()[0].body) == ("welfare", True)
    assert Reply.objects.get().note == ""


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("We filed for Chapter 11 yesterday.", "bankruptcy"),
        ("Hable con nuestro abogado.", "attorney"),
        ("請不要再聯絡我們。", "cease_contact"),
    ],
)
def test_a_halt_stops_an_approved_reminder_and_a_thank_you_until_a_person_lifts_it(text, kind):
    row, other = chased(), invoice("INV-7002", "700", due=40)
    approve(waiting()[0])
    handling.mark_read(hears(row, text).pk, actor="dana")
    deposit("700", other.number)
    work()
    assert (Halt.objects.get().kind, Alert.objects.get().kind) == (kind, kind)
    assert (waiting(), MailboxItem.objects.count()) == ([], 0)
    assert Hold.objects.filter(kind="bankruptcy", released_at=None).exists() == (kind == "bankruptcy")
    halts.lift(Halt.objects.get().pk, "A misunderstanding.", actor="dana")
    work()
    assert [message.kind for message in waiting()] == ["friendly"]


def test_a_bankruptcy_shows_its_deadlines(staff):
    hears(chased(), "We filed for Chapter 7.")
    page = f"/admin/agents/halt/{Halt.objects.get().pk}"
    staff.post(f"{page}/do/filing/", {"filed_on": "2027-03-01"})
    shown = staff.get(f"{page}/change/").text
    assert "Mar 21, 2027" in shown
    assert "May 10, 2027" in shown


@pytest.mark.parametrize("text", ["How much is left to pay?", "We dispute this invoice: the goods were damaged."])
def test_a_question_or_complaint_gets_an_answer_from_the_ledger(text):
    row = chased()
    deposit("1200", row.number, on=-2)
    hears(row, text)
    (answer,) = waiting()
    assert "$3,800.00 outstanding" in answer.body
    assert "We received $1,200.00 on March 8, 2027." in answer.body
    assert review(answer).obstacles == []


def test_a_promise_for_next_year_is_for_a_person_to_accept():
    row = chased()
    handling.mark_read(hears(row, "We will pay on December 20, 2027.").pk, actor="dana")
    assert (case_of(row).status, case_of(row).promised_date) == ("person", None)


def test_hostility_sends_a_lite_case_to_a_person_and_repeated_to_the_attorney_route():
    row = chased(total="900")
    hears(row, "Go to hell, you crooks.")
    assert (case_of(row).route, case_of(row).status) == ("lite", "person")
    hears(row, "You people are idiots. Screw you.")
    assert case_of(row).route == "attorney"


def test_an_alert_stays_open_until_someone_deals_with_it(clock, admin_user):
    row = chased()
    handling.mark_read(hears(row, "We dispute this invoice: the goods were damaged.").pk, actor="dana")
    live(clock, 8)
    alert = Alert.objects.get()
    assert (alert.state, case_of(row).reason) == ("open", "An alert about the customer is open.")
    alerts.assign(alert.pk, admin_user, actor="dana")
    alerts.dismiss(alert.pk, actor="dana")
    with pytest.raises(Refused):
        alerts.assign(alert.pk, admin_user, actor="dana")


@pytest.fixture
def delivered(reminded):
    Message.objects.update(provider_id="out-1")
    return reminded[0], {"email_id": "out-1", "to": ["ap@kestrel.example"]}


def test_a_bounce_stops_the_address_and_the_reminder_is_written_again_for_a_new_one(resend, delivered):
    row, event = delivered
    for _ in range(2):
        resend.post("email.bounced", event | {"bounce": {"type": "Permanent", "message": "No such user"}})
    assert (case_of(row).status, Alert.objects.count()) == ("person", 1)
    Contact.objects.create(customer=row.customer, email="new@kestrel.example")
    work()
    (again,) = waiting()
    assert (again.kind, review(again).mail.to) == ("friendly", ["new@kestrel.example"])


def test_a_bounce_that_comes_after_the_address_was_corrected_still_counts(resend, delivered):
    Contact.objects.update(email="new@kestrel.example")
    resend.post("email.bounced", delivered[1] | {"bounce": {"message": "No such user"}})
    work()
    assert [(draft.kind, review(draft).mail.to) for draft in waiting()] == [("friendly", ["new@kestrel.example"])]


def test_a_bounce_blocks_only_the_address_that_it_names(resend):
    Contact.objects.create(customer=chased().customer, email="us.ap@kestrel.example", role="cc")
    approve(mail := waiting()[0])
    work()
    bounces.note_undelivered(fresh(mail).provider_id, [], "550 <us.ap@kestrel.example>: no such user.")
    assert (BlockedAddress.objects.get().email, fresh(mail).state) == ("us.ap@kestrel.example", "sent")


def test_a_complaint_stops_mail_until_a_person_allows_it_and_a_repeat_does_not_undo_that(resend, delivered):
    row, event = delivered
    deposit("5000", row.number)
    work()
    approve(thanks := waiting()[0])
    resend.post("email.complained", event)
    send_approved()
    assert (fresh(thanks).state, MailboxItem.objects.count()) == ("draft", 1)
    bounces.allow_again([BlockedAddress.objects.get().pk], actor="dana")
    resend.post("email.complained", event)
    assert not BlockedAddress.objects.exists()
