"""Resend's own list of the mail that the account has received, for any of its domains."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote

from agents.channels.mail import configure_resend

PAGE_SIZE = 100


class NotListed(Exception):
    def __init__(self, reason: str, status: int = 500) -> None:
        super().__init__(reason)
        self.status = status


class Listed(NamedTuple):
    id: str
    at: datetime
    sender: str
    recipients: list[str]
    subject: str


def page(after: str) -> tuple[list[Listed], bool]:
    """The mails that came before the one named, newest first, and whether there are older ones."""
    import resend

    params: resend.EmailsReceiving.ListParams = {"limit": PAGE_SIZE}
    if after:
        params["after"] = after
    with _asking():
        answer = resend.Emails.Receiving.list(params)
        return [
            Listed(
                mail["id"],
                datetime.fromisoformat(mail["created_at"]).astimezone(UTC),
                mail.get("from") or "",
                [*(mail.get("to") or []), *(mail.get("cc") or []), *(mail.get("bcc") or [])],
                mail.get("subject") or "",
            )
            for mail in answer["data"]
        ], answer["has_more"]


def received_for(email_id: str) -> list[str]:
    """Where a mail was forwarded to, which the list leaves out."""
    import resend

    try:
        with _asking():
            mail = resend.Emails.Receiving.get(quote(email_id, safe=""), {"html_format": "cid"})
            return mail.get("received_for") or []
    except NotListed as failure:
        if failure.status == 404:
            return []
        raise


@contextmanager
def _asking() -> Iterator[None]:
    from resend.exceptions import NoContentError, ResendError

    configure_resend()
    try:
        yield
    except ResendError as error:
        # The SDK gives this name to a proxy's error page, whose status is not Resend's verdict.
        status = 500 if error.error_type == "application_error" else int(error.code)
        raise NotListed(f"Resend: {error.message}"[:300], status) from None
    except (NoContentError, KeyError, TypeError, AttributeError, ValueError):
        raise NotListed("Resend's answer could not be read.") from None
