"""The one way out for e-mail: Resend for live books, and a local mailbox for test books."""

from dataclasses import asdict, dataclass
from email.headerregistry import Address
from email.utils import parseaddr

from django.conf import settings

from agents.models import MailboxItem
from ledger.models import Books
from paylinks.methods import Merchant

TIMEOUT_SECONDS = 15


@dataclass(frozen=True)
class Mail:
    sender: str
    reply_to: str
    to: list[str]
    cc: list[str]
    subject: str
    text: str


class NotSent(Exception):
    """The mail service said no, so the mail certainly did not go. With `wait_seconds`, a later try may do."""

    def __init__(self, reason: str, wait_seconds: int | None = None) -> None:
        super().__init__(reason)
        self.wait_seconds = wait_seconds


class NoAnswer(Exception):
    """The mail may or may not have gone. Only a retry under the same key is safe."""


def sender(merchant: Merchant) -> str:
    name, _, domain = (parseaddr(settings.MAIL_FROM)[1] or merchant.email).rpartition("@")
    return str(Address(merchant.name, name, domain))


def reply_address(merchant: Merchant, token: str) -> str:
    """With no domain that Resend receives for, answers go to the firm's own mailbox, and staff paste them in."""
    return f"reply+{token}@{settings.REPLY_DOMAIN}" if settings.REPLY_DOMAIN else merchant.email


def why_waiting() -> str:
    """Why approved mail cannot leave yet. Empty when it can."""
    if not Books.are_live():
        return ""
    if not settings.PUBLIC_URL.startswith("https://"):
        return "Mail is waiting: live books send nothing until PUBLIC_URL is an HTTPS address."
    return "" if settings.RESEND_API_KEY else "Mail is waiting: set RESEND_API_KEY to send it."


def deliver(mail: Mail, key: str) -> str:
    """Send once per `key`, and return the provider's id for the mail."""
    if not Books.are_live():
        item, _ = MailboxItem.objects.get_or_create(key=key, defaults={"subject": mail.subject, "mail": asdict(mail)})
        return f"mailbox:{item.pk}"
    if reason := why_waiting():
        raise NotSent(reason, wait_seconds=60)
    return _through_resend(mail, key)


def configure_resend() -> None:
    import resend

    resend.api_key, resend.api_url = settings.RESEND_API_KEY, settings.RESEND_API_URL
    resend.default_http_client = resend.RequestsClient(timeout=TIMEOUT_SECONDS)


def _through_resend(mail: Mail, key: str) -> str:
    import resend
    from resend.exceptions import NoContentError, ResendError

    configure_resend()
    params: resend.Emails.SendParams = {
        "from": mail.sender,
        "reply_to": mail.reply_to,
        "to": mail.to,
        "subject": mail.subject,
        "text": mail.text,
    }
    if mail.cc:
        params["cc"] = mail.cc
    try:
        return str(resend.Emails.send(params, {"idempotency_key": key})["id"])
    except (NoContentError, KeyError, TypeError):
        raise NoAnswer("Resend's answer had no id.") from None
    except ResendError as error:
        status, reason = int(error.code), f"Resend: {error.message}"[:500]
        if status == 429:
            raise NotSent(reason, wait_seconds=3600 if "quota" in error.error_type else 5) from None
        # A 409 says that this key has been seen, and the SDK reports a timeout as a 500.
        if 400 <= status < 500 and status not in (408, 409):
            raise NotSent(reason) from None
        raise NoAnswer(reason) from None
