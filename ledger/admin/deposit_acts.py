"""What staff can do with a deposit."""

from typing import Any, ClassVar

from django import forms
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ledger import clock, money
from ledger.admin.acts import Act, amount_field, date_field, decimal_field, is_id
from ledger.admin.columns import typed_amount
from ledger.admin.customer_field import customer_field
from ledger.errors import Refused
from ledger.models import Deposit, Invoice, Place, Rail
from ledger.posting import claims, deductions
from ledger.posting.customers import find_customer

_MOST_ROWS = 100


def _applied(deposit: Deposit) -> str:
    done = f"{deposit} was applied: {deposit.get_outcome_display().lower()}."
    if deposit.refund_due:
        return f"{done} {money.display(deposit.refund_due, deposit.currency)} is flagged for refund."
    return (
        f"{done} {money.display(deposit.suspense, deposit.currency)} is still in the queue."
        if deposit.suspense
        else done
    )


class _WhileUnapplied(Act[Deposit]):
    @classmethod
    def applies(cls, subject: Deposit) -> bool:
        return subject.unapplied > 0


class Accept(_WhileUnapplied):
    slug, title, one_click = "accept", _("Accept"), True

    invoices = forms.RegexField(r"^[0-9]{1,18}(,[0-9]{1,18})*$")

    def perform(self) -> str:
        invoice_ids = [int(part) for part in self.cleaned_data["invoices"].split(",")]
        return _applied(claims.accept(self.subject.pk, invoice_ids, **self.stamp))


class Split(_WhileUnapplied):
    slug, title, template = "split", _("Apply to invoices"), "desk/split.html"

    rate = decimal_field(_("Rate"), required=False, min_value=0, max_digits=21, decimal_places=claims.RATE_PLACES)

    def __init__(self, subject: Deposit, request: HttpRequest) -> None:
        super().__init__(subject, request)
        self.query = request.GET.get("q", "").replace("\0", "").strip()[:100]
        self.invoices = self._candidates()
        self.foreign = any(invoice.currency != subject.currency for invoice in self.invoices)
        for invoice in self.invoices:
            self.fields[f"to_{invoice.pk}"] = amount_field(invoice.number, required=False)

    def _candidates(self) -> list[Invoice]:
        """Search results or, with no search, the suggestions and the likely payer's invoices."""
        if self.is_bound:
            # Whatever was typed counts, even for an invoice that has dropped off the list since.
            ids = [name[3:] for name in self.data if name.startswith("to_") and is_id(name[3:])]
            return list(Invoice.objects.filter(id__in=ids).select_related("customer").order_by("due", "id"))
        if text := self.query:
            wanted = Q()
            for word in text.split():
                wanted &= Q(number__icontains=word) | Q(po__icontains=word) | Q(customer__name__icontains=word)
            wanted |= Q(outstanding=typed_amount(text) or -1)
        else:
            suggested = [pk for suggestion in self.subject.suggestions for pk in suggestion["invoices"]]
            wanted = Q(id__in=suggested) | Q(customer_id=self.subject.customer_id or 0)
        owed = Invoice.objects.filter(wanted, outstanding__gt=0)
        return list(owed.select_related("customer").order_by("due", "id")[:_MOST_ROWS])

    def rows(self) -> list[tuple[Invoice, forms.BoundField]]:
        return [(invoice, self[f"to_{invoice.pk}"]) for invoice in self.invoices]

    def perform(self) -> str:
        currency = self.subject.currency
        places = 6 if self.subject.rail == Rail.USDC else None
        typed = {i.pk: self.amount(f"to_{i.pk}", currency, optional=True, places=places) for i in self.invoices}
        amounts = {pk: amount for pk, amount in typed.items() if amount}
        return _applied(claims.split(self.subject.pk, amounts, rate=self.cleaned_data["rate"], **self.stamp))


class _Place(Act[Deposit]):
    target: ClassVar[Place]

    note = forms.CharField(label=_("Note"), max_length=200, required=False)

    @classmethod
    def applies(cls, subject: Deposit) -> bool:
        return subject.unapplied > subject.held_in(cls.target)

    def customer_id(self) -> int | None:
        return None

    def perform(self) -> str:
        note = self.cleaned_data["note"]
        claims.place(self.subject.pk, self.target, customer_id=self.customer_id(), note=note, **self.stamp)
        return f"{money.display(self.subject.unapplied, self.subject.currency)}: {self.target.label.lower()}."


class HoldAsCredit(_Place):
    slug, title, target = "credit", _("Hold as credit"), Place.CREDIT
    explanation = _("The money stays on the customer's account until you apply it to an invoice.")
    field_order = ["customer"]

    customer = customer_field()

    def prefill(self) -> dict[str, Any]:
        return {"customer": self.subject.customer or ""}

    def customer_id(self) -> int:
        if (found := find_customer(self.cleaned_data["customer"])) is None:
            raise Refused("There is no customer of that name.")
        return found


class FlagForRefund(_Place):
    slug, title, target = "flag-refund", _("Flag for refund"), Place.REFUND_DUE
    explanation = _("Recoverflow sends no money. Make the refund yourself, then record it here.")


class SetAside(_Place):
    slug, title, target = "set-aside", _("Set aside"), Place.SET_ASIDE
    explanation = _("For money that is no customer's payment, such as a loan, a tax refund or a duplicate line.")


class Requeue(_Place):
    slug, title, target = "requeue", _("Put back in the queue"), Place.SUSPENSE


class Undo(Act[Deposit]):
    slug, title, one_click = "undo", _("Undo"), True

    allocation = forms.IntegerField()

    def perform(self) -> str:
        claims.undo(self.cleaned_data["allocation"], **self.stamp)
        return "The allocation was reversed, and its money is in the claim queue."


class RecordRefund(Act[Deposit]):
    slug, title = "refund", _("Record the refund")
    explanation = _(
        "Once you have sent the money back. Confirm the payer's details first: an exchange's wallet is not theirs."
    )

    refunded = amount_field(_("Amount refunded"))
    on = date_field(_("Sent on"))

    @classmethod
    def applies(cls, subject: Deposit) -> bool:
        return subject.refund_due > 0 and subject.rail != Rail.STRIPE

    def prefill(self) -> dict[str, Any]:
        deposit = self.subject
        return {"refunded": money.plain(deposit.refund_due, deposit.currency), "on": max(clock.today(), deposit.date)}

    def perform(self) -> str:
        amount = self.amount("refunded", self.subject.currency)
        deductions.record_refund(self.subject.pk, amount, on=self.cleaned_data["on"], **self.stamp)
        return "The refund was recorded."


class UndoRefund(Act[Deposit]):
    slug, title, one_click = "undo-refund", _("Undo"), True

    refund = forms.IntegerField()

    def perform(self) -> str:
        deductions.undo_refund(self.cleaned_data["refund"], **self.stamp)
        return "The refund is due again."
