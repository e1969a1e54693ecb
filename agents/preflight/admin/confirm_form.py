"""What the forms that confirm a PDF share: each field stands beside the passage that it came from."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agents.preflight import proposals
from agents.preflight.findings import passages
from agents.preflight.models import Paper
from agents.preflight.reading import MAX_BYTES, MAX_PAGES
from ledger.admin.acts import Act
from ledger.admin.customer_field import customer_field
from ledger.posting.customers import find_customer
from paylinks.documents import MEGABYTE

_FAULTS = {
    "scanned": gettext_lazy(
        "This PDF is a scan, with no text to read. Drop the original file, or type the details in."
    ),
    "encrypted": gettext_lazy("This PDF is encrypted. Drop a copy without the password, or type the details in."),
    "damaged": gettext_lazy("This PDF is damaged or cut off. Download it again, or type the details in."),
    "oversized": gettext_lazy(
        "This PDF is too large to read: over %(megabytes)s MB or %(pages)s pages, or with too much packed inside. "
        "Drop only the pages that matter, or type the details in."
    ),
    "not_pdf": gettext_lazy("This file is not a PDF. Save the document as a PDF, or type the details in."),
    "failed": gettext_lazy("The reader could not finish this PDF. Print it to a new PDF, or type the details in."),
}


class ConfirmForm(Act[Paper]):
    template = "preflight/confirm.html"
    # The findings behind a field, where they go by other names.
    read_from: ClassVar[dict[str, tuple[str, ...]]] = {}

    customer = customer_field()
    email = forms.EmailField(label=gettext_lazy("E-mail, for a new customer"), required=False)

    @classmethod
    def applies(cls, subject: Paper) -> bool:
        return subject.with_person

    @property
    def findings(self) -> proposals.Findings:
        found: proposals.Findings = self.subject.findings
        return found

    def shown(self, field: str) -> str:
        """What the field holds on the screen, before it is validated."""
        return str((self.data if self.is_bound else self.initial).get(field) or "").replace("\0", "").strip()

    @cached_property
    def proposed_customer(self) -> str:
        return proposals.customer_named(self.findings)

    @cached_property
    def customer_id(self) -> int | None:
        return find_customer(self.shown("customer") if self.is_bound else self.proposed_customer)

    def problem(self) -> str:
        fault = _FAULTS.get(self.subject.fault)
        return fault % {"megabytes": MAX_BYTES // MEGABYTE, "pages": MAX_PAGES} if fault else ""

    def remarks(self) -> dict[str, str]:
        """By field, what a person should know besides the passage."""
        name = self.shown("customer")
        if self.customer_id or not name:
            return {}
        if alike := proposals.lookalike(name):
            return {"customer": _("This name would add a customer. Did you mean %(name)s?") % {"name": alike}}
        return {"customer": _("This name is not one of your customers yet.")}

    def rows(self) -> list[dict[str, Any]]:
        remarks, rows = self.remarks(), []
        for field in self.visible_fields():
            if field.name == "email" and self.customer_id and not field.errors:
                continue
            names = self.read_from.get(field.name, (field.name,))
            missed = self.findings.get(names[0], "") is None and not field.value()
            sources = passages(self.findings, names)
            rows.append({"field": field, "sources": sources, "remark": remarks.get(field.name), "missed": missed})
        return rows

    def other_kinds(self) -> list[tuple[str, Any]]:
        return [kind for kind in Paper.Kind.choices if kind[0] != self.slug.replace("-", "_")]
