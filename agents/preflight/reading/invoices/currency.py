"""The currency that an invoice is to be paid in."""

import re
from dataclasses import replace

from agents.preflight.reading.invoices.figures import TOTALS, Amount, signs_in
from agents.preflight.reading.invoices.labels import Label
from agents.preflight.reading.invoices.layout import Sheet
from agents.preflight.reading.invoices.origin import currency_of_sign
from agents.preflight.reading.invoices.vocabulary import Role
from agents.preflight.reading.records import Found
from ledger.imports.reading.currencies import named_currency


def read_currency(labels: list[Label], amounts: list[Amount], sheets: list[Sheet]) -> Found[str] | None:
    """From a currency label, else the totals, else the one currency that the document's prices are in."""
    stated = [
        label.found(code, cell)
        for label in labels
        if label.role is Role.CURRENCY
        for text, cell in label.places()
        if text and (code := named_currency(text) or named_currency(text.split()[0].strip(".,()")))
    ]
    totals = [Found(each.sign, each.found.passage, each.found.page) for each in amounts if each.role in TOTALS]
    priced = [
        Found(sign, cell.text, sheet.number)
        for sheet in sheets
        for cell in sheet.cells()
        for sign in signs_in(cell.text)
        if not sign.isalpha() or _is_unit(sign, cell.text)
    ]
    for candidates in (stated, [found for found in totals if found.value], priced):
        if candidates:
            return _one_currency(candidates, priced, "\n".join(sheet.text for sheet in sheets))
    return None


def _is_unit(sign: str, text: str) -> bool:
    """Three capitals are a currency only where a price or a column's heading would have one."""
    unit = rf"\d[.,]\d\d ?{sign}|{sign}\.? ?\d[\d.,]*[.,]\d\d|\({sign}\)|\b(?:in|en) {sign}|^{sign}$"
    return sign not in text.upper() or bool(re.search(unit, text, re.I))


def _one_currency(candidates: list[Found[str]], priced: list[Found[str]], text: str) -> Found[str] | None:
    signs = {found.value for found in candidates}
    codes = [found for found in candidates if named_currency(found.value)]
    if codes:
        # `$` beside euros is a second currency; beside USD it is the same one.
        same = len({found.value for found in codes}) == 1 and ("$" not in signs or _is_dollar(codes[0].value))
        return codes[0] if same else None
    if len(signs) > 1:
        return None
    spelled = [found for found in priced if "$" in signs and _is_dollar(found.value)]
    if spelled:
        return spelled[0] if len({found.value for found in spelled}) == 1 else None
    code = currency_of_sign(signs.pop(), text)
    return replace(candidates[0], value=code) if code else None


def _is_dollar(code: str) -> bool:
    return code in ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP")
