"""Whether a machine wrote the reply. In doubt a human did, because only a machine's reply leaves reminders running."""

from collections.abc import Mapping

from agents.checks.phrases import fragments, opening, phrases
from agents.triage.cues import sentences

_SUBJECT = opening(
    r"""
    auto(?:matic|mated)?[- ]?(?:reply|response)\W? | auto: | out of (?:the )?office | ooo | respuesta automatica
    undeliverable | delivery status notification | mail delivery (?:failed|failure) | 自[動动]回[覆复復]
    """
)
_SAYS_SO = phrases(
    r"""
    \A\W*(?:auto(?:matic|mated)?[- ]?(?:reply|response|message|notice|notification)|out of \
        (?:the )?office(?: (?:auto-?)?reply)?(?= ?[:\n-])|undeliverable)
    (?:(?<![\w,] )|(?<=note )|(?<=note that ))this is an? \
        (?:auto\w*|system|computer)[- ]?(?:generated )?(?:reply|response|message|e-?mail|acknowledge?ment|\
        notification|confirmation)
    (?:this|the) (?:\w+ )?(?:message|e-?mail|reply|response) (?:was|is|has been) \
        (?:(?:generated|sent) automatically|automatically (?:generated|sent)|auto-?generated)
    this (?:mailbox|inbox|(?:e-?mail )?address) is \
        (?:not|no longer|un) ?(?:\w+ )?(?:monitored|attended|checked|read|in use|active)
    unmonitored (?:mailbox|inbox)
    (?:message|e?-?mail)(?: to \S+)? (?:could not be|couldn't be|was not|wasn't|not) delivered(?! to (?:me|us)\b)
    \A\W*address not found
    delivery (?:has failed to these|status notification|to the following) | recipient's (?:mail|in)box is full
    \A\W*respuesta automatica | este es un (?:mensaje|correo) automatico
    \A\W*mail delivery (?:subsystem|system|failed) | \A\W*mailer-daemon | \A\W*5\d\d (?:5\.\d|requested action)
    \A\W*your message was read on | mailbox (?:is )?unavailable | awaiting moderator approval
    \A\W*(?:vacation|holiday|away) (?:responder|reply|message)
    """
)
_SAYS_SO_IN_CHINESE = fragments(
    r"""
    \A\W*自[動动]回[覆复復] | (?:系[統统]|[為为是])自[動动](?:回[覆复復]|[發发]送)
    不在[辦办]公室.{0,40}(?:急事|[緊紧]急)
    """
)
_ABSENT = phrases(
    r"""
    out of (?:the )?office | ooo | away from (?:the office|my desk|e-?mail)
    on (?:\w+ )?(?:leave|vacation|holiday|pto|sabbatical)
    (?:i am|i'm|i will be) (?:currently )?(?:away|travel+ing|out|offline)
    (?:estoy|estare|me encuentro) (?:ausente|fuera) | (?:offices?|we) (?:is|are|will be) closed
    no longer (?:with|works? (?:at|for)|employed)
    (?:ticket|case|request) (?:\S+ ){0,2}(?:has been|was) (?:created|opened|logged|received)
    we(?: have|'ve)? received your (?:e-?mail|message|request|inquiry) | fuera de la oficina | de vacaciones
    your (?:e-?mail|message|request|inquiry|invoice|submission) (?:has been|was) (?:received|logged|assigned)
    \A\W*thank you for (?:contacting|e-?mailing|your \
        (?:e-?mail|message|inquiry))(?=[^?]*\b(?:(?:team|representative|agent|someone) will|we aim to))
    i have (?:retired|left the company) | member of (?:our|the) team will
    """
)
_FORMULA = phrases(
    r"""
    (?:limited|no|intermittent|without|little) (?:\w+ )?(?:access|e-?mail) | (?:for|if) ... (?:urgent|immediate)\w*
    in my absence | (?:upon|on|after|when) (?:my|i|our|we) return
    (?:until|through|returning|return on|back on|back in the office|reopen\w*) | please (?:contact|direct|reach out to)
    thank you for (?:your (?:e-?mail|message)|contacting) | within \S+ (?:(?:business|working) days?|hours)
    order (?:it was |they are )?received | hasta el | regresare | do not reply | (?:will|to) return | slow to respond
    delayed
    (?:for|with) anything | in the meantime | from \S+(?: \S+)? (?:to|-) | shortly | in touch
    as soon as possible | (?:respond|reply|get back) (?:to|when|as|in|on|within) | be back | we(?:'ve| have) got your
    """
)
# An absence note is written before our mail arrives, so it cannot speak of that mail.
_ANSWERS_US = phrases(
    r"""
    (?:this|your|the|that) (?:invoice|balance|reminder|bill|payment)(?! has been received[^?]*do not reply)
    inv-?\d\S* | \$\d\S* | pay | paid | but | sorry
    saw | (?<!we've )got your | (?:into|at|with|handle|sort|approve|sign) (?:it|this) | [a-z0-9]+\?
    stop | though | factura | (?<!reach )(?<!give )(?<!allow )me
    """
)
_WRITER = phrases("i | we | my | yo | nosotros")
_MACHINE_HEADERS = ("x-autoreply", "x-autorespond", "x-failed-recipients")


def declared_automatic(text: str, subject: str, headers: Mapping[str, str]) -> str | None:
    """The header or words in which the reply says that it is automatic."""
    fields = {name.lower(): value.strip().lower() for name, value in headers.items()}
    for name, value in fields.items():
        if (
            (name == "auto-submitted" and value.startswith("auto-"))
            or (name == "precedence" and value == "auto_reply")
            or (name in _MACHINE_HEADERS and value not in ("no", "false"))
        ):
            return f"{name}: {value}"
    match = _SUBJECT.search(subject) or _SAYS_SO.search(text) or _SAYS_SO_IN_CHINESE.search(text)
    return match[0] if match and "?" not in text else None


def absence_note(text: str) -> str | None:
    """The words of a stock note of absence or receipt that says nothing about our message."""
    absent = _ABSENT.search(text)
    if not absent or not _FORMULA.search(text) or _ANSWERS_US.search(text):
        return None
    # Whatever else the writer says of themselves is news.
    personal = (sentence for sentence in sentences(text) if _WRITER.search(sentence))
    return absent[0] if all(_ABSENT.search(said) or _FORMULA.search(said) for said in personal) else None
