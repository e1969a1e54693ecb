"""The invoices that a mail with no token is probably about. They are suggestions for a person."""

import re
from collections.abc import Sequence

from django.db.models import Q
from django.db.models.functions import Upper

from agents.models import Reply
from ledger.admin.columns import typed_amount
from ledger.models import Invoice

_MOST = 20
_MOST_TERMS = 500
_REFERENCE = re.compile(r"[A-Z0-9]+(?:[-/][A-Z0-9]+)*")
_AMOUNT = re.compile(r"(?<![\d,.])\d[\d,]{0,14}\.\d\d(?!\d)")


def likely_invoices(reply: Reply) -> Sequence[Invoice]:
    """Those it names, else the open ones whose balance it gives, else the open ones of the sender's firm."""
    files = list(reply.attachments.defer(None))
    readable = [
        bytes(f.content[:50_000]).decode(errors="ignore")
        for f in files
        if f.filename.lower().endswith((".csv", ".txt"))
    ]
    text = " ".join(
        [reply.subject, reply.text[:50_000], *(file.filename.replace("_", " ") for file in files), *readable]
    ).upper()
    words = [word for word in dict.fromkeys(_REFERENCE.findall(text)) if len(word) > 3 and not word.isalpha()][
        :_MOST_TERMS
    ]
    amounts = {typed_amount(figure) for figure in _AMOUNT.findall(text)[:_MOST_TERMS]} - {None}
    invoices = Invoice.objects.annotate(named=Upper("number"), order=Upper("po")).order_by("due", "id")
    for condition in (
        Q(named__in=words) | Q(order__in=words, outstanding__gt=0),
        Q(outstanding__in=amounts),
        Q(customer=reply.customer_id or 0, outstanding__gt=0),
    ):
        if found := list(invoices.filter(condition)[:_MOST]):
            return found
    return []
