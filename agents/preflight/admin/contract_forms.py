"""Confirming, correcting and pairing a contract."""

from collections.abc import Callable
from dataclasses import fields
from decimal import Decimal
from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from agents.preflight import confirming, pairing, proposals
from agents.preflight.admin.confirm_form import ConfirmForm
from agents.preflight.contracts import contract_for
from agents.preflight.models import Contract, Paper
from agents.preflight.terms import ContractTerms
from ledger.admin.acts import Act, decimal_field, page_of
from ledger.errors import Refused
from ledger.models import Invoice

_: Callable[[str], Any] = gettext_lazy

# Whether there is a clause, and whether it names the AAA.
_CLAUSES = {"silent": (None, None), "aaa": (True, True), "other": (True, False), "none": (False, False)}


def _percent_field(label: Any, **options: Any) -> forms.DecimalField:
    return decimal_field(label, required=False, min_value=0, max_value=100, decimal_places=4, **options)


def _clause(arbitration: bool | None, names_aaa: bool | None) -> str:
    return "" if arbitration is None else "silent" if not arbitration else "aaa" if names_aaa else "other"


class _TermsFields(forms.Form):
    name = forms.CharField(label=_("Title"), max_length=200)
    parties = forms.CharField(label=_("Parties"), max_length=2000, required=False, widget=forms.Textarea({"rows": 2}))
    governing_law = forms.CharField(label=_("Governing law"), max_length=100, required=False)
    clause = forms.ChoiceField(
        label=_("Arbitration"),
        choices=[
            ("", ""),
            ("silent", _("No clause in this document")),
            ("aaa", _("Yes, before the AAA or its ICDR")),
            ("other", _("Yes, before another body, or none is named")),
            ("none", _("It rules arbitration out")),
        ],
    )
    seat = forms.CharField(label=_("Place of arbitration"), max_length=200, required=False)
    late_fee_percent = _percent_field(_("Late fee, percent"))
    late_fee_period = forms.ChoiceField(
        label=_("The late fee is charged"), choices=[("", ""), *Contract.Period.choices], required=False
    )
    late_fee_grace_days = forms.IntegerField(
        label=_("Days of grace after the due date"), min_value=0, max_value=999, required=False
    )
    late_fee_checked = forms.BooleanField(
        label=_("Demands may state this fee: the law allows the rate, and the contract sets no other limit on it"),
        required=False,
    )
    deposit_percent = _percent_field(_("Deposit, percent"))
    payment_days = forms.IntegerField(label=_("Days to pay"), min_value=0, max_value=999, required=False)

    def terms(self) -> ContractTerms:
        data = self.cleaned_data
        arbitration, names_aaa = _CLAUSES[data["clause"]]
        typed = {field.name: data[field.name] for field in fields(ContractTerms) if field.name in data}
        return ContractTerms(title=data["name"], arbitration=arbitration, names_aaa=names_aaa, **typed)


class ConfirmContract(ConfirmForm, _TermsFields):
    slug, title, permission = "contract", _("Confirm the contract"), "preflight.add_contract"
    field_order = ["name", "customer", "email", "parties", "amends", "for_open_invoices"]
    read_from = {"clause": ("arbitration", "names_aaa"), "seat": ("arbitration_seat",), "amends": ("amendments",)}

    amends = forms.ModelChoiceField(
        Contract.objects.none(), label=_("Amends"), required=False, empty_label=_("Nothing: it stands by itself")
    )
    for_open_invoices = forms.BooleanField(
        label=_("The amendment also holds for open invoices under the earlier terms"), required=False
    )

    # The customer whose contracts the page offered under "Amends".
    offered_for = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, subject: Paper, request: HttpRequest) -> None:
        super().__init__(subject, request)
        earlier = self.fields["amends"].queryset = pairing.current_contracts(self.customer_id)  # type: ignore[attr-defined]
        if not earlier.exists():
            del self.fields["for_open_invoices"]

    def prefill(self) -> dict[str, Any]:
        found = self.findings
        return {field.name: found.get(field.name) for field in fields(ContractTerms)} | {
            "name": PurePosixPath(self.subject.filename).stem,
            "customer": self.proposed_customer,
            "offered_for": self.customer_id,
            "parties": "\n".join(found.get("parties", ())),
            "clause": _clause(found.get("arbitration"), found.get("names_aaa")),
            "seat": found.get("arbitration_seat"),
            "amends": pairing.suggest(self.customer_id) if proposals.is_amendment(found) else None,
        }

    def remarks(self) -> dict[str, str]:
        remarks = super().remarks()
        if self.shown("late_fee_percent"):
            remarks["late_fee_checked"] = gettext(
                "Read the whole clause for a grace period, a notice that must come first, or a cap such as the legal "
                "maximum. If the cap is lower, enter that rate. Without this tick, no demand names a fee."
            )
        if "for_open_invoices" in self.fields:
            remarks["amends"] = gettext("In an amendment, a blank keeps the earlier term. A late fee of 0 removes it.")
        return remarks

    def perform(self) -> str:
        if "for_open_invoices" in self.fields and self.cleaned_data["offered_for"] != self.customer_id:
            self.data = {**dict(self.data.items()), "offered_for": self.customer_id}
            raise Refused(
                gettext("This customer has a contract already. Say whether this amends it, and confirm again.")
            )
        chosen = {name: self.cleaned_data[name] for name in ("customer", "email", "amends")}
        moves = bool(self.cleaned_data.get("for_open_invoices"))
        contract = confirming.confirm_contract(
            self.subject.pk, self.terms(), for_open_invoices=moves, **chosen, **self.stamp
        )
        self.destination = page_of(contract)
        return gettext("The contract was confirmed.")


class Correct(Act[Contract], _TermsFields):
    slug, title, button = "correct", _("Correct the terms"), _("Save")
    explanation = _("For a mistake made in confirming. If the parties changed the terms, drop the amendment's PDF.")

    def prefill(self) -> dict[str, Any]:
        contract = self.subject
        stored = {field.name: getattr(contract, field.name) for field in fields(ContractTerms)}
        stored |= {name: f"{value.normalize():f}" for name, value in stored.items() if isinstance(value, Decimal)}
        return stored | {"name": contract.title, "clause": _clause(contract.arbitration, contract.names_aaa)}

    def perform(self) -> str:
        confirming.correct_contract(self.subject.pk, self.terms(), **self.stamp)
        return gettext("The terms were corrected.")


class PairInvoices(Act[Contract]):
    slug, title, one_click, permission = "pair", _("Pair the ticked invoices"), True, "ledger.change_invoice"

    invoices = forms.ModelMultipleChoiceField(
        Invoice.objects.none(), error_messages={"required": _("Tick the invoices that were issued under it.")}
    )

    def __init__(self, subject: Contract, request: HttpRequest) -> None:
        super().__init__(subject, request)
        self.fields["invoices"].queryset = pairing.unpaired(subject.customer_id)  # type: ignore[attr-defined]

    def perform(self) -> str:
        pairing.pair([invoice.pk for invoice in self.cleaned_data["invoices"]], self.subject, actor=self.actor)
        return gettext("The invoices were paired with the contract.")


class ChooseContract(Act[Invoice]):
    slug, title, button, permission = "contract", _("Choose the contract"), _("Save"), "preflight.view_contract"
    explanation = _("A demand letter takes its late fee and arbitration clause from this contract.")

    contract = forms.ModelChoiceField(
        Contract.objects.none(), label=_("Contract"), required=False, empty_label=_("None")
    )

    def __init__(self, subject: Invoice, request: HttpRequest) -> None:
        super().__init__(subject, request)
        self.fields["contract"].queryset = subject.customer.contracts.order_by("-id")  # type: ignore[attr-defined]

    @classmethod
    def applies(cls, subject: Invoice) -> bool:
        return Contract.objects.filter(customer=subject.customer_id).exists()

    def prefill(self) -> dict[str, Any]:
        return {"contract": contract_for(self.subject)}

    def perform(self) -> str:
        pairing.pair([self.subject.pk], self.cleaned_data["contract"], actor=self.actor)
        return gettext("The invoice's contract was saved.")
