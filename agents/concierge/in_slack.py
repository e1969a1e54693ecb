"""The approval queue in Slack: keeps a card for each draft up to date, and carries out what approvers click."""

from typing import Any

from django.conf import settings
from django.db.models import F, Q

from agents.channels import slack, slack_blocks
from agents.concierge import approval
from agents.concierge.review import RELATED, Reviewer, review
from agents.models import Alert, Message, SlackApprover, SlackCard
from agents.wording import claude, drafts
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.posting.unit import posting

# Slack takes about one post a second in a channel.
_POSTS_PER_SWEEP = 10
# A click must be answered within three seconds.
CLICK_TIMEOUT = 2
_UNSHOWABLE = ("invalid_blocks", "msg_too_long", "msg_blocks_too_long")
_GONE = ("message_not_found", "cant_update_message", "edit_window_closed")


def sync_slack() -> None:
    if not slack.configured():
        return
    for alert in Alert.objects.filter(state=Alert.State.OPEN, in_slack=False).order_by("priority", "id")[
        :_POSTS_PER_SWEEP
    ]:
        slack.call("chat.postMessage", channel=settings.SLACK_CHANNEL, **slack_blocks.alert_card(alert))
        Alert.objects.filter(id=alert.pk).update(in_slack=True)

    behind = Q(slack_card=None, state__in=approval.NEEDS_A_PERSON) | Q(slack_card__version__lt=F("version"))
    messages = list(Message.objects.filter(behind).prefetch_related(*RELATED).order_by("id")[:_POSTS_PER_SWEEP])
    if not messages:
        return
    reviewer = Reviewer(messages)
    for message in messages:
        try:
            _show(message, slack_blocks.card(reviewer.review(message)))
        except slack.SlackFailed as failure:
            if failure.error not in _UNSHOWABLE:
                raise
            _show(message, slack_blocks.pointer(message))


def save_approver(link: SlackApprover, *, actor: str) -> None:
    with posting(actor) as books:
        link.save()
        books.record("slack.approver_saved", link.pk, user=link.user.get_username(), slack_id=link.slack_id)


def remove_approvers(links: list[SlackApprover], *, actor: str) -> None:
    with posting(actor) as books:
        for link in links:
            books.record("slack.approver_removed", link.pk, user=link.user.get_username(), slack_id=link.slack_id)
            link.delete()


def approver(team_id: str, slack_id: str) -> str:
    """The staff member's name. A signature proves that Slack sent a click, not that the person may approve."""
    link = SlackApprover.objects.filter(slack_id=slack_id).first() if team_id == settings.SLACK_TEAM_ID else None
    if not (link and link.user.is_active and link.user.is_staff and link.user.has_perm("agents.change_approval")):
        raise Refused("You are not set up to approve Recoverflow's messages. Ask an administrator.")
    return link.user.get_username()


def click(action: str, message_id: int, seen: str, trigger_id: str, *, actor: str) -> None:
    # The card is drawn again whatever comes of the click, since a refusal most often means that it was out of date.
    SlackCard.objects.filter(message=message_id).update(version=-1)
    try:
        if action == "approve":
            approval.approve(message_id, seen=seen, actor=actor)
        elif action == "reject":
            approval.as_seen(message_id, seen)
            approval.reject(message_id, actor=actor)
        elif action == "revise":
            current = approval.as_seen(message_id, seen)
            if len(current.message.body) > slack_blocks.MAX_INPUT:
                raise Refused("This text is too long for Slack's editor. Revise it in Recoverflow.")
            form = slack_blocks.revise_form(current, by_instruction=claude.available())
            slack.call("views.open", timeout=CLICK_TIMEOUT, trigger_id=trigger_id, view=form)
    finally:
        nudge("sync_slack")


def submit_revision(message_id: int, seen: str, subject: str, body: str, instruction: str, *, actor: str) -> None:
    message = approval.as_seen(message_id, seen).message
    if (subject.split(), body.split()) != (message.subject.split(), message.body.split()):
        approval.revise(message_id, subject, body, seen=seen, actor=actor)
        seen = review(Message.objects.get(id=message_id)).digest
    if instruction.strip():
        drafts.instruct(message_id, instruction, seen=seen, actor=actor)
    nudge("word_drafts")
    nudge("sync_slack")


def _show(message: Message, content: dict[str, Any]) -> None:
    if card := SlackCard.objects.filter(message=message).first():
        try:
            slack.call("chat.update", channel=card.channel, ts=card.ts, **content)
        except slack.SlackFailed as failure:
            if failure.error not in _GONE:
                raise
            # Someone deleted it. It is posted again if it still needs a person.
            card.delete()
        else:
            SlackCard.objects.filter(id=card.pk).update(version=message.version)
    else:
        posted = slack.call("chat.postMessage", channel=settings.SLACK_CHANNEL, **content)
        SlackCard.objects.create(message=message, channel=posted["channel"], ts=posted["ts"], version=message.version)
