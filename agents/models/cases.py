from django.db import models
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from agents.cases.cadence import STEPS
from agents.cases.routes import ROUTE_NAMES
from ledger.models import Customer, Invoice


class Behaviour(models.TextChoices):
    NEW = "new", _("No history yet")
    ON_TIME = "on_time", _("Pays on time")
    SLOW = "slow", _("Pays slowly")
    DISPUTES = "disputes", _("Disputes often")
    SILENT = "silent", _("Silent after 30 days")


def route_choices() -> list[tuple[str, str]]:
    return [(route.value, gettext(name)) for route, name in ROUTE_NAMES.items()]


def step_choices() -> list[tuple[str, str]]:
    return [(step.name, gettext(step.label)) for step in STEPS.values()]


def country_choices() -> list[tuple[str, str]]:
    from babel import Locale

    names = Locale.parse(get_language() or "en", sep="-").territories.items()
    groupings = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
    return sorted(
        ((code, name) for code, name in names if code.isalpha() and code not in groupings), key=lambda c: c[1]
    )


class Case(models.Model):
    """The collection of one invoice."""

    class Decision(models.TextChoices):
        NONE = "", _("None yet")
        CHASE = "chase", _("Chase")
        LEAVE = "leave", _("Leave")
        COUNSEL = "counsel", _("Counsel")

    class Status(models.TextChoices):
        REVIEW = "review", _("Arrived overdue")
        SCHEDULED = "scheduled", _("Scheduled")
        DRAFTED = "drafted", _("Reminder drafted")
        WAITING = "waiting", _("On hold")
        PERSON = "person", _("Needs a person")
        HALTED = "halted", _("Halted")
        LET_GO = "let_go", _("Let go")
        LEFT = "left", _("Left alone")
        COUNSEL = "counsel", _("With counsel")
        CLOSED = "closed", _("Closed")

    invoice = models.OneToOneField(Invoice, models.PROTECT, related_name="case")

    # What people have decided or told us.
    decision = models.CharField(max_length=8, choices=Decision.choices, blank=True)
    route_chosen = models.BooleanField(default=False)
    paused_until = models.DateField(null=True)
    promised_date = models.DateField(null=True)
    # The day on which to look again, after a reply or a rejected reminder.
    follow_up = models.DateField(null=True)
    # Why a person must look before the case goes on.
    referral = models.TextField(blank=True)
    # What a demand may say: the next steps that a person ticked, and whether they left the late fee out.
    ticked_steps = models.JSONField(null=True)
    fee_left_out = models.BooleanField(default=False, db_default=False)

    # How far the cadence has come: the date that its days count from, and the day of the last step done.
    anchor = models.DateField()
    done_day = models.SmallIntegerField(null=True)
    # The invoice's customer, due date and sub-cycles when we last looked, by which a change to one is noticed.
    customer_seen = models.BigIntegerField(null=True)
    due_seen = models.DateField()
    subcycles_seen = models.SmallIntegerField(default=0)

    # Worked out afresh by `standing.assess`, and stored so that lists can sort and filter.
    route = models.CharField(max_length=8, choices=route_choices, blank=True)
    behaviour = models.CharField(max_length=8, choices=Behaviour.choices, default=Behaviour.NEW)
    status = models.CharField(max_length=10, choices=Status.choices, blank=True, db_index=True)
    reason = models.TextField(blank=True)
    next_step = models.CharField(max_length=16, choices=step_choices, blank=True)
    next_date = models.DateField(null=True, db_index=True)

    def __str__(self) -> str:
        return _("Case %(number)s") % {"number": self.invoice.number}


class LateArrival(Case):
    """A case as the list of invoices that arrived overdue shows it."""

    class Meta:
        proxy = True
        verbose_name = "invoice that arrived overdue"
        verbose_name_plural = "invoices that arrived overdue"


class Profile(models.Model):
    """What collections knows about a customer beyond the ledger's own record."""

    customer = models.OneToOneField(Customer, models.PROTECT, related_name="profile")
    country = models.CharField(max_length=2, choices=country_choices, blank=True)
    paused_until = models.DateField(null=True)

    def __str__(self) -> str:
        return str(self.customer)
