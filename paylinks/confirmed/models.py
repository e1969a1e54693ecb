from django.db import models
from django.utils.translation import gettext_lazy as _

from ledger import clock


class PaymentDetails(models.Model):
    """A version of payment_methods.json that was confirmed. Live books use the latest, whatever the file now says."""

    text = models.TextField()
    confirmed_by = models.CharField(max_length=200)
    confirmed_at = models.DateTimeField(default=clock.now)

    class Meta:
        default_permissions = ("view", "change")
        verbose_name = verbose_name_plural = _("payment details")

    def __str__(self) -> str:
        return f"{self.confirmed_at:%Y-%m-%d} {self.confirmed_by}"
