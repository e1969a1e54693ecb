"""Reads a customer's reply by rules alone."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from agents.checks.plain import plain
from agents.triage.automatic import absence_note, declared_automatic
from agents.triage.cues import sentence_span
from agents.triage.halts import find_halts
from agents.triage.intents import find_intents
from agents.triage.next_steps import COMMITMENTS, HANDLING, follow_up_day, what_is_missing
from agents.triage.own_words import forwarded_words, own_words
from agents.triage.promise import promised_day
from agents.triage.reading import HALTING, Intent, Reading
from agents.triage.topics import guess_intents

MAX_CHARACTERS = 30_000
_MAX_SUBJECT = 500
# A subject that answers or forwards is ours, not the customer's.
_BORROWED_SUBJECT = re.compile(r"\b(?:re|fwd?|rv|aw)\s?:|回[覆复]\s?:|答复\s?:|[轉转][寄发]\s?:", re.IGNORECASE)


@dataclass(frozen=True)
class _Decision:
    intent: Intent
    evidence: str = ""
    promised: date | None = None


def triage(text: str, *, today: date, subject: str = "", headers: Mapping[str, str] | None = None) -> Reading:
    text, subject = text[:MAX_CHARACTERS], plain(subject[:_MAX_SUBJECT])
    written = own_words(text)
    body = plain(written)[:MAX_CHARACTERS]
    words = f"{body}\n\n{_BORROWED_SUBJECT.split(subject)[0]}".strip()
    business = _first(find_intents(words), today)
    halts = find_halts(words, forwarded=plain(forwarded_words(text))[:MAX_CHARACTERS], explained=bool(business))
    sure = _first(halts.items(), today) or business
    decision = (
        _automatic(sure, body, subject, headers or {})
        or sure
        or _first(guess_intents(words, today), today)
        or _Decision(Intent.QUESTION)
    )
    return Reading(
        intent=decision.intent,
        priority=HANDLING[decision.intent].priority,
        promised_date=decision.promised,
        pauses=decision.intent is not Intent.AUTO_REPLY,
        halts=tuple(halts) or ((decision.intent,) if decision.intent in HALTING else ()),
        missing=what_is_missing(decision.intent, words, decision.promised, today),
        follow_up=follow_up_day(decision.intent, decision.promised, today),
        evidence=decision.evidence,
        own_words=written,
    )


def _first(cues: Iterable[tuple[Intent, re.Match[str]]], today: date) -> _Decision | None:
    for intent, cue in cues:
        sentence = " ".join(cue.string[slice(*sentence_span(cue))].split())
        return _Decision(intent, sentence, promised_day(cue, today) if intent in COMMITMENTS else None)
    return None


def _automatic(sure: _Decision | None, body: str, subject: str, headers: Mapping[str, str]) -> _Decision | None:
    """Stock replies promise too ("I will respond on my return"). Any other news needs a person, whoever sent it."""
    declared = declared_automatic(body, subject, headers)
    vague_promise = sure and sure.intent is Intent.PROMISE_TO_PAY and not sure.promised
    if sure and sure.intent is not Intent.WILL_REPLY and not (declared and vague_promise):
        return None
    evidence = declared or absence_note(body)
    return _Decision(Intent.AUTO_REPLY, evidence) if evidence else None
