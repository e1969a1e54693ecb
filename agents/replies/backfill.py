"""Finds the replies that the webhook missed, by reading Resend's own list a page at a time."""

from datetime import datetime, timedelta
from email.utils import parseaddr

from django.conf import settings

from agents.channels import mail_list
from agents.models import MailCursor, Notice, Reply
from agents.replies import intake
from agents.replies.listening import receiving, restored_since
from ledger import clock
from ledger.errors import Refused
from ledger.models import AuditRecord

_EVERY = timedelta(minutes=1)
_TELL_AFTER = timedelta(minutes=30)
# A mail can be listed some time after its own timestamp, and our clock is not Resend's.
_OVERLAP = timedelta(hours=1)
# Each is a request, and sending shares Resend's small allowance of those.
_LOOKUPS_A_TURN = 5

_NOTICES = {
    "refused": (
        "RESEND_API_KEY may not list received mail, so a reply can be missed while reminders go on. "
        "Set it to a key with full access.",
        "RESEND_API_KEY 無權列出收到的信件，可能漏掉客戶回覆而繼續催款。請改用具完整權限的金鑰。",
    ),
    "failing": (
        "Resend's list of received mail cannot be read. Approved mail and calls wait until it can, in case a reply "
        "was missed.",
        "目前無法讀取 Resend 的收信清單。為免漏掉客戶回覆，已核准的信件與電話會等到恢復後才發出。",
    ),
}


def backfill_if_due() -> None:
    # The first audit record dates the books. Until there is one, nobody has been written to.
    if not receiving() or not (opened_at := AuditRecord.objects.order_by("id").values_list("at", flat=True).first()):
        return
    now = clock.now()
    cursor, new = MailCursor.objects.get_or_create(id=1, defaults={"read_to": opened_at, "began_at": now})
    if not cursor.after:
        if not new and now - cursor.began_at < _EVERY and not restored_since(cursor.began_at):
            return
        cursor.began_at = now
    try:
        if _read_page(cursor, since=max(cursor.read_to - _OVERLAP, opened_at)):
            cursor.read_to = cursor.checked_at = cursor.began_at
            cursor.after, oldest = "", (cursor.read_to - _OVERLAP).timestamp()
            cursor.not_ours = {email_id: at for email_id, at in cursor.not_ours.items() if at >= oldest}
    except mail_list.NotListed as failure:
        _note_failure(cursor, failure, now)
        raise Refused(f"Received mail could not be listed. {failure}") from None
    finally:
        cursor.save()


def _read_page(cursor: MailCursor, *, since: datetime) -> bool:
    """Move the cursor past each mail that is dealt with. Return whether that reached `since`."""
    mails, more = mail_list.page(cursor.after)
    keys = [intake.mail_key(mail.id) for mail in mails]
    stored, lookups = set(Reply.objects.filter(key__in=keys).values_list("key", flat=True)), 0
    for mail, key in zip(mails, keys, strict=True):
        if mail.at < since:
            return True
        if key not in stored and mail.id not in cursor.not_ours:
            recipients = mail.recipients
            if not _for_us(recipients):
                if (lookups := lookups + 1) > _LOOKUPS_A_TURN:
                    return False
                recipients = [*recipients, *mail_list.received_for(mail.id)]
            if _for_us(recipients):
                intake.note_arrival(mail.id, mail.sender, recipients, mail.subject, at=mail.at)
            else:
                cursor.not_ours[mail.id] = mail.at.timestamp()
        cursor.after = mail.id
    return not (mails and more)


def _for_us(recipients: list[str]) -> bool:
    return any(parseaddr(address)[1].lower().endswith(f"@{settings.REPLY_DOMAIN}") for address in recipients)


def _note_failure(cursor: MailCursor, failure: mail_list.NotListed, now: datetime) -> None:
    if failure.status < 500 and failure.status != 429:
        # Resend may have dropped the mail that marks our place.
        cursor.after = ""
    if failure.status in (401, 403):
        # Waiting would not mend this. `read_to` stays, so a better key makes up the gap.
        cursor.checked_at = now
        _tell_staff("refused")
    elif now - (cursor.checked_at or cursor.read_to) > _TELL_AFTER:
        _tell_staff("failing")


def _tell_staff(trouble: str) -> None:
    english, chinese = _NOTICES[trouble]
    wording = {"english": english, "chinese": chinese, "path": "/admin/"}
    Notice.objects.get_or_create(key=f"mail_list:{trouble}:{clock.today()}", defaults=wording)
