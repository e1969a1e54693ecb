"""What staff do and see. These run in a process of their own, on the books of the installation under test."""

from django.db.models import Sum

from agents.concierge import approval
from agents.concierge.review import review
from agents.models import Alert, Message, Reply
from agents.preflight import papers
from agents.preflight.models import Paper
from agents.replies import intake
from ledger.imports import uploads
from ledger.models import Deposit, Entry, Event, Invoice, Upload
from ledger.reports.verification import verify
from paylinks import documents
from paylinks.rails.stripe.worker import waiting
from recoverflow.api.models import Delivery
from recoverflow.api.webhooks import endpoints
from recoverflow.celery import app


def settled():
    return sorted(Invoice.objects.filter(outstanding=0).values_list("number", flat=True))


def deposits():
    """How many are stored, and how many of those are reconciled."""
    return Deposit.objects.count(), Deposit.objects.filter(pending=False).count()


def messages(state):
    return Message.objects.filter(state=state).count()


def approve_all():
    for message in Message.objects.filter(state=Message.State.DRAFT).order_by("id"):
        approval.approve(message.pk, seen=review(message).digest, actor="olga")


def paste_reply(number, text):
    invoice = Invoice.objects.get(number=number)
    intake.paste(invoice.customer, [invoice], text, actor="olga")


def drop_pdf(content):
    papers.receive(documents.Upload("paper.pdf", content), actor="dana")


def upload_statement(content):
    uploads.receive(Upload.Kind.STATEMENT, "statement.csv", content, actor="dana")


def confirm_upload():
    """Whether there was a preview to confirm."""
    if upload := Upload.objects.filter(state=Upload.State.PREVIEW).first():
        uploads.confirm(upload.pk, seen=upload.revision, actor="dana")
    return bool(upload)


def add_webhook(url):
    endpoints.add("Accounts", url, [Event.Kind.DEPOSIT_SETTLED], actor="dana")


def sweep(name):
    """As a worker would run it."""
    app.tasks[name]()


def work_left():
    """The kinds of work that the service has yet to do."""
    backlogs = {
        "deposits": Deposit.objects.filter(pending=True),
        "events": Event.objects.filter(handled=False),
        "Stripe's events": waiting(),
        "uploads": Upload.objects.exclude(state=Upload.State.DONE),
        "PDFs": Paper.objects.filter(state=Paper.State.READING),
        "replies": Reply.objects.exclude(stage=Reply.Stage.DONE),
        "messages": Message.objects.filter(state__in=["wording", "approved", "sending"]),
        "cards": Message.objects.filter(state=Message.State.DRAFT, slack_card=None),
        "alerts": Alert.objects.filter(in_slack=False),
        "webhooks": Delivery.objects.filter(state=Delivery.State.WAITING),
    }
    return [name for name, rows in backlogs.items() if rows.exists()]


def faults():
    return verify()


def books():
    """Without ids and times, which depend on who came first."""
    journal = Entry.objects.values_list("debit", "credit", "invoice__number").annotate(Sum("amount"))
    return {
        "invoices": sorted(Invoice.objects.values_list("number", "outstanding")),
        "deposits": sorted(Deposit.objects.values_list("rail", "reference", "amount", "outcome", "suspense")),
        "journal": sorted(journal, key=str),
        "messages": sorted(Message.objects.values_list("customer__name", "kind", "state")),
        "PDFs": sorted(Paper.objects.values_list("state", "kind", "attempts")),
    }
