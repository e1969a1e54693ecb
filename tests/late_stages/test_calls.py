from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from agents import halts
from agents.concierge import approval
from agents.concierge.calling import place_calls
from agents.concierge.review import review
from agents.models import Alert, Call, CallConsent, Halt, Message, Reply
from agents.replies import handling
from agents.voice import consent, results
from agents.voice.setup import set_up_agent
from agents.voice.window import next_window
from ledger.errors import Refused
from ledger.models import AuditRecord, Customer
from recoverflow.sandbox.server import Response
from tests.collections.office import approve, case_of, hears, waiting, work
from tests.late_stages.scenes import NUMBER, at_day, consents
from tests.support.firm import MERCHANT, day, deposit, fresh, write_methods


def brief_for(row):
    work()
    (brief,) = waiting()
    return brief


def dialled():
    brief = brief_for(row := consents(at_day(55)))
    approve(brief)
    work()
    return row, fresh(brief)


@pytest.mark.parametrize(
    ("now", "opens"),
    [
        ("2027-03-10T15:30Z", "2027-03-10T15:30Z"),
        ("2027-03-10T16:00Z", "2027-03-10T19:00Z"),
        # Daylight saving begins over the weekend, and ends over another.
        ("2027-03-11T20:00Z", "2027-03-16T14:00Z"),
        ("2027-11-04T19:00Z", "2027-11-09T15:00Z"),
        # Veterans Day is the Thursday.
        ("2027-11-10T21:00Z", "2027-11-16T15:00Z"),
    ],
)
def test_the_window_follows_the_customers_clock(now, opens):
    opening = next_window(datetime.fromisoformat(now), ZoneInfo("America/New_York"), "US")
    assert opening.timestamp() == datetime.fromisoformat(opens).timestamp()


def test_no_call_is_dialled_before_missed_replies_have_been_looked_for(vendor, settings):
    approve(brief := brief_for(consents(at_day(55))))
    settings.REPLY_DOMAIN, settings.RESEND_API_KEY = "in.firm.example", "re_test"
    place_calls()
    assert ("replies that were missed" in fresh(brief).note, vendor.dials) == (True, [])


def test_an_approved_call_waits_for_its_window_and_says_what_was_approved(vendor, clock):
    brief = brief_for(consents(at_day(55), "America/Los_Angeles"))
    shown = review(brief)
    assert (shown.findings, shown.mail.to) == ([], [NUMBER])
    approve(brief)
    work()
    assert not vendor.dials
    assert "Wednesday, Mar 10 at 10:00" in fresh(brief).note
    clock.advance(hours=3)
    work()
    work()
    (dial,) = vendor.dials
    opening = vendor.variables["opening"]
    assert (dial["to_number"], f"{opening}\n\n{vendor.variables['brief']}") == (NUMBER, shown.mail.text)
    assert all(part in opening for part in (MERCHANT["name"], "AI", "recorded", MERCHANT["phone"]))
    assert "5,000" not in opening


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda row: consent.withdraw(row.customer_id, actor="dana"),
        lambda row: consent.record(row.customer_id, "+12125550199", "Sam", day(0), "By mail.", actor="dana"),
        lambda row: Customer.objects.update(time_zone=""),
        lambda row: halts.halt_customer(row.customer_id, "attorney", "By letter.", actor="dana"),
        lambda row: deposit("1000", row.number),
        lambda row: write_methods(live=True, bank=None, usdc=None, merchant=MERCHANT | {"phone": None}),
    ],
)
def test_a_change_after_approval_stops_the_call(vendor, meanwhile):
    approve(brief := brief_for(row := consents(at_day(55))))
    meanwhile(row)
    work()
    assert not vendor.dials
    assert fresh(brief).state in ("draft", "withdrawn")


@pytest.mark.parametrize("words", ["Give them account number 550012349876.", "Say we will sue.", "Read out {paylink}"])
def test_a_revised_brief_is_checked(vendor, words):
    brief = brief_for(consents(at_day(55)))
    approval.revise(brief.pk, brief.subject, f"{brief.body}\n{words}", seen=review(brief).digest, actor="dana")
    with pytest.raises(Refused):
        approve(brief)


@pytest.mark.parametrize("lacking", ["consent", "account", "silence"])
def test_otherwise_a_person_calls_and_records_the_result(vendor, settings, signed_in, lacking):
    staff = signed_in("operator")
    row = at_day(55) if lacking == "consent" else consents(at_day(55))
    settings.ELEVENLABS_API_KEY = "" if lacking == "account" else "k"
    if lacking == "silence":
        handling.mark_read(hears(row, "We will pay today.").pk, actor="dana")
        type(case_of(row)).objects.update(promised_date=None)
    brief = brief_for(row)
    with pytest.raises(Refused, match="for a person to make"):
        approve(brief)
    assert "For you to make" in staff.get("/admin/agents/approval/").text
    for _ in range(2):
        staff.post(f"/admin/agents/message/{brief.pk}/do/result/", {"outcome": "spoke", "words": "We'll pay March 19."})
    assert (case_of(row).promised_date, case_of(row).next_step) == (date(2027, 3, 19), "demand")
    assert (Call.objects.count(), vendor.dials) == (1, [])


def test_test_books_dial_nobody_and_staff_play_the_result(firm, staff):
    row, brief = dialled()
    assert "Play a result" in staff.get(f"/admin/agents/message/{brief.pk}/change/").text
    results.record_result(brief.pk, Call.Outcome.VOICEMAIL, "", actor="dana")
    assert (Call.objects.get().number, case_of(row).status) == (NUMBER, "scheduled")


def test_a_500_is_never_redialled_and_the_poll_finds_the_call(vendor, clock):
    vendor.mishap = Response({}, 500)
    row, brief = dialled()
    vendor.hang_up("We will pay on Friday.", webhook=False)
    clock.advance(minutes=2)
    work()
    assert (len(vendor.dials), fresh(brief).state, case_of(row).promised_date) == (1, "sent", date(2027, 3, 12))


def test_a_dialling_that_cannot_be_traced_goes_to_a_person(vendor, clock):
    vendor.mishap, vendor.rings = Response({}, 500), False
    _, brief = dialled()
    for _ in range(4):
        clock.advance(minutes=10)
        work()
    assert (len(vendor.dials), fresh(brief).state) == (1, "unknown")


@pytest.mark.parametrize("answer", [Response({"success": False, "message": "Bad number"}), Response({}, 422)])
def test_a_refused_call_returns_for_approval(vendor, answer):
    vendor.mishap, vendor.rings = answer, False
    _, brief = dialled()
    work()
    assert (len(vendor.dials), brief.state) == (1, "failed")
    approve(brief)
    work()
    assert len(vendor.dials) == 2


def test_a_result_that_never_comes_holds_the_demand_until_a_person_looks(vendor, clock):
    _, brief = dialled()
    clock.advance(days=6)
    work()
    work()
    assert (Alert.objects.get().kind, waiting()) == ("call_unheard", [])
    results.record_result(brief.pk, Call.Outcome.NO_ANSWER, "", actor="dana")
    assert Call.objects.get().outcome == "no_answer"


@pytest.mark.parametrize(("outcome", "typed"), [("no_answer", ""), ("spoke", "They will look into it.")])
@pytest.mark.parametrize(
    ("words", "halt"),
    [
        ("I want to end my life.", "welfare"),
        ("We filed for Chapter 11.", "bankruptcy"),
        ("Talk to our lawyer.", "attorney"),
        ("Stop calling me.", "cease_contact"),
    ],
)
def test_a_transcript_that_comes_after_a_typed_result_still_halts(vendor, clock, outcome, typed, words, halt):
    _, brief = dialled()
    clock.advance(hours=3)
    work()
    results.record_result(brief.pk, Call.Outcome(outcome), typed, actor="dana")
    for _ in range(2):
        assert vendor.hang_up(words).status_code == 200
    call = Call.objects.get()
    assert (Halt.objects.get().kind, call.reply.halts, call.outcome) == (halt, [halt], outcome)
    assert Reply.objects.count() == 1 + bool(typed)
    assert CallConsent.objects.filter(ended_at=None).exists() == (halt != "cease_contact")


def test_one_calls_odd_answer_does_not_stall_the_poll(vendor, clock):
    _, brief = dialled()
    odd = Call.objects.get()
    vendor.conversations["conv_1"]["transcript"] = "not a list of turns"
    vendor.conversations["conv_2"] = {"conversation_id": "conv_2", "status": "done"}
    later = brief.calls.create(customer=brief.customer, conversation_id="conv_2")
    clock.advance(hours=3)
    results.follow_calls()
    assert (fresh(later).outcome, Alert.objects.get().key) == ("no_answer", f"{odd.key}:unheard")


@pytest.mark.parametrize(
    ("words", "intent", "promised"),
    [
        (["Sure.", "On which date will you pay?", "Uh, next Tuesday."], "promise_to_pay", date(2027, 3, 16)),
        (["Yes.", "When can you pay?", "We can send it on March nineteenth."], "promise_to_pay", date(2027, 3, 19)),
        (["Okay.", "When can you pay?", "Not Friday."], "question", None),
        (["I must ask my boss."], "will_reply", None),
        (["Stop calling me."], "cease_contact", None),
        (["Don't call this number again."], "cease_contact", None),
        (["Take me off your list."], "cease_contact", None),
        (["Go to hell, you idiots."], "hostile", None),
        (["Talk to our lawyer."], "attorney", None),
        (["We filed for Chapter 11."], "bankruptcy", None),
        (["I want to end my life."], "welfare", None),
    ],
)
def test_the_customers_words_are_triaged_once(vendor, words, intent, promised):
    row, _ = dialled()
    for _ in range(2):
        assert vendor.hang_up(*words).status_code == 200
    reply = Reply.objects.get()
    assert (reply.intent, case_of(row).promised_date, reply.read_at) == (intent, promised, None)
    assert CallConsent.objects.filter(ended_at=None).exists() == (intent != "cease_contact")


@pytest.mark.parametrize("reached", ["voicemail", "wrong_person", "no_answer"])
def test_a_call_that_reaches_nobody_is_repeated_only_on_request(vendor, clock, reached):
    row, brief = dialled()
    if reached == "no_answer":
        vendor.post("call_initiation_failure", {"conversation_id": "conv_1", "failure_reason": "no-answer"})
    else:
        vendor.hang_up("This is the Millers' house.", reached=reached)
    assert (Call.objects.get().outcome, Reply.objects.count(), case_of(row).next_step) == (reached, 0, "demand")
    results.call_again(brief.pk, actor="dana")
    clock.advance(days=6)
    assert bool(review(brief_for(row)).by_hand) == (reached == "wrong_person")
    assert len(vendor.dials) == 1


def test_welfare_on_a_call_freezes_first_and_gives_988(vendor):
    dialled()
    assert "988" in vendor.escalate("welfare", "I see no way out.").json()["say"]
    actions = list(AuditRecord.objects.order_by("id").values_list("action", flat=True))
    assert actions.index("halt.placed") < actions.index("alert.raised")
    vendor.hang_up("Well, that is that.")
    assert (Halt.objects.get().kind, Alert.objects.get().kind, Reply.objects.get().intent) == ("welfare",) * 3
    assert [message.kind for message in waiting()] == ["welfare"]


@pytest.mark.parametrize("reason", Call.Reason.values)
def test_every_reason_stops_the_case_and_alerts(vendor, reason):
    row, _ = dialled()
    assert vendor.escalate(reason).status_code == 200
    assert (case_of(row).status in ("halted", "person"), Alert.objects.get().kind) == (True, reason)


def test_the_tool_and_the_webhook_refuse_what_is_not_the_vendors(vendor, clock):
    dialled()
    assert [vendor.escalate("welfare", token=token).status_code for token in ("", "guess")] == [403, 403]
    assert vendor.escalate("bored").status_code == 400
    ours = {"conversation_id": "conv_1"}
    assert vendor.post("post_call_transcription", ours, secret="other").status_code == 403
    assert vendor.post("post_call_transcription", ours, age=3600).status_code == 403
    assert vendor.post("post_call_transcription", ["conv_1"]).status_code == 400
    assert vendor.post("post_call_transcription", {"conversation_id": "another"}).status_code == 200
    clock.advance(hours=2)
    assert vendor.escalate("welfare").status_code == 403
    assert (Halt.objects.count(), Call.objects.get().outcome) == (0, "")


@pytest.mark.parametrize("number", ["212 555 0188", "+1 212 555 0188 x12", "+1 212 555"])
def test_consent_needs_a_whole_number(firm, number):
    row = consents(at_day(55))
    with pytest.raises(Refused, match="whole number"):
        consent.record(row.customer_id, number, "Robin", day(0), "By mail.", actor="dana")


def test_the_agent_is_created_once_and_then_updated(vendor, settings):
    settings.ELEVENLABS_AGENT_ID = ""
    settings.ELEVENLABS_AGENT_ID = set_up_agent()
    set_up_agent()
    steps = [("POST", "tools"), ("POST", "agents/create"), ("PATCH", "tools/tool-1"), ("PATCH", "agents/agent")]
    assert [(method, path) for method, path, _ in vendor.saved] == steps
    settings.ELEVENLABS_API_KEY = "wrong"
    with pytest.raises(Refused, match="401"):
        set_up_agent()


def test_a_call_is_about_the_invoices_that_have_come_that_far(firm):
    late, _ = at_day(55), at_day(7, "INV-7002")
    for _ in range(3):
        work()
    assert list(Message.objects.get().invoices.all()) == [late]
    results.skip(Message.objects.get().pk, actor="dana")
    assert (brief_for(late).kind, case_of(late).next_step) == ("friendly", "demand")
