from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ledger.admin.acts import Act
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin
from ledger.languages import translated
from ledger.models import Deposit, Rail
from paylinks.models import StripeEvent
from paylinks.rails.stripe import worker


class _WhileWaiting(Act[StripeEvent]):
    @classmethod
    def applies(cls, subject: StripeEvent) -> bool:
        return subject.handled_at is None


class TryNow(_WhileWaiting):
    slug, title, one_click = "retry", _("Try again now"), True

    def perform(self) -> str:
        worker.try_now(self.subject)
        return "Stripe will be asked again in a moment."


class Dismiss(_WhileWaiting):
    slug, title = "dismiss", _("Dismiss")
    explanation = _(
        "Stops the tries for this payment, so whatever happened to it is not booked until Stripe sends another event. "
        "Do this only for a payment that is not in the firm's Stripe account."
    )

    reason = forms.CharField(label=_("Reason"), max_length=200)

    def perform(self) -> str:
        worker.dismiss(self.subject, self.cleaned_data["reason"], actor=self.actor)
        return "The event was dismissed."


@admin.register(StripeEvent)
class StripeEventAdmin(DetailAdmin):
    menu = Menu(
        Group.BOOKS,
        90,
        "credit_card",
        title=_("Stripe events"),
        shown=lambda: bool(settings.STRIPE_SECRET_KEY or settings.STRIPE_WEBHOOK_SECRETS),
    )
    detail_template = "desk/stripe_event.html"
    acts = [TryNow, Dismiss]
    list_display = ["type", "subject", "received_at", "state"]
    ordering = [F("handled_at").desc(nulls_first=True), "-id"]
    search_fields = ["=key", "=subject"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[StripeEvent]:
        events: QuerySet[StripeEvent] = super().get_queryset(request)
        return events.defer("body")

    @admin.display(description=_("state"))
    def state(self, event: StripeEvent) -> str:
        return translated((event.error or "Done") if event.handled_at else f"Waiting. {event.error}".strip())

    def detail(self, request: HttpRequest, row: StripeEvent) -> dict[str, object]:
        return {"state": self.state(row), "deposit": Deposit.objects.filter(rail=Rail.STRIPE, key=row.subject).first()}
