"""The admin never saves a ledger row. Staff do named acts, each a small form that calls one typed function."""

import re
from datetime import date
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from ledger import money
from ledger.errors import Refused
from ledger.languages import Words, in_english, translated
from ledger.posting.invoicing import YEARS

M = TypeVar("M", bound=Model)
# Not a browser's number box, which drops the comma from "1,5" and sends 15.
_FIGURE = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})


def actor_of(request: HttpRequest) -> str:
    return request.user.get_username()


def is_id(text: str) -> bool:
    """Whether text from a request is a number that a 64-bit column can be asked for."""
    return bool(re.fullmatch("[0-9]{1,18}", text))


def page_of(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def _check_year(day: date) -> None:
    if day.year not in YEARS:
        raise forms.ValidationError(_("Check the year. Type all four digits."))


def date_field(label: Words, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, input_formats=["%Y-%m-%d"], widget=widget, validators=[_check_year], **options)


def amount_field(label: Words, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=40, widget=_FIGURE, **options)


def decimal_field(label: Words, **options: Any) -> forms.DecimalField:
    errors = {"invalid": _("Type it in figures only, with a point for decimals.")}
    return forms.DecimalField(label=label, widget=_FIGURE, error_messages=errors, **options)


class Act(forms.Form, Generic[M]):
    slug: ClassVar[str]
    title: ClassVar[Words]
    # The submit button's words, where the title would not do.
    button: ClassVar[Words] = ""
    explanation: ClassVar[Words] = ""
    # A one-click act has no page of its own: a button elsewhere posts to it, with its fields in the query string.
    one_click: ClassVar[bool] = False
    # A permission needed besides the right to change the subject or, if the act leaves that as it is, to see it.
    permission: ClassVar[str] = ""
    changes_subject: ClassVar[bool] = True
    template: ClassVar[str] = "desk/act.html"

    # The version of the subject that the person was looking at.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, subject: M, request: HttpRequest) -> None:
        self.subject, self.request, self.actor = subject, request, actor_of(request)
        self.language = translation.get_language()
        # Where to go afterwards, if not back to the subject.
        self.destination = ""
        data = None
        if request.method == "POST":
            data = request.GET.copy()
            data.update(request.POST)
        super().__init__(data, request.FILES or None, label_suffix="")
        self.initial = {"seen": getattr(subject, "revision", ""), **self.prefill()}

    @classmethod
    def applies(cls, subject: M) -> bool:
        """Whether to offer the act. The function that it calls decides for itself."""
        return True

    def prefill(self) -> dict[str, Any]:
        return {}

    def perform(self) -> str:
        """Do it, and say what was done."""
        raise NotImplementedError

    def carry_out(self) -> str:
        """Perform in English, so that nothing stored or sent depends on who acted, and report in their language."""
        with in_english():
            done = str(self.perform())
        return translated(done)

    @property
    def stamp(self) -> dict[str, Any]:
        """Who decided, looking at which revision."""
        seen = self.cleaned_data["seen"]
        return {"seen": int(seen) if is_id(seen) else -1, "actor": self.actor}

    def amount(self, field: str, currency: str, *, optional: bool = False, places: int | None = None) -> int:
        typed = self.cleaned_data[field]
        if optional and re.fullmatch(r"(\D*0[0.]*\D*)?", typed):
            return 0
        try:
            # A figure that we filled in may have six places: USDC can leave a balance that is not whole cents.
            return money.from_typed(typed, currency, places=6 if typed == self.initial.get(field) else places)
        except Refused as refusal:
            with translation.override(self.language):
                raise Refused(f"{self.fields[field].label}: {refusal}") from None
