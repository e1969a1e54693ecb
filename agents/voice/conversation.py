"""A conversation as ElevenLabs reports it, and what it amounts to."""

from datetime import date
from typing import Any

from pydantic import BaseModel, Field

from agents.checks.phrases import phrases
from agents.models import Call
from agents.triage.triage import triage
from agents.triage.when import named_days
from agents.voice import script

_ASKS_WHEN = phrases(r"(?:when|(?:what|which) (?:date|day))[^.?]{0,60}(?:pay|paid|payment)")
_DOUBT = phrases(r"not | n't | no | never | maybe | perhaps | if | unless | ask | check | call")
_SHORT_ANSWER_WORDS = 8


class Turn(BaseModel):
    role: str
    message: str | None = None
    tool_calls: list[dict[str, Any]] | None = None


class _Analysis(BaseModel):
    data_collection_results: dict[str, dict[str, Any]] | None = None


class _ClientData(BaseModel):
    dynamic_variables: dict[str, Any] | None = None


class Conversation(BaseModel):
    conversation_id: str = Field(pattern=r"^[\w-]{1,100}$")
    status: str | None = None
    transcript: list[Turn] | None = None
    analysis: _Analysis | None = None
    conversation_initiation_client_data: _ClientData | None = None

    @property
    def attempt(self) -> str:
        sent = self.conversation_initiation_client_data
        return str(((sent and sent.dynamic_variables) or {}).get("attempt_id", ""))

    @property
    def spoken(self) -> list[tuple[str, str]]:
        """Who said what. A silence is reported as dots."""
        turns = ((turn.role, " ".join((turn.message or "").split())) for turn in self.transcript or ())
        return [(role, words) for role, words in turns if words.strip(". …")]

    @property
    def as_text(self) -> str:
        return "\n".join(f"{'Customer' if role == 'user' else 'AI'}: {words}" for role, words in self.spoken)

    @property
    def outcome(self) -> Call.Outcome:
        collected = (self.analysis and self.analysis.data_collection_results) or {}
        reached = collected.get(script.REACHED, {}).get("value")
        tools = [use.get("tool_name") for turn in self.transcript or () for use in turn.tool_calls or ()]
        if script.VOICEMAIL in tools or reached == Call.Outcome.VOICEMAIL:
            return Call.Outcome.VOICEMAIL
        if not any(role == "user" for role, _ in self.spoken):
            return Call.Outcome.NO_ANSWER
        return Call.Outcome.WRONG_PERSON if reached == Call.Outcome.WRONG_PERSON else Call.Outcome.SPOKE

    def customers_words(self, today: date) -> str:
        """Theirs alone, or our own opening would be triaged. A bare date is given the question that it answers."""
        lines, asked = [], ""
        for role, words in self.spoken:
            if role == "user":
                lines.append(f"(We will pay) {words}" if _is_bare_date(asked, words, today) else words)
            asked = "" if role == "user" else words
        return "\n\n".join(lines)


def _is_bare_date(asked: str, answer: str, today: date) -> bool:
    if not _ASKS_WHEN.search(asked) or len(answer.split()) > _SHORT_ANSWER_WORDS or _DOUBT.search(answer):
        return False
    return bool(named_days(answer, today)) and not triage(answer, today=today).evidence
