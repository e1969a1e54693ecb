from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.admin.columns import tag
from ledger.admin.history import trail
from ledger.admin.menu import Group, Menu, list_of
from recoverflow.api.admin.secrets import ApiAct, SecretAct, SecretsAdmin, ticks
from recoverflow.api.models import Delivery, Endpoint
from recoverflow.api.webhooks import endpoints
from recoverflow.api.webhooks.messages import KINDS

_SHOWN = 25


class _Details(ApiAct[Endpoint]):
    name = forms.CharField(label=_("Name"), max_length=80, help_text=_("The program that will be told."))
    url = forms.CharField(label=_("Address"), max_length=500, widget=forms.URLInput({"placeholder": "https://"}))
    kinds = ticks(_("Tell it when"), KINDS)

    @property
    def details(self) -> tuple[str, str, list[str]]:
        return self.cleaned_data["name"], self.cleaned_data["url"], self.cleaned_data["kinds"]


class Add(_Details, SecretAct[Endpoint]):
    slug, title, secret_template = "add", _("Add a webhook"), "api/new_secret.html"
    explanation = _("From now on, each event that you tick is signed and posted to this address.")

    def prefill(self) -> dict[str, Any]:
        return {"kinds": list(KINDS)}

    def perform(self) -> str:
        self.subject = endpoints.add(*self.details, actor=self.actor)
        return self.subject.secret


class Edit(_Details):
    slug, title, button = "edit", _("Edit"), _("Save")

    def prefill(self) -> dict[str, Any]:
        return {"name": self.subject.name, "url": self.subject.url, "kinds": self.subject.kinds}

    def perform(self) -> str:
        endpoints.edit(self.subject, *self.details, actor=self.actor)
        return gettext("The webhook was saved.")


class ReplaceSecret(SecretAct[Endpoint]):
    slug, title, secret_template = "new-secret", _("Replace the secret"), "api/new_secret.html"
    explanation = _("For 24 hours events are signed with both secrets, which gives the receiver time to change.")

    def perform(self) -> str:
        endpoints.replace_secret(self.subject, **self.stamp)
        return self.subject.secret


class _WhileOn(ApiAct[Endpoint]):
    one_click = True

    @classmethod
    def applies(cls, subject: Endpoint) -> bool:
        return not subject.paused


class SendTest(_WhileOn):
    slug, title = "test", _("Send a test")

    def perform(self) -> str:
        endpoints.send_test(self.subject, actor=self.actor)
        return gettext("A test is on its way. Reload this page to see the answer.")


class Retry(_WhileOn):
    slug, title = "retry", _("Try again now")

    @classmethod
    def applies(cls, subject: Endpoint) -> bool:
        undelivered = subject.deliveries.filter(state__in=[Delivery.State.WAITING, Delivery.State.FAILED])
        return super().applies(subject) and undelivered.exists()

    def perform(self) -> str:
        return gettext("Events to be sent again: %(count)s.") % {
            "count": endpoints.retry(self.subject, actor=self.actor)
        }


class Pause(_WhileOn):
    slug, title = "pause", _("Pause")

    def perform(self) -> str:
        endpoints.set_paused(self.subject, True, actor=self.actor)
        return gettext("The webhook is paused. Its events are kept until you resume it.")


class Resume(ApiAct[Endpoint]):
    slug, title, one_click = "resume", _("Resume"), True

    @classmethod
    def applies(cls, subject: Endpoint) -> bool:
        return subject.paused

    def perform(self) -> str:
        endpoints.set_paused(self.subject, False, actor=self.actor)
        return gettext("The webhook is on again, and is being sent what it missed.")


class Remove(ApiAct[Endpoint]):
    slug, title, permission = "remove", _("Remove"), "api.delete_endpoint"
    explanation = _("Nothing more is sent to this address, not even the events that are waiting.")

    def perform(self) -> str:
        endpoints.remove(self.subject, actor=self.actor)
        self.destination = list_of(Endpoint)
        return gettext("The webhook was removed.")


@admin.register(Endpoint)
class EndpointAdmin(SecretsAdmin):
    menu = Menu(Group.SETTINGS, 71, "webhook")
    detail_template = "api/endpoint.html"
    add_act, acts = Add, [SendTest, Retry, Pause, Resume, Edit, ReplaceSecret, Remove]
    list_display = ["name", "sent_to", "state"]
    ordering = ["name"]

    @admin.display(description=_("sent to"))
    def sent_to(self, endpoint: Endpoint) -> str:
        return endpoint.host

    @admin.display(description=_("state"))
    def state(self, endpoint: Endpoint) -> str:
        if endpoint.paused:
            return tag(gettext("Paused"), "quiet")
        last = endpoint.deliveries.exclude(tried_at=None).order_by("-tried_at", "-id").first()
        if last is None:
            return tag(gettext("Nothing sent yet"), "info")
        delivered = last.state == Delivery.State.DELIVERED
        return tag(gettext("Working"), "good") if delivered else tag(gettext("Failing"), "bad")

    def detail(self, request: HttpRequest, row: Endpoint) -> dict[str, Any]:
        counts = dict(row.deliveries.values_list("state").annotate(Count("id")))
        return {
            "state": self.state(row),
            # The path may be all that guards the receiver, so it is for those who could change it.
            "address": row.url if self.has_change_permission(request) else row.host,
            "kinds": [(kind, KINDS[kind]) for kind in row.kinds],
            "counts": [(label, counts.get(state, 0)) for state, label in Delivery.State.choices],
            "deliveries": row.deliveries.select_related("event").order_by("-id")[:_SHOWN],
            "trail": trail("webhook", row.pk),
        }
