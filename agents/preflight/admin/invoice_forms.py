"""Confirming an invoice or a credit note."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from agents.preflight import confirming, pairing, proposals
from agents.preflight.admin.confirm_form import ConfirmForm
from agents.preflight.models import Contract, Paper
from ledger import clock, money
from ledger.admin.acts import amount_field, date_field
from ledger.errors import Refused
from ledger.models import Invoice
from ledger.posting.invoicing import Terms
from paylinks.documents import MAX_PDF_BYTES

_: Callable[[str], Any] = gettext_lazy


class _MoneyForm(ConfirmForm):
    currency = forms.CharField(label=_("Currency"), max_length=3)

    def clean_currency(self) -> str:
        code: str = self.cleaned_data["currency"].upper()
        if not money.known_currency(code):
            raise forms.ValidationError(gettext("Give a currency's code, such as USD."))
        return code


class _InvoiceForm(ConfirmForm):
    number = forms.CharField(label=_("Invoice number"), max_length=64)
    contract = forms.ModelChoiceField(
        Contract.objects.none(), label=_("Contract"), required=False, empty_label=_("None")
    )
    on_paylink = forms.BooleanField(label=_("Offer this PDF to the customer on the paylink"), required=False)

    def __init__(self, subject: Paper, request: HttpRequest) -> None:
        super().__init__(subject, request)
        self.fields["contract"].queryset = Contract.objects.filter(customer=self.customer_id or 0).order_by("-id")  # type: ignore[attr-defined]
        if not (0 < subject.size <= MAX_PDF_BYTES and request.user.has_perm("paylinks.add_document")):
            del self.fields["on_paylink"]

    @property
    def filing(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"customer": data["customer"], "contract": data["contract"], "on_paylink": bool(data.get("on_paylink"))}


class ConfirmInvoice(_InvoiceForm, _MoneyForm):
    slug, title, permission = "invoice", _("Confirm the invoice"), "ledger.add_invoice"
    field_order = ["number", "customer", "email", "po", "issued", "due", "currency", "total", "paid", "outstanding"]
    read_from = {"due": ("due", "payment_days")}

    po = forms.CharField(label=_("PO number"), max_length=64, required=False)
    issued = date_field(_("Issued"))
    due = date_field(_("Due"))
    total = amount_field(_("Total"))
    paid = amount_field(_("Advance already paid"), required=False)
    outstanding = amount_field(_("Amount due"), required=False)

    def prefill(self) -> dict[str, Any]:
        found = self.findings
        as_read = {name: found.get(name) for name in ("number", "po", "issued", "currency", "total", "outstanding")}
        existing = confirming.invoice_numbered(found.get("number") or "")
        paired = Contract.objects.filter(pairings__invoice=existing).first() if existing else None
        return as_read | {
            "customer": self.proposed_customer,
            "due": proposals.due_date(found),
            "paid": proposals.advance(found),
            "contract": paired or pairing.suggest(self.customer_id, proposals.days_allowed(found)),
            "on_paylink": self.subject.state == Paper.State.READ and not hasattr(existing, "pdf"),
        }

    @cached_property
    def existing(self) -> Invoice | None:
        return confirming.invoice_numbered(self.shown("number"))

    def remarks(self) -> dict[str, str]:
        remarks, found, contract = super().remarks(), self.findings, self.initial["contract"]
        if self.initial["due"] and not found.get("due"):
            remarks["due"] = gettext("Worked out from the day of issue and these terms.")
        if self.initial["paid"] and not found.get("paid"):
            remarks["paid"] = gettext("Worked out: the total less the amount due.")
        if not contract:
            return remarks
        remarks["contract"] = gettext("Suggested. Check that the invoice was issued under it.")
        if contract.payment_days not in (None, proposals.days_allowed(found)):
            remarks["due"] = gettext("The contract allows %(days)s days.") % {"days": contract.payment_days}
        if contract.deposit_percent and not self.initial["paid"]:
            message = gettext("The contract asks for a deposit of %(percent)g%%. Enter it only if it was paid.")
            remarks["paid"] = message % {"percent": contract.deposit_percent}
        return remarks

    def terms(self, customer_id: int) -> Terms:
        data, currency = self.cleaned_data, self.cleaned_data["currency"]
        total, paid = self.amount("total", currency), self.amount("paid", currency, optional=True)
        if data["outstanding"] and self.amount("outstanding", currency, optional=True) != total - paid:
            message = gettext("The total less the advance is %(left)s, not the amount due. Correct one of the three.")
            raise Refused(message % {"left": money.display(total - paid, currency)})
        # Billing software reprints an invoice with the payments made since, so the figure is not as of its issue.
        return Terms(
            data["number"], customer_id, currency, total, data["issued"], data["due"], data["po"], paid,
            clock.today() if paid else None,
        )  # fmt: skip

    def perform(self) -> str:
        email = self.cleaned_data["email"]
        invoice = confirming.confirm_invoice(self.subject.pk, self.terms, email=email, **self.filing, **self.stamp)
        return gettext("%(number)s was added, and its paylink is ready.") % {"number": invoice.number}


class FileWithInvoice(_InvoiceForm):
    slug, title, one_click, permission = "file", _("File the PDF with it"), True, "ledger.change_invoice"

    def perform(self) -> str:
        invoice = confirming.file_with_invoice(
            self.subject.pk, self.cleaned_data["number"], **self.filing, **self.stamp
        )
        return gettext("The PDF was filed with %(number)s, whose figures are unchanged.") % {"number": invoice.number}


class ConfirmCreditNote(_MoneyForm):
    slug, title, permission = "credit-note", _("Book the credit note"), "ledger.change_invoice"
    field_order = ["number", "customer", "currency", "total", "against"]

    email = None  # type: ignore[assignment]
    number = forms.CharField(label=_("Credit note number"), max_length=64)
    total = amount_field(_("Amount credited"))
    against = forms.CharField(label=_("Number of the invoice that it reduces"), max_length=64)

    def prefill(self) -> dict[str, Any]:
        as_read = {name: self.findings.get(name) for name in ("number", "currency")}
        return as_read | {"customer": self.proposed_customer, "total": (self.findings.get("total") or "").lstrip("-")}

    def remarks(self) -> dict[str, str]:
        owed = Invoice.objects.filter(customer=self.customer_id or 0, outstanding__gt=0).order_by("-issued")[:8]
        listed = "; ".join(f"{each.number}, {money.display(each.outstanding, each.currency)}" for each in owed)
        return {"against": gettext("Their latest open invoices: %(list)s") % {"list": listed}} if listed else {}

    def perform(self) -> str:
        data = self.cleaned_data
        amount = self.amount("total", data["currency"])
        whose = {"customer": data["customer"], "against": data["against"]}
        invoice = confirming.confirm_credit_note(
            self.subject.pk, data["number"], amount, data["currency"], **whose, **self.stamp
        )
        return gettext("The credit note was booked on %(number)s.") % {"number": invoice.number}
