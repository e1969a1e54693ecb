"""Raises the alarms from the supervisor's own process, so that it needs no worker, no queue and no write lock."""

import hashlib
import logging
import threading

from django.conf import settings
from django.db import connection

from agents.channels import mail, slack
from agents.models import Notice
from ledger import clock
from ledger.models import Books
from recoverflow.access.roles import administrators
from recoverflow.operations import alarms, locks, pulse

log = logging.getLogger(__name__)

EVERY_SECONDS = 15


def start(stop: threading.Event) -> None:
    def watch() -> None:
        while not stop.wait(EVERY_SECONDS):
            try:
                if not locks.must_pause(settings.HOME):
                    _look_once()
            except Exception:  # nothing watches the watchdog, so it must outlive any fault
                log.exception("The watchdog could not look")

    threading.Thread(target=watch, name="watchdog", daemon=True).start()


def _look_once() -> None:
    with locks.using(settings.HOME):
        try:
            look()
        finally:
            connection.close()


def look() -> None:
    """Tell each alarm once on each channel. One that fails is tried again next time."""
    due = alarms.due()
    # The admin's notice comes last: it is the only one that waits for the database's writer.
    for channel in (_log, _mail, _slack, _notice):
        for alarm in due:
            told = f"told{channel.__name__}_{hashlib.sha256(alarm.key.encode()).hexdigest()[:24]}"
            try:
                if not pulse.last(told) and channel(alarm):
                    pulse.mark(told)
            except (mail.NotSent, mail.NoAnswer, slack.SlackFailed) as failure:
                log.warning("An alarm could not be sent. %s", failure)


def _log(alarm: alarms.Alarm) -> bool:
    log.warning("%s", alarm.english)
    return True


def _mail(alarm: alarms.Alarm) -> bool:
    books, firm = Books.objects.get(), alarm.firm
    if not (books.live and firm and firm.email) or mail.why_waiting():
        return False
    to = sorted({firm.email, *administrators().values_list("email", flat=True)} - {""})
    subject = alarm.english.partition(". ")[0][:120]
    mail.deliver(mail.Mail(mail.sender(firm), firm.email, to, [], subject, _text(alarm)), f"{books.uid}:{alarm.key}")
    return True


def _slack(alarm: alarms.Alarm) -> bool:
    if not slack.configured():
        return False
    slack.call("chat.postMessage", channel=settings.SLACK_CHANNEL, text=_text(alarm), mrkdwn=False)
    return True


def _notice(alarm: alarms.Alarm) -> bool:
    # Marked as mailed, or the worker would send it again, and to the newest address.
    words = {"english": alarm.english, "chinese": alarm.chinese, "path": alarm.path, "mailed_at": clock.now()}
    Notice.objects.get_or_create(key=alarm.key, defaults=words)
    return True


def _text(alarm: alarms.Alarm) -> str:
    return f"{alarm.english}\n\n{alarm.chinese}\n\n{settings.PUBLIC_URL}{alarm.path}\n"
