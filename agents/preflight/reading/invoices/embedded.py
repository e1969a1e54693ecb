"""The invoice as data inside its PDF: Factur-X and ZUGFeRD 1 and 2 (CII), and UBL."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, TypeVar

from agents.preflight.reading.records import Found, InvoiceReading
from ledger.errors import Refused
from ledger.imports.reading.currencies import named_currency
from ledger.imports.reading.dates import readings
from ledger.imports.reading.safe_xml import parse_xml
from ledger.imports.reading.text import clean, decode
from ledger.money import from_decimal

if TYPE_CHECKING:
    from lxml.etree import _Element

T = TypeVar("T")

# Paths go by local names. `*` steps over the wrappers that ZUGFeRD 1 and 2 name differently, and never into a line.
_SUMS = "*/*/SpecifiedTradeSettlementHeaderMonetarySummation/{0} */ApplicableSupplyChainTradeSettlement/*/{0}"
_CII = {
    "type": "ExchangedDocument/TypeCode HeaderExchangedDocument/TypeCode",
    "number": "ExchangedDocument/ID HeaderExchangedDocument/ID",
    "issued": "*/IssueDateTime",
    "due": "*/*/SpecifiedTradePaymentTerms/DueDateDateTime",
    "customer": "*/*/BuyerTradeParty/Name",
    "po": "*/*/BuyerOrderReferencedDocument/IssuerAssignedID */*/BuyerOrderReferencedDocument/ID",
    "currency": "*/*/InvoiceCurrencyCode",
    "total": _SUMS.format("GrandTotalAmount"),
    "paid": _SUMS.format("TotalPrepaidAmount"),
    "outstanding": _SUMS.format("DuePayableAmount"),
}
_UBL = {
    "type": "InvoiceTypeCode CreditNoteTypeCode",
    "number": "ID",
    "issued": "IssueDate",
    "due": "DueDate PaymentMeans/PaymentDueDate PaymentTerms/PaymentDueDate",
    "customer": "AccountingCustomerParty/Party/PartyLegalEntity/RegistrationName "
    "AccountingCustomerParty/Party/PartyName/Name",
    "po": "OrderReference/ID",
    "currency": "DocumentCurrencyCode",
    "total": "LegalMonetaryTotal/TaxInclusiveAmount",
    "paid": "LegalMonetaryTotal/PrepaidAmount",
    "outstanding": "LegalMonetaryTotal/PayableAmount",
}
_SYNTAXES = {"CrossIndustryInvoice": _CII, "CrossIndustryDocument": _CII, "Invoice": _UBL, "CreditNote": _UBL}
# The credit notes of code list UNTDID 1001. Their amounts are stored positive.
_CREDIT_TYPES = frozenset({"81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "502", "503", "532"})


def read_embedded(files: Iterable[tuple[str, bytes]]) -> InvoiceReading:
    """The first attached invoice; a blank reading when there is none."""
    notes = []
    for name, content in files:
        try:
            root = parse_xml(decode(content, None)[0])
        except Refused:
            notes.append(f"The embedded file {name} is damaged and was not used.")
            continue
        if _local_name(root) in _SYNTAXES and (reading := _Data(name, root).reading()).number:
            return reading
    return InvoiceReading(pages=(), notes=tuple(notes))


class _Data:
    def __init__(self, name: str, root: "_Element") -> None:
        self.name, self.root = name, root
        # Drafts of ZUGFeRD 1 share their root's name with UBL.
        self.paths = _CII if root.find("{*}HeaderExchangedDocument") is not None else _SYNTAXES[_local_name(root)]

    def reading(self) -> InvoiceReading:
        code = self._read("type", str)
        is_credit = _local_name(self.root) == "CreditNote" or bool(code and code.value in _CREDIT_TYPES)
        amounts = [self._read(field, _amount) for field in ("total", "paid", "outstanding")]
        if is_credit and not (amounts[0] and amounts[0].value < 0):
            amounts = [found and replace(found, value=-found.value) for found in amounts]
        return InvoiceReading(
            pages=(),
            number=self._read("number", str),
            customer=self._read("customer", str),
            issued=self._read("issued", _day),
            due=self._read("due", _day),
            currency=self._read("currency", lambda code: named_currency(code) or None),
            total=amounts[0],
            paid=amounts[1],
            outstanding=amounts[2],
            po=self._read("po", lambda text: None if text.upper() in ("NA", "N/A") else text),
        )

    def _read(self, field: str, convert: Callable[[str], T | None]) -> Found[T] | None:
        """Blank where the data gives two values, as it does for instalments."""
        for path in self.paths[field].split():
            steps = "/".join(step if step == "*" else f"{{*}}{step}" for step in path.split("/"))
            texts = {_text(node) for node in self.root.findall(steps) if not _is_discount_date(node)} - {""}
            if len(texts) == 1 and (value := convert(text := texts.pop())) is not None:
                return Found(value, f"{self.name}: {path.rpartition('/')[2]} {text}", None)
        return None


def _local_name(node: "_Element") -> str:
    return str(node.tag).rpartition("}")[2]


def _text(node: "_Element") -> str:
    return clean("".join(map(str, node.itertext())))[:300]


def _is_discount_date(node: "_Element") -> bool:
    """Terms with a discount give the discount's last day as their due date, unless the discount has its own period."""
    discount = node.find("../{*}ApplicableTradePaymentDiscountTerms")
    if discount is None:
        return False
    others = node.findall("../../{*}SpecifiedTradePaymentTerms/{*}DueDateDateTime")
    return len(others) > 1 or discount.find("{*}BasisPeriodMeasure") is None


def _day(text: str) -> date | None:
    written = re.match(r"(\d{4})-?(\d\d)-?(\d\d)", text)
    return readings("-".join(written.groups())).get("") if written else None


def _amount(text: str) -> int | None:
    return from_decimal(Decimal(text)) if re.fullmatch(r"[-+]?\d{1,12}(?:\.\d{0,6}0*)?", text) else None
