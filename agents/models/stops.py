"""What stops contact: a halt on a customer, an address that takes no mail, and the deny list."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.models import Customer, Hold


class Halt(models.Model):
    """No contact on any channel until a person lifts it."""

    class Kind(models.TextChoices):
        WELFARE = "welfare", _("Welfare concern")
        BANKRUPTCY = "bankruptcy", _("Bankruptcy")
        ATTORNEY = "attorney", _("Represented by an attorney")
        CEASE_CONTACT = "cease_contact", _("Asked us to stop")

    customer = models.ForeignKey(Customer, models.PROTECT, related_name="halts")
    kind = models.CharField(max_length=16, choices=Kind.choices)
    reason = models.TextField()
    placed_by = models.CharField(max_length=200)
    placed_at = models.DateTimeField(default=clock.now)
    lifted_at = models.DateTimeField(null=True)
    # For a bankruptcy: the ledger's bar on credit offsets, and the day that the deadlines count from.
    hold = models.OneToOneField(Hold, models.PROTECT, null=True, related_name="+")
    filed_on = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["customer", "kind"], condition=models.Q(lifted_at=None), name="halted_once")
        ]

    def __str__(self) -> str:
        return f"{self.customer}: {self.get_kind_display().lower()}"


class BlockedAddress(models.Model):
    """An address that bounced or complained, in lower case."""

    email = models.CharField("e-mail", max_length=320, unique=True)
    reason = models.TextField()
    blocked_at = models.DateTimeField(default=clock.now)

    class Meta:
        verbose_name_plural = "blocked addresses"

    def __str__(self) -> str:
        return self.email


class DenyEntry(models.Model):
    class Kind(models.TextChoices):
        NAME = "name", _("Name")
        COUNTRY = "country", _("Country")
        WALLET = "wallet", _("Wallet")

    kind = models.CharField(max_length=8, choices=Kind.choices)
    value = models.CharField(max_length=200)
    note = models.CharField(max_length=200, blank=True)
    added_by = models.CharField(max_length=200)
    added_at = models.DateTimeField(default=clock.now)

    class Meta:
        verbose_name = "deny list entry"
        verbose_name_plural = "deny list"
        constraints = [models.UniqueConstraint(fields=["kind", "value"], name="denied_once")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.value}"


class DenyHit(models.Model):
    """A hold that an entry placed. It outlives the hold's release, so a customer who was cleared stays cleared."""

    entry = models.ForeignKey(DenyEntry, models.CASCADE, related_name="hits")
    hold = models.OneToOneField(Hold, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.hold)
