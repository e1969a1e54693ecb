"""What staff can do to an invoice."""

import uuid
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from ledger import clock, money
from ledger.admin.acts import Act, amount_field, date_field, page_of
from ledger.admin.customer_field import customer_field
from ledger.errors import Refused
from ledger.models import Contact, Invoice
from ledger.posting import adjustments, claims, holds, invoicing
from ledger.posting.customers import find_customer, find_or_add_customer
from ledger.posting.subcycles import small_balance_limit


def owner_field() -> "forms.ModelChoiceField[User]":
    return forms.ModelChoiceField(
        User.objects.filter(is_active=True, is_staff=True), label=_("Owner"), empty_label=None
    )


class _TermsForm(Act[Invoice]):
    number = forms.CharField(label=_("Invoice number"), max_length=64)
    customer = customer_field(help_text=_("A name that is not in the list adds a customer."))
    email = forms.EmailField(label=_("E-mail, for a new customer"), required=False)
    po = forms.CharField(label=_("PO number"), max_length=64, required=False)
    currency = forms.CharField(label=_("Currency"), max_length=3)
    total = amount_field(_("Total"))
    paid_before = amount_field(
        _("Already paid"), required=False, help_text=_("An advance received before today, if any.")
    )
    issued = date_field(_("Issued"))
    due = date_field(_("Due"))

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        known = email and find_customer(self.cleaned_data.get("customer", ""))
        if known and not Contact.objects.filter(customer_id=known, email__iexact=email).exists():
            raise forms.ValidationError(_("This customer is not new. Leave this empty, and add it on their page."))
        return email

    def terms(self) -> invoicing.Terms:
        data, currency = self.cleaned_data, self.cleaned_data["currency"].upper()
        paid_before = self.amount("paid_before", currency, optional=True)
        same = self.subject.pk and paid_before == self.subject.paid_before
        return invoicing.Terms(
            number=data["number"],
            customer_id=find_or_add_customer(data["customer"], data["email"], actor=self.actor),
            currency=currency,
            total=self.amount("total", currency),
            issued=data["issued"],
            due=data["due"],
            po=data["po"],
            paid_before=paid_before,
            paid_as_of=self.subject.paid_as_of if same else clock.today() if paid_before else None,
        )


class AddInvoice(_TermsForm):
    slug, title = "add", _("Add invoice")

    def prefill(self) -> dict[str, Any]:
        return {"currency": "USD", "issued": clock.today(), "due": clock.today() + timedelta(days=30)}

    @transaction.atomic
    def perform(self) -> str:
        self.destination = page_of(Invoice(pk=invoicing.create_invoice(self.terms(), actor=self.actor)))
        return "The invoice was added, and its paylink is ready."


class EditInvoice(_TermsForm):
    slug, title, button = "edit", _("Edit"), _("Save")
    explanation = _(
        "A changed amount is booked as a new journal entry. Nothing already booked is altered. "
        "Another name moves the invoice: to rename a customer, use their page."
    )

    @classmethod
    def applies(cls, subject: Invoice) -> bool:
        return not subject.void

    def prefill(self) -> dict[str, Any]:
        invoice = self.subject
        amounts = {name: money.plain(getattr(invoice, name), invoice.currency) for name in ("total", "paid_before")}
        as_stored = {name: getattr(invoice, name) for name in ("number", "po", "currency", "issued", "due")}
        return {"customer": invoice.customer.name, **amounts, **as_stored}

    @transaction.atomic
    def perform(self) -> str:
        invoicing.edit_invoice(self.subject.pk, terms := self.terms(), **self.stamp)
        if terms.customer_id != self.subject.customer_id:
            return "The invoice was moved to another customer, and has a new paylink."
        return "The invoice was saved."


class _WhileOwed(Act[Invoice]):
    @classmethod
    def applies(cls, subject: Invoice) -> bool:
        return subject.outstanding > 0


class RecordPayment(_WhileOwed):
    slug, title = "payment", _("Record a payment")
    explanation = _("For money that no statement or rail will report, such as a cheque or an offset.")

    paid = amount_field(_("Amount"))
    on = date_field(_("Received on"))
    how = forms.CharField(label=_("How it was paid"), max_length=200, help_text=_("For example: cheque 1042."))
    key = forms.UUIDField(widget=forms.HiddenInput)
    # The amount over the balance that the person has been asked about.
    queried = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def prefill(self) -> dict[str, Any]:
        owed = money.plain(self.subject.outstanding, self.subject.currency)
        return {"paid": owed, "on": clock.today(), "key": uuid.uuid4()}

    def perform(self) -> str:
        data, amount = self.cleaned_data, self.amount("paid", self.subject.currency)
        if (excess := amount - self.subject.outstanding) >= money.CENT and data["queried"] != amount:
            # No bank vouches for this figure, and the customer's page would promise them the difference.
            self.data = {**dict(self.data.items()), "queried": amount}
            figure = money.display(excess, self.subject.currency)
            raise Refused(f"That is {figure} more than is outstanding. If it is right, press the button again.")
        deposit = claims.record_payment(
            self.subject.pk, amount, on=data["on"], how=data["how"], key=str(data["key"]), **self.stamp
        )
        return f"The payment was recorded: {deposit.get_outcome_display().lower()}."


class CreditNote(_WhileOwed):
    slug, title, button = "credit-note", _("Credit note"), _("Book the credit note")

    credit = amount_field(_("Amount"))
    note = forms.CharField(label=_("Reason or credit note number"), max_length=200)

    def perform(self) -> str:
        amount = self.amount("credit", self.subject.currency)
        adjustments.issue_credit_note(self.subject.pk, amount, note=self.cleaned_data["note"], **self.stamp)
        return "The credit note was booked."


class WriteOff(_WhileOwed):
    slug, title = "write-off", _("Write off")
    explanation = _("Gives up the whole outstanding balance. It can be undone.")

    note = forms.CharField(label=_("Reason"), max_length=200)

    def perform(self) -> str:
        adjustments.write_off(self.subject.pk, note=self.cleaned_data.get("note", "Small balance"), **self.stamp)
        return f"{money.display(self.subject.outstanding, self.subject.currency)} of {self.subject} was written off."


class WriteOffSmallBalance(WriteOff):
    slug, title, one_click = "write-off-small", _("Write off the remainder"), True
    note = None  # type: ignore[assignment]

    @classmethod
    def applies(cls, subject: Invoice) -> bool:
        return 0 < subject.outstanding < min(subject.total, small_balance_limit(subject.currency))


class RecordDispute(Act[Invoice]):
    slug, title = "dispute", _("Record a dispute")
    explanation = _("The amount shows to the customer as under review, and is not chased.")

    disputed = amount_field(_("Amount in question"))
    reason = forms.CharField(label=_("Reason"), max_length=2000, widget=forms.Textarea({"rows": 4}))
    owner = owner_field()
    review_date = date_field(_("Review on"))

    @classmethod
    def applies(cls, subject: Invoice) -> bool:
        return subject.undisputed > 0

    def prefill(self) -> dict[str, Any]:
        invoice = self.subject
        # After a short payment, what is in question is nearly always what was left unpaid.
        shortfall = money.plain(invoice.undisputed, invoice.currency) if invoice.paid else ""
        return {"disputed": shortfall, "owner": self.request.user, "review_date": clock.today() + holds.REVIEW_AFTER}

    def perform(self) -> str:
        data, amount = self.cleaned_data, self.amount("disputed", self.subject.currency)
        holds.raise_dispute(
            self.subject.pk, amount, data["reason"], owner=data["owner"], review_date=data["review_date"], **self.stamp
        )
        return "The amount is under review."


class UndoAdjustment(Act[Invoice]):
    slug, title, one_click = "undo-adjustment", _("Undo"), True

    entry = forms.IntegerField()

    def perform(self) -> str:
        adjustments.undo_adjustment(self.subject.pk, self.cleaned_data["entry"], **self.stamp)
        return "It was undone with a reversing entry."


class MarkReviewed(Act[Invoice]):
    slug, title, one_click = "reviewed", _("Mark as looked at"), True

    def perform(self) -> str:
        invoicing.mark_reviewed(self.subject.pk, **self.stamp)
        return f"{self.subject} no longer waits for a person."


class ReplaceLink(Act[Invoice]):
    slug, title = "new-link", _("Replace the link")
    explanation = _("The present link stops working at once. Payments already on their way are still matched.")

    def perform(self) -> str:
        invoicing.replace_paylink(self.subject.pk, actor=self.actor)
        return "The invoice has a new paylink."


class Void(Act[Invoice]):
    slug, title = "void", _("Void")
    explanation = _("A void invoice is owed no more and takes no payment. This cannot be undone.")

    note = forms.CharField(label=_("Reason"), max_length=200)

    @classmethod
    def applies(cls, subject: Invoice) -> bool:
        return not subject.void and not subject.paid

    def perform(self) -> str:
        adjustments.void_invoice(self.subject.pk, note=self.cleaned_data["note"], **self.stamp)
        return f"{self.subject} is void."
