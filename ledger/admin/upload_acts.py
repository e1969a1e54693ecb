"""What staff can do with a file that they import."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from ledger.admin.acts import Act, date_field, page_of
from ledger.errors import Refused
from ledger.imports import uploads
from ledger.imports.reading.limits import MAX_BYTES, MEGABYTE
from ledger.imports.reading.records import ColumnMapping
from ledger.imports.statements import MAX_ACCOUNT_NAME, account_name
from ledger.languages import Words
from ledger.models import Upload

_ORDERS = [
    ("", _("Work it out from the file")),
    ("mdy", _("Month first: 01/31/2027")),
    ("dmy", _("Day first: 31/01/2027")),
]
_MARKS = [("", _("Work it out from the file")), (".", "1,234.50"), (",", "1.234,50")]
_CONVENTIONS = ("words_in", "words_out", "decimal_mark")
_ROLES = {
    "date": _("Booking date"),
    "amount": _("Amount"),
    "credit": _("Money in"),
    "debit": _("Money out"),
    "direction": _("Says whether in or out"),
    "payer": _("Payer's name"),
    "references": _("Reference or description"),
    "payer_account": _("Payer's account"),
    "currency": _("Currency"),
    "id": _("Bank's id for the line"),
    "status": _("Booked or pending"),
    "balance": _("Running balance"),
    "account": _("Our account"),
}


def _account_field() -> forms.CharField:
    return forms.CharField(
        label=_("Account"),
        max_length=MAX_ACCOUNT_NAME,
        required=False,
        help_text=_("Your name for the bank account, if the firm has several. Use the same one each time."),
    )


def _as_of_field() -> forms.DateField:
    help_text = _("Leave empty for the report's own date, or today.")
    return date_field(_("Paid figures were true on"), required=False, help_text=help_text)


def _words_field(label: Words) -> forms.CharField:
    help_text = _("Only if a column says in or out in the bank's own words. Separate several with commas.")
    return forms.CharField(label=label, max_length=500, required=False, help_text=help_text)


def _check_may_import(request: HttpRequest, kind: str) -> None:
    if kind == Upload.Kind.INVOICES and not request.user.has_perm("ledger.change_invoice"):
        raise Refused("Importing invoices changes them, which your account may not do.")


class UploadFile(Act[Upload]):
    slug, title, button = "upload", _("Import a file"), _("Preview")

    file = forms.FileField(
        label=_("File"),
        max_length=255,
        help_text=format_lazy(_("Up to {0} MB. You see a preview first."), MAX_BYTES // MEGABYTE),
    )
    account = _account_field()
    as_of = _as_of_field()

    def __init__(self, subject: Upload, request: HttpRequest) -> None:
        super().__init__(subject, request)
        invoices = request.GET.get("kind") == Upload.Kind.INVOICES
        self.kind = Upload.Kind.INVOICES if invoices else Upload.Kind.STATEMENT
        del self.fields["account" if invoices else "as_of"]
        vars(self).update(
            title=_("Import invoices") if invoices else _("Import a bank statement"),
            explanation=_("A CSV or Excel file in Recoverflow's layout, or an export from QuickBooks, Xero or Zoho.")
            if invoices
            else _(
                "CSV, Excel, camt, MT940 or OFX, as the bank gives it. Lines that you already have are passed over."
            ),
        )

    def perform(self) -> str:
        _check_may_import(self.request, self.kind)
        file, given = self.cleaned_data["file"], self.cleaned_data
        options = {"account": account_name(given.get("account", "")), "as_of": given.get("as_of")}
        upload = uploads.receive(self.kind, file.name, file.read(MAX_BYTES + 1), actor=self.actor, **options)
        self.destination = page_of(upload)
        return "The file was received. Nothing is stored until you confirm."


class _WhileWaiting(Act[Upload]):
    @classmethod
    def applies(cls, subject: Upload) -> bool:
        return subject.with_person


class Options(_WhileWaiting):
    slug, title, button = "options", _("Change options"), _("Read again")

    account = _account_field()
    as_of = _as_of_field()
    currency = forms.RegexField(
        r"^[A-Za-z]{3}$", label=_("Currency"), strip=True, required=False, help_text=_("A code such as USD.")
    )
    date_order = forms.ChoiceField(label=_("Date order"), choices=_ORDERS, required=False)
    encoding = forms.CharField(
        label=_("Encoding"),
        max_length=40,
        required=False,
        help_text=_("cp1252 for Windows-1252, cp950 for Big5, or another such as cp852."),
    )

    def __init__(self, subject: Upload, request: HttpRequest) -> None:
        super().__init__(subject, request)
        del self.fields["account" if subject.kind == Upload.Kind.INVOICES else "as_of"]

    def prefill(self) -> dict[str, Any]:
        return {name: getattr(self.subject, name) for name in self.fields if name != "seen"}

    def perform(self) -> str:
        options = {name: value for name, value in self.cleaned_data.items() if name != "seen"}
        options |= {"currency": options["currency"].upper(), "account": account_name(options.get("account", ""))}
        uploads.read_again(self.subject.pk, seen=self.stamp["seen"], **options)
        return "The options were applied."


class MapColumns(Act[Upload]):
    slug, title, template = "columns", _("Map the columns"), "desk/columns.html"

    words_in = _words_field(_("Words for money in"))
    words_out = _words_field(_("Words for money out"))
    decimal_mark = forms.ChoiceField(label=_("Decimal mark"), choices=_MARKS, required=False)

    def __init__(self, subject: Upload, request: HttpRequest) -> None:
        super().__init__(subject, request)
        self.headers = subject.report.get("headers", [])
        chosen = {
            column: role
            for role, columns in (subject.columns or {}).items()
            for column in (columns if isinstance(columns, list) else [columns])
        }
        for column, header in enumerate(self.headers):
            self.fields[f"column_{column}"] = forms.ChoiceField(
                label=header or _("Column %(number)s") % {"number": column + 1},
                choices=[("", _("Not needed")), *_ROLES.items()],
                required=False,
                initial=chosen.get(column),
            )

    @classmethod
    def applies(cls, subject: Upload) -> bool:
        return subject.with_person and "headers" in subject.report

    def prefill(self) -> dict[str, Any]:
        return {name: (self.subject.columns or {}).get(name) for name in _CONVENTIONS}

    def conventions(self) -> list[forms.BoundField]:
        return [self[name] for name in _CONVENTIONS]

    def rows(self) -> list[tuple[forms.BoundField, list[str]]]:
        sample = self.subject.report.get("sample", [])
        return [
            (self[f"column_{column}"], [row[column] for row in sample if column < len(row) and row[column]][:3])
            for column in range(len(self.headers))
        ]

    def perform(self) -> str:
        columns: dict[str, Any] = {"references": []}
        for column in range(len(self.headers)):
            if (role := self.cleaned_data[f"column_{column}"]) == "references":
                columns[role].append(column)
            elif role and columns.setdefault(role, column) != column:
                raise Refused(f"Only one column can be “{_ROLES[role]}”.")
        if "date" not in columns or ("amount" in columns) == ("credit" in columns):
            raise Refused("Choose the booking date, and either “Amount” or “Money in”.")
        mapping = vars(ColumnMapping(**columns, **{name: self.cleaned_data[name] for name in _CONVENTIONS}))
        uploads.read_again(self.subject.pk, seen=self.stamp["seen"], columns=mapping)
        return "The mapping is remembered once you import the file."


class Confirm(Act[Upload]):
    slug, title, one_click = "confirm", _("Import"), True

    @classmethod
    def applies(cls, subject: Upload) -> bool:
        return subject.state == Upload.State.PREVIEW

    def perform(self) -> str:
        _check_may_import(self.request, self.subject.kind)
        uploads.confirm(self.subject.pk, **self.stamp)
        return "The import has started. You can leave this page."


class Discard(_WhileWaiting):
    slug, title, one_click = "discard", _("Discard"), True

    def perform(self) -> str:
        uploads.discard(self.subject.pk, seen=self.stamp["seen"])
        return "The file was discarded."
