import unicodedata

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.models.links import new_token
from ledger.models.quick import QuickModel


def name_key(name: str) -> str:
    """What two spellings of one customer share: "Acme, Inc." and "ACME Inc" are the same account."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace(",", " ").replace(".", "").split())


class Customer(QuickModel):
    name = models.CharField(max_length=200)
    # Fixed at creation, so that an import still finds a customer whom staff have renamed.
    key = models.TextField(unique=True, editable=False)
    phone = models.CharField(max_length=40, blank=True)
    time_zone = models.CharField(max_length=64, blank=True, help_text=_("Leave empty to use the firm's default."))
    offer_bank = models.BooleanField("offer bank transfer", default=True)
    offer_stripe = models.BooleanField("offer card and bank debit", default=True)
    offer_usdc = models.BooleanField("offer USDC", default=True)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    revision = models.BigIntegerField(default=0, db_index=True, editable=False)

    class Meta:
        indexes = [models.Index(fields=["name"])]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return f"/account/{self.token}/"

    @property
    def account_link(self) -> str:
        return settings.PUBLIC_URL + self.path


class Contact(models.Model):
    class Role(models.TextChoices):
        TO = "to", _("To")
        CC = "cc", _("Cc")

    customer = models.ForeignKey(Customer, models.CASCADE, related_name="contacts")
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField("e-mail")
    role = models.CharField(max_length=2, choices=Role.choices, default=Role.TO)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["customer", "email"], name="contact_once_per_customer")]

    def __str__(self) -> str:
        return self.email


class PayerIdentity(models.Model):
    """A name, bank account or wallet that has been seen paying for a customer."""

    key = models.CharField("payer", max_length=200)
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="identities")
    deposit = models.ForeignKey("ledger.Deposit", models.PROTECT, related_name="+", verbose_name="learned from")
    learned_at = models.DateTimeField(default=clock.now)
    # Kept instead of deleted: other processes must see it go, and the matcher must not learn it again unaided.
    forgotten = models.BooleanField(default=False)
    revision = models.BigIntegerField(db_index=True)

    class Meta:
        verbose_name = "learned payer"
        constraints = [models.UniqueConstraint(fields=["key", "customer"], name="identity_once_per_customer")]

    def __str__(self) -> str:
        return self.key
