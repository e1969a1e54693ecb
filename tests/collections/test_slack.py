import json

import pytest
from django.contrib.auth.models import Permission, User

from agents.concierge import approval
from agents.concierge.review import review
from agents.models import MailboxItem, SlackApprover
from ledger.errors import Refused
from tests.collections.office import chased, hears, waiting, work
from tests.collections.stand_ins import adding
from tests.support.firm import fresh


@pytest.fixture
def message(firm, slack):
    dana = User.objects.create_user("dana", is_staff=True)
    dana.user_permissions.add(Permission.objects.get(codename="change_approval"))
    SlackApprover.objects.create(user=dana, slack_id="U1DANA")
    chased()
    return waiting()[0]


def test_a_click_approves_and_a_second_is_harmless(slack, message):
    for _ in range(2):
        assert slack.click("approve").status_code == 200
        work()
    assert (fresh(message).decided_by, MailboxItem.objects.count(), len(slack.calls["chat.postMessage"])) == (
        "dana",
        1,
        1,
    )
    assert "already been dealt with" in slack.calls["chat.postEphemeral"][0]["text"]
    assert list(slack.buttons(slack.calls["chat.update"][-1])) == ["open"]


def test_a_click_rejects(slack, message):
    slack.click("reject")
    assert fresh(message).state == "rejected"


@pytest.mark.parametrize("who", [{"secret": "another"}, {"age": 600}, {"user": "U2GUEST"}, {"team": "T2"}])
def test_only_a_fresh_signed_click_by_an_approver_counts(slack, message, who):
    slack.click("approve", **who)
    assert fresh(message).state == "draft"


@pytest.mark.parametrize(
    "lose", [lambda: User.objects.update(is_active=False), lambda: User.objects.get().user_permissions.clear()]
)
def test_slack_rights_end_with_the_staff_members_own(slack, message, lose):
    lose()
    slack.click("approve")
    assert fresh(message).state == "draft"


def test_a_card_that_is_out_of_date_approves_nothing(slack, message):
    approval.revise(message.pk, "Another subject", message.body, seen=review(message).digest, actor="lee")
    slack.click("approve")
    assert fresh(message).state == "draft"


def test_a_revision_in_slack_meets_the_same_checks(slack, message):
    slack.click("revise")
    assert slack.submit(body=message.body.replace("$5,000.00", "$6,000.00")).content == b""
    work()
    assert "approve" not in slack.buttons(slack.calls["chat.update"][-1])
    assert slack.submit().json()["response_action"] == "errors"


def test_an_instruction_in_slack_reaches_claude(slack, message, claude):
    claude.script["writer"] = [adding("See you at the fair.")]
    slack.click("revise")
    slack.submit(instruction="Mention the fair.")
    work()
    assert "See you at the fair." in json.dumps(slack.calls["chat.update"][-1])


def test_a_long_draft_is_shown_whole_and_a_customers_words_stay_text(slack, message):
    approval.revise(message.pk, "Hi", "& " * 2000 + "The end.", seen=review(message).digest, actor="lee")
    work()
    texts = [block["text"]["text"] for block in slack.calls["chat.update"][-1]["blocks"] if "text" in block]
    assert max(map(len, texts)) <= 3000
    assert "".join(texts).count("&amp;") == 2000
    hears(message.invoices.get(), "<!channel> what is the balance?")
    assert "<!channel>" not in json.dumps(slack.calls)


def test_an_alert_reaches_slack_once_it_is_back_and_without_the_customers_words(slack, message):
    slack.errors["chat.postMessage"] = "ratelimited"
    with pytest.raises(Refused, match="ratelimited"):
        hears(message.invoices.get(), "I want to end my life.")
    slack.errors.clear()
    work()
    assert "may be at risk" in json.dumps(slack.calls["chat.postMessage"][-2])
    assert "my life" not in json.dumps(slack.calls)
