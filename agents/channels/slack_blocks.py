"""How drafts and alerts look in Slack. All words go as plain text, so that nobody's can mention, link or format."""

import html
from typing import Any

from django.conf import settings

from agents.checks.facts import Kind
from agents.concierge.approval import UNDECIDED
from agents.concierge.review import Review
from agents.models import Alert, Message
from ledger.money import display

Block = dict[str, Any]

# The most that Slack allows in a section, counted after escaping.
_PIECE = 3_000
MAX_INPUT = 3_000
_MOST_FINDINGS = 5
_MOST_INVOICES = 10


def escaped(text: str) -> str:
    return html.escape(text, quote=False)


def card(current: Review) -> dict[str, Any]:
    message, mail = current.message, current.mail
    heading = f"{message.get_kind_display()} to {message.customer}"
    link = _link("Open in Recoverflow", f"/admin/agents/approval/{message.pk}/change/")
    if message.state not in UNDECIDED:
        by = f" ({message.decided_by})" if message.decided_by and message.state != Message.State.WITHDRAWN else ""
        return _post(
            heading, [*_text(f"{heading}: {message.get_state_display().lower()}{by}. {message.note[:500]}"), _row(link)]
        )

    facts = [
        f"{i.number}: {display(i.outstanding, i.currency)} outstanding of {display(i.total, i.currency)}, due {i.due}"
        for i in current.facts.invoices[:_MOST_INVOICES]
    ]
    remarks = (finding.message for finding in current.findings[:_MOST_FINDINGS])
    findings = [current.halt, current.by_hand, *remarks, message.note[:500]]
    copies = f"\nCc: {', '.join(mail.cc)}" if mail.cc else ""
    value = f"{message.pk}:{current.digest}"
    welfare = message.kind == Kind.WELFARE
    buttons = [*([] if welfare else [_button("Revise", "revise", value)]), _button("Reject", "reject", value), link]
    if not current.obstacles:
        buttons.insert(0, _button("Approve and send", "approve", value) | {"style": "primary"})
    blocks = [
        *_text(heading),
        *_text(f"They wrote: {message.answers.own_words[:1500]}" if message.answers and not welfare else ""),
        {"type": "divider"},
        *_text(f"To: {', '.join(mail.to) or 'nobody'}{copies}\nSubject: {mail.subject}\n\n{mail.text}"),
        {"type": "divider"},
        *_text("\n".join([*facts, f"Worded by: {message.author}", *filter(None, findings)])),
        _row(*buttons),
    ]
    return _post(heading, blocks)


def pointer(message: Message) -> dict[str, Any]:
    """In place of a card that Slack will not take."""
    words = f"{message.get_kind_display()} to {message.customer}: Slack cannot show this one."
    return _post(
        words, [*_text(words), _row(_link("Open in Recoverflow", f"/admin/agents/approval/{message.pk}/change/"))]
    )


def alert_card(alert: Alert) -> dict[str, Any]:
    """The customer's words stay in the admin: a channel has more readers than a plea for help should."""
    blocks = _text(f"{alert.get_priority_display()}: {alert.title}\n{alert.advice}")
    return _post(alert.title, [*blocks, _row(_link("Open the alert", f"/admin/agents/openalert/{alert.pk}/change/"))])


def revise_form(current: Review, *, by_instruction: bool) -> Block:
    message = current.message
    fields = [_input("subject", "Subject", message.subject, 200), _input("body", "Text", message.body, MAX_INPUT)]
    if by_instruction:
        fields.append(_input("instruction", "Or tell Claude what to change", "", 1_000) | {"optional": True})
    return {
        "type": "modal",
        "callback_id": "revise",
        "private_metadata": f"{message.pk}:{current.digest}",
        "title": _plain("Revise"),
        "submit": _plain("Save"),
        "blocks": fields,
    }


def _post(fallback: str, blocks: list[Block]) -> dict[str, Any]:
    return {"text": escaped(fallback), "blocks": blocks, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


def _text(text: str) -> list[Block]:
    """As many sections as it takes: nobody approves a draft that was cut short."""
    pieces = [""]
    for character in map(escaped, text.strip()):
        if len(pieces[-1]) + len(character) > _PIECE:
            pieces.append("")
        pieces[-1] += character
    return [{"type": "section", "text": _plain(piece)} for piece in pieces if piece.strip()]


def _plain(text: str) -> Block:
    return {"type": "plain_text", "text": text, "emoji": False}


def _row(*buttons: Block) -> Block:
    return {"type": "actions", "elements": list(buttons)}


def _button(label: str, action: str, value: str) -> Block:
    return {"type": "button", "text": _plain(label), "action_id": action, "value": value}


def _link(label: str, path: str) -> Block:
    return {"type": "button", "text": _plain(label), "action_id": "open", "url": settings.PUBLIC_URL + path}


def _input(name: str, label: str, value: str, most: int) -> Block:
    element = {"type": "plain_text_input", "action_id": name, "multiline": name != "subject", "max_length": most}
    initial = {"initial_value": value} if value else {}
    return {"type": "input", "block_id": name, "label": _plain(label), "element": element | initial}
