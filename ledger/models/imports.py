"""What importing remembers. None of it is money."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.models.customers import Customer
from ledger.models.invoices import Invoice


class ReportedInvoice(models.Model):
    """An invoice as the last file gave it, which tells what the next file changes from what staff changed."""

    id = models.OneToOneField(Invoice, models.PROTECT, primary_key=True, db_column="id", related_name="reported")
    number = models.CharField(max_length=64)
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="+", db_index=False)
    currency = models.CharField(max_length=3)
    total = models.BigIntegerField()
    paid = models.BigIntegerField()
    issued = models.DateField()
    due = models.DateField()
    po = models.CharField(max_length=64, blank=True)
    void = models.BooleanField()
    # Whether a report of every open invoice has since left it out.
    gone = models.BooleanField()
    as_of = models.DateField()

    def __str__(self) -> str:
        return self.number


class ReportedFact(models.Model):
    """An e-mail address or an unapplied credit that a file has told us of. Each is acted on once."""

    fact = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.fact


class SavedMapping(models.Model):
    """What the columns of one account's statements mean, as staff once said."""

    account = models.CharField(max_length=100, blank=True)
    layout = models.CharField(max_length=32)
    # The fields of a `ColumnMapping`.
    columns = models.JSONField()
    currency = models.CharField(max_length=3, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "layout"], name="one_mapping_per_layout")]

    def __str__(self) -> str:
        return _("Columns of %(account)s") % {"account": self.account or _("an unnamed account")}


class Upload(models.Model):
    """A file on its way from the admin into the books. Its state says what the worker or a person does next."""

    class Kind(models.TextChoices):
        STATEMENT = "statement", _("Bank statement")
        INVOICES = "invoices", _("Invoices")

    class State(models.TextChoices):
        READING = "reading", _("Being read")
        ASKING = "asking", _("Needs an answer")
        REFUSED = "refused", _("Cannot be imported")
        PREVIEW = "preview", _("Ready to import")
        STORING = "storing", _("Being stored")
        MATCHING = "matching", _("Being matched")
        DONE = "done", _("Imported")
        DISCARDED = "discarded", _("Discarded")

    kind = models.CharField(max_length=10, choices=Kind.choices)
    name = models.CharField("file", max_length=255)
    # Emptied once the file is imported or discarded.
    content = models.BinaryField()
    actor = models.CharField("by", max_length=200)
    at = models.DateTimeField("uploaded", default=clock.now)

    account = models.CharField(max_length=100, blank=True)
    currency = models.CharField(max_length=3, blank=True)
    date_order = models.CharField(max_length=3, blank=True)
    encoding = models.CharField(max_length=40, blank=True)
    as_of = models.DateField(null=True)
    columns = models.JSONField(null=True)

    state = models.CharField(max_length=10, choices=State.choices, default=State.READING, db_index=True)
    # Rises with each step, so that of two workers or two clicks only one takes it.
    revision = models.IntegerField(default=0)
    # How often the worker has begun the present step.
    attempts = models.SmallIntegerField(default=0)
    # What to show: the question, the problems, the preview or the result.
    report = models.JSONField(default=dict)
    batch = models.CharField(max_length=64, blank=True)

    class Meta:
        verbose_name = "import"

    def __str__(self) -> str:
        return self.name

    @property
    def with_worker(self) -> bool:
        return self.state in WITH_WORKER

    @property
    def with_person(self) -> bool:
        return self.state in WITH_PERSON


WITH_WORKER = (Upload.State.READING, Upload.State.STORING, Upload.State.MATCHING)
WITH_PERSON = (Upload.State.ASKING, Upload.State.REFUSED, Upload.State.PREVIEW)
