"""Has Claude word waiting drafts and read revised ones. The books are never locked while it thinks."""

import logging
from dataclasses import asdict
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils.translation import gettext as _

from agents import diplomat
from agents.checks.check import Finding
from agents.checks.facts import Kind
from agents.concierge.approval import as_seen
from agents.concierge.custody import change_state, set_text
from agents.facts import facts_of
from agents.models import Behaviour, Message
from agents.models.messages import TEMPLATE
from agents.wording import claude
from agents.wording.compose import Composition, compose, model_verdicts
from agents.wording.writer import Brief, Text
from ledger import clock
from ledger.errors import Refused
from ledger.posting.unit import Posting, posting
from paylinks import methods

log = logging.getLogger(__name__)
State = Message.State
ACTOR = "diplomat"

MAX_INSTRUCTION = 1_000
# Longer than the six calls that a draft can take.
_LEASE = timedelta(minutes=6)


def word_drafts() -> None:
    due = Message.objects.filter(model_due_at__lte=clock.now()).order_by("id")
    for message_id in list(due.values_list("id", flat=True)):
        work_on(message_id)


def instruct(message_id: int, instruction: str, *, seen: str, actor: str) -> None:
    """Ask for a new wording. `work_on` carries it out, and the result needs approval like any other."""
    if not claude.available():
        raise Refused("Revising by instruction needs ANTHROPIC_API_KEY. Edit the text by hand instead.")
    if not 0 < len(instruction.strip()) <= MAX_INSTRUCTION:
        raise Refused(f"Say what to change, in at most {MAX_INSTRUCTION:,} characters.")
    with posting(actor) as books:
        message = as_seen(message_id, seen).message
        if message.kind == Kind.WELFARE:
            raise Refused("The 988 text is fixed.")
        if message.kind == Kind.CALL:
            raise Refused(_("A call's brief is revised by hand."))
        message.instruction, message.model_due_at, message.decided_by = instruction.strip(), books.now, actor
        change_state(books, message, State.WORDING, instruction=message.instruction)


def use_template(message_id: int, *, seen: str, actor: str) -> None:
    with posting(actor) as books:
        current = as_seen(message_id, seen)
        set_text(current.message, *diplomat.template_text(current.message, current.facts))
        current.message.author = TEMPLATE
        change_state(books, current.message, State.DRAFT, author=TEMPLATE)


def work_on(message_id: int) -> None:
    """Do whatever a model has to do for this message, unless another worker is at it."""
    row, now = Message.objects.filter(id=message_id), clock.now()
    if not row.filter(model_due_at__lte=now).update(model_due_at=now + _LEASE):
        return
    message, meter = row.get(), claude.Meter()
    result: Composition | str
    try:
        result = _ask(message, meter)
    except claude.NoAnswer as failure:
        result = str(failure)
    except Exception:  # a guardian that fails stops the text, and must not strand the draft
        log.exception("Wording message %s failed", message_id)
        result = "something went wrong on our side"
    with posting(ACTOR) as books:
        row.update(
            input_tokens=F("input_tokens") + meter.input_tokens, output_tokens=F("output_tokens") + meter.output_tokens
        )
        # Otherwise it was withdrawn or revised in the meantime.
        if latest := row.filter(version=message.version).first():
            (_finish_wording if latest.state == State.WORDING else _finish_reading)(books, latest, result)


def _ask(message: Message, meter: claude.Meter) -> Composition:
    text = Text.model_construct(subject=message.subject, body=message.body)
    brief = Brief(
        facts_of(message, methods.current().merchant, clock.today()),
        text,
        history=str(Behaviour(message.behaviour).label) if message.behaviour else "",
        customer_wrote=message.answers.own_words if message.answers else "",
        instruction=message.instruction,
    )
    if message.state == State.WORDING:
        return compose(brief, meter, audit=settings.AUDITOR)
    return Composition(text, model_verdicts(brief, text, meter, audit=settings.AUDITOR), [], [])


def _finish_wording(books: Posting, message: Message, result: Composition | str) -> None:
    if isinstance(result, str):
        kept = "The text is unchanged" if message.instruction else "This is the template's text"
        note = f"{kept}, because Claude gave no usable answer: {result}."
        # A revision by hand that the Tone Coach has yet to read must still be read.
        unread = any(verdict["code"] == "unread" for verdict in message.verdicts)
        message.model_due_at = books.now if unread else None
    else:
        set_text(message, result.text.subject, result.text.body)
        message.author, message.verdicts = f"Claude ({settings.DRAFTING_MODEL})", list(map(asdict, result.verdicts))
        note = f"Rewritten once, because: {' '.join(result.rewritten_for)}" if result.rewritten_for else ""
    message.instruction = ""
    change_state(books, message, State.DRAFT, note, author=message.author)


def _finish_reading(books: Posting, message: Message, result: Composition | str) -> None:
    if isinstance(result, str):
        why = f"The Tone Coach could not read this text: {result}. It will try again; or use the template."
        verdicts = [Finding("unread", why, blocks=True)]
    else:
        verdicts, message.model_due_at = result.verdicts, None
    if (stored := list(map(asdict, verdicts))) != message.verdicts:
        message.verdicts, message.version = stored, message.version + 1
        books.record("message.checked", message.pk, note=" ".join(verdict.message for verdict in verdicts))
    message.save()
