"""Reads a customer's reply by rules alone."""

import re
from collections.abc import Mapping
from datetime import date

from agents.checks.plain import plain
from agents.triage.automatic import absence_note, declared_automatic
from agents.triage.cues import sentence_span
from agents.triage.halts import find_halts
from agents.triage.intents import find_intents
from agents.triage.next_steps import COMMITMENTS, HANDLING, follow_up_day, what_is_missing
from agents.triage.own_words import forwarded_words, own_words
from agents.triage.promise import promised_day
from agents.triage.reading import Intent, Reading

MAX_CHARACTERS = 30_000
_MAX_SUBJECT = 500
# A subject that answers or forwards is ours, not the customer's.
_BORROWED_SUBJECT = re.compile(r"\b(?:re|fwd?|rv|aw)\s?:|回[覆复]\s?:|答复\s?:|[轉转][寄发]\s?:", re.IGNORECASE)
# Stock replies ask and promise too ("Need help?", "I will respond on my return").
_STOCK_INTENTS = (Intent.WILL_REPLY, Intent.QUESTION)


def triage(text: str, *, today: date, subject: str = "", headers: Mapping[str, str] | None = None) -> Reading:
    written = own_words(text[:MAX_CHARACTERS])
    body, subject = plain(written), plain(subject[:_MAX_SUBJECT])
    words = f"{body}\n\n{_BORROWED_SUBJECT.split(subject)[0]}".strip()
    halts = find_halts(words, forwarded=plain(forwarded_words(text[:MAX_CHARACTERS])))
    intent, cue = next(iter(halts.items()), None) or next(find_intents(words), (Intent.QUESTION, None))
    promised = promised_day(cue, today) if cue and intent in COMMITMENTS else None
    evidence = " ".join(cue.string[slice(*sentence_span(cue))].split()) if cue else ""

    declared = declared_automatic(body, subject, headers or {})
    says_nothing = intent in _STOCK_INTENTS or bool(declared and intent is Intent.PROMISE_TO_PAY and not promised)
    if says_nothing and (automatic := declared or absence_note(body)):
        intent, promised, evidence = Intent.AUTO_REPLY, None, automatic

    return Reading(
        intent=intent,
        priority=HANDLING[intent].priority,
        promised_date=promised,
        pauses=intent is not Intent.AUTO_REPLY,
        halts=tuple(halts),
        missing=what_is_missing(intent, words, promised, today),
        follow_up=follow_up_day(intent, promised, today),
        evidence=evidence,
        own_words=written,
    )
