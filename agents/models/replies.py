from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.triage.reading import Intent, Priority
from ledger import clock
from ledger.models import Customer, Invoice

_INTENT_LABELS = {Intent.CEASE_CONTACT: "Stop contact", Intent.AUTO_REPLY: "Automatic reply"}


def intent_choices() -> list[tuple[str, str]]:
    return [(i.value, gettext(_INTENT_LABELS.get(i, i.value.replace("_", " ").capitalize()))) for i in Intent]


class Urgency(models.IntegerChoices):
    """Triage's priorities, as numbers that sort."""

    URGENT = 0, _("Urgent")
    HIGH = 1, _("High")
    NORMAL = 2, _("Normal")
    LOW = 3, _("Low")

    @classmethod
    def of(cls, priority: Priority) -> "Urgency":
        return cls[priority.name]


class Reply(models.Model):
    """Something that a customer said, on any channel, and what triage made of it."""

    class Channel(models.TextChoices):
        MAIL = "mail", _("E-mail")
        PASTED = "pasted", _("Pasted in")
        PAGE = "page", _("Paylink page")
        CALL = "call", _("Telephone call")

    class Stage(models.TextChoices):
        """The next thing to do. Each stage commits by itself, so a crash resumes and a freeze precedes its alert."""

        FETCH = "fetch", _("Fetch")
        TRIAGE = "triage", _("Triage")
        RESPOND = "respond", _("Respond")
        SECOND_OPINION = "opinion", _("Second Opinion")
        # For a halt that the second opinion added.
        ALERT = "alert", _("Alert")
        DONE = "done", _("Done")

    key = models.CharField(max_length=120, unique=True)
    channel = models.CharField(max_length=8, choices=Channel.choices)
    stage = models.CharField(max_length=8, choices=Stage.choices, db_index=True)
    attempts = models.IntegerField(default=0)
    next_attempt_at = models.DateTimeField(default=clock.now)
    # What went wrong in fetching or reading it.
    note = models.TextField(blank=True)

    customer = models.ForeignKey(Customer, models.PROTECT, null=True, related_name="replies")
    # Whether a token or a person named the customer. A sender's address alone can be forged.
    placed = models.BooleanField(default=False)
    answers = models.ForeignKey("agents.Message", models.PROTECT, null=True, related_name="replies")
    # The invoices it is about, or until it is placed, those it is likely about.
    invoices = models.ManyToManyField(Invoice, related_name="replies")
    sender = models.CharField(max_length=320, blank=True)
    subject = models.CharField(max_length=500, blank=True)
    text = models.TextField(blank=True)
    headers = models.JSONField(default=dict)
    received_at = models.DateTimeField(default=clock.now)

    own_words = models.TextField(blank=True)
    intent = models.CharField(max_length=16, choices=intent_choices, blank=True)
    priority = models.SmallIntegerField(choices=Urgency.choices, default=Urgency.NORMAL)
    halts = models.JSONField(default=list)
    evidence = models.TextField(blank=True)
    promised_date = models.DateField(null=True)
    missing = models.JSONField(default=list)
    follow_up = models.DateField(null=True)
    # Until triage finds that no human wrote it, it holds the customer's reminders.
    pauses = models.BooleanField(default=True)
    read_at = models.DateTimeField(null=True)
    read_by = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "replies"
        indexes = [models.Index(fields=["priority", "id"], condition=models.Q(read_at=None), name="reply_unread")]

    def __str__(self) -> str:
        return _("Reply from %(sender)s") % {"sender": self.customer or self.sender or _("an unknown sender")}

    def open_invoices(self) -> models.QuerySet[Invoice]:
        """The unpaid ones that it is about. People answer any old mail of ours, so failing those, all of theirs."""
        owed = Invoice.objects.filter(customer=self.customer_id or 0, outstanding__gt=0)
        named = owed.filter(replies=self)
        return named if named.exists() else owed


class UnreadReply(Reply):
    class Meta:
        proxy = True
        verbose_name = "reply to read"
        verbose_name_plural = "replies to read"


class MailCursor(models.Model):
    """The one row that says how far Resend's list of received mail has been read. A restore winds it back."""

    # Every mail that was listed by then is stored.
    read_to = models.DateTimeField()
    # A pass runs from the newest mail back to `read_to`. While one is under way, `after` is the last id dealt with.
    began_at = models.DateTimeField()
    after = models.TextField(blank=True)
    # As `read_to`, or when Resend last said that the key may not list mail.
    checked_at = models.DateTimeField(null=True)
    # Recent mail for the account's other domains, so that each is looked up once: its timestamp, by id.
    not_ours = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Received mail, read to {self.read_to}"


class AttachmentManager(models.Manager["Attachment"]):
    def get_queryset(self) -> "models.QuerySet[Attachment]":
        return super().get_queryset().defer("content")


class Attachment(models.Model):
    reply = models.ForeignKey(Reply, models.PROTECT, related_name="attachments")
    filename = models.CharField(max_length=200)
    content = models.BinaryField()

    objects = AttachmentManager()

    def __str__(self) -> str:
        return self.filename
