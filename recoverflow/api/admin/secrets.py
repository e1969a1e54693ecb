"""Acts that make a secret, which is shown once."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from ledger.admin.acts import Act, M, page_of
from ledger.admin.pages import DetailAdmin
from ledger.errors import Refused
from ledger.languages import Words, in_english, translated


def ticks(label: Words, choices: Mapping[str, Words]) -> forms.MultipleChoiceField:
    """Tick boxes, each with its words and the code that a programmer knows it by."""

    def labelled() -> list[tuple[str, str]]:
        return [(code, format_html('{} <span class="rf-code">{}</span>', text, code)) for code, text in choices.items()]

    return forms.MultipleChoiceField(
        label=label,
        choices=labelled,
        widget=forms.CheckboxSelectMultiple({"class": "rf-ticks"}),
        error_messages={"required": _("Tick at least one.")},
    )


class ApiAct(Act[M]):
    template = "api/act.html"


class SecretAct(ApiAct[M]):
    """`perform` returns the secret, and leaves its row in `subject`."""

    secret_template = ""


class SecretsAdmin(DetailAdmin):
    def run(self, request: HttpRequest, form: Act[Any], back: str) -> HttpResponse:
        # Answered directly: a redirect would have to carry the secret in a cookie or the session.
        if isinstance(form, SecretAct) and form.is_valid():
            try:
                with in_english():
                    secret = form.perform()
            except Refused as refusal:
                form.add_error(None, translated(refusal))
            else:
                return self.page(request, form.secret_template, form.subject, secret=secret, back=page_of(form.subject))
        return super().run(request, form, back)
