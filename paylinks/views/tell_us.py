"""The two things that a customer can tell us: "I have paid" and "Something is wrong"."""

from typing import Any

from django import forms
from django.http import HttpResponse

from ledger import clock, money
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.models import Invoice
from ledger.posting.holds import raise_dispute
from paylinks import throttle
from paylinks.advices import advise
from paylinks.bills import Bill, Scope, one_currency
from paylinks.documents import ADVICE_SUFFIXES, MAX_ADVICE_BYTES, Upload
from paylinks.views.public import MAX_FORM_BYTES, Visit, public, see_other

_AMOUNT = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})


class _AboutInvoices(forms.Form):
    template: str
    done: str

    def __init__(self, scope: Scope, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, label_suffix="")
        self.open = {invoice.number: invoice for invoice in scope.open_invoices}
        field = self.fields["invoices"]
        field.choices = [  # type: ignore[attr-defined]
            (number, f"{number} · {money.display(i.outstanding, i.currency)}") for number, i in self.open.items()
        ]
        # So its initial value stands. On any other page, the one left open may not be the one that was chosen.
        field.disabled = isinstance(scope, Bill) and not scope.combined
        field.error_messages["invalid_choice"] = "%(value)s is not an open invoice. Check the list and send it again."
        self.prefill(scope)

    def prefill(self, scope: Scope) -> None:
        raise NotImplementedError

    def submit(self) -> None:
        raise NotImplementedError


class PaidForm(_AboutInvoices):
    template, done = "paid", "advised"

    invoices = forms.MultipleChoiceField(label="Invoices that it pays", widget=forms.CheckboxSelectMultiple)
    amount = forms.CharField(label="Amount sent", max_length=40, widget=_AMOUNT)
    date = forms.DateField(
        label="Date sent", input_formats=["%Y-%m-%d"], widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    advice = forms.FileField(
        label="Remittance advice (optional)",
        required=False,
        help_text="A PDF, picture or spreadsheet of up to 5 MB.",
        widget=forms.FileInput({"accept": ",".join(ADVICE_SUFFIXES)}),
    )

    def prefill(self, scope: Scope) -> None:
        self.initial = {"date": clock.today()}
        if isinstance(scope, Bill):
            self.initial |= {"amount": money.plain(scope.asked, scope.currency)}
        if isinstance(scope, Bill) or len(self.open) == 1:
            self.initial |= {"invoices": list(self.open)}

    def submit(self) -> None:
        data = self.cleaned_data
        invoices: list[Invoice] = [self.open[number] for number in dict.fromkeys(data["invoices"])]
        upload = data["advice"] and Upload(data["advice"].name, data["advice"].read())
        advise(invoices, money.from_typed(data["amount"], one_currency(invoices)), data["date"], upload)


class WrongForm(_AboutInvoices):
    template, done = "wrong", "disputed"

    invoices = forms.ChoiceField(label="Invoice", widget=forms.RadioSelect)
    amount = forms.CharField(label="Amount in question", max_length=40, widget=_AMOUNT)
    reason = forms.CharField(label="What is wrong?", max_length=2000, widget=forms.Textarea({"rows": 5}))

    def prefill(self, scope: Scope) -> None:
        if len(self.open) == 1:
            self.initial = {"invoices": next(iter(self.open))}

    def submit(self) -> None:
        data = self.cleaned_data
        invoice = self.open[data["invoices"]]
        raise_dispute(invoice.pk, money.from_typed(data["amount"], invoice.currency), data["reason"], actor="customer")


def _handle(visit: Visit[Scope], form_class: type[_AboutInvoices]) -> HttpResponse:
    scope, request = visit.scope, visit.request
    if not scope.open_invoices:
        return see_other(scope.path)
    if request.method != "POST":
        return visit.page(form_class.template, form=form_class(scope))
    throttle.spend(form_class.template, scope.customer.pk, per_hour=10)
    form = form_class(scope, request.POST, request.FILES)
    if form.is_valid():
        try:
            form.submit()
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            nudge("handle_events")
            return visit.done(form.done)
    return visit.page(form.template, 400, form=form)


@public("GET", "POST", max_bytes=MAX_ADVICE_BYTES + MAX_FORM_BYTES)
def paid(visit: Visit[Scope]) -> HttpResponse:
    return _handle(visit, PaidForm)


@public("GET", "POST")
def wrong(visit: Visit[Scope]) -> HttpResponse:
    return _handle(visit, WrongForm)
