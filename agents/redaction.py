"""The one redactor for text that is bound for a model."""

from agents.checks.bank_details import COVER, Secret, bank_details
from agents.checks.phrases import blank, fragments
from agents.checks.plain import plain_character

_TOKEN = r"(?:[?#]\S|@|/[\w-]{16}|/(?=[\w-]{0,15}\d)(?=[\w-]{0,15}[a-z])[\w-]{6})"
_PRIVATE_ADDRESS = fragments(
    rf"""
    (?:https?://|\bwww\.|\b[\w.-]{{1,63}}\.[a-z]{{2,12}}(?=/))[^\s<>"]{{0,300}}?{_TOKEN}[^\s<>"]*(?<![.,;)])
    # A reply address carries its case's token.
    \b[\w.]{{1,64}}\+[\w=-]{{10,200}}@[\w.-]{{1,200}}\w
    """
)


def redact(text: str) -> str:
    """The text with each bank detail, wallet address and private link replaced by a note of what was there."""
    folded, origins = _fold(text)
    links = [Secret(*match.span(), "link") for match in _PRIVATE_ADDRESS.finditer(folded)]
    secrets = [*links, *bank_details(blank(_PRIVATE_ADDRESS, folded, COVER))]
    pieces, position = [], 0
    for secret in sorted(secrets, key=lambda secret: secret.start):
        pieces += [text[position : origins[secret.start]], f"[{secret.name} removed]"]
        position = origins[secret.end - 1] + 1
    return "".join(pieces) + text[position:]


def _fold(text: str) -> tuple[str, list[int]]:
    """The text in plain spelling with single spaces, and where each of its characters stood in the original."""
    folded: list[str] = []
    origins: list[int] = []
    for position, character in enumerate(text):
        for part in plain_character(character):
            if not (part.isspace() and folded and folded[-1].isspace()):
                folded.append(part)
                origins.append(position)
    return "".join(folded), origins
