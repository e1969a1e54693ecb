from typing import Literal, NamedTuple


class Finding(NamedTuple):
    # "off" is a service that is not set up, and "note" is advice. Only "FAIL" fails the command.
    verdict: Literal["ok", "off", "note", "FAIL"]
    text: str
    fix: str = ""


def ok(text: str) -> Finding:
    return Finding("ok", text)


def off(text: str) -> Finding:
    return Finding("off", text)


def note(text: str, fix: str) -> Finding:
    return Finding("note", text, fix)


def fail(text: str, fix: str) -> Finding:
    return Finding("FAIL", text, fix)


class Failed(Exception):
    """Ends one check with a failure."""

    def __init__(self, text: str, fix: str) -> None:
        self.finding = fail(text, fix)
