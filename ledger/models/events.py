from django.db import models


class Event(models.Model):
    """What a posting announces to the layers above. Rows are marked one by one: a cursor skips late commits."""

    class Kind(models.TextChoices):
        # data: see `settling.conclude`
        DEPOSIT_SETTLED = "deposit.settled"
        DEPOSIT_QUEUED = "deposit.queued"
        DEPOSIT_SET_ASIDE = "deposit.set_aside"
        # data: kind, amount, invoices reopened
        DEPOSIT_TAKEN_BACK = "deposit.taken_back"
        INVOICE_OPENED = "invoice.opened"
        INVOICE_CHANGED = "invoice.changed"
        PAYMENT_ADVISED = "payment.advised"
        HOLD_PLACED = "hold.placed"
        HOLD_RELEASED = "hold.released"

    kind = models.CharField(max_length=32, choices=Kind.choices)
    at = models.DateTimeField()
    # The id of the deposit, invoice, expected payment or hold that the kind names.
    subject_id = models.BigIntegerField()
    data = models.JSONField(default=dict)
    handled = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(handled=False), name="event_unhandled")]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject_id}"
