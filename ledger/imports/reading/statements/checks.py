"""What every statement format checks in the same way."""

import re

from ledger.imports.reading.records import StatementLine
from ledger.money import display

_PAYMENT = "(?:wire|ach|item|check|cheque|payment|transfer|deposit|funds)"
_RETURN = re.compile(
    rf"reversal|chargeback|\breturn(?:ed)? (?:of )?(?:posted )?{_PAYMENT}\b|\b{_PAYMENT} (?:return|reversed)"
    r"|retoure|storno|r(?:ü|ue)ck(?:lastschrift|(?:ü|ue)berweisung|buchung)|terugboeking|退匯|退汇|沖正|冲正|退票"
).search
# These few letters are found much faster than the pattern, and rule out nearly every line.
_HINT = re.compile(r"retu|rever|reto|storn|ckl|ckb|ckü|ckue|chargeb|terugb|退|正").search
_FEE = re.compile(r"\b(?:fee|charge|entgelt|gebühr)\b").search


def reads_as_return(text: str) -> bool:
    """Whether the bank's wording marks a payment that came back. The fee for one is not one."""
    text = text.lower()
    return bool(_HINT(text) and _RETURN(text) and not _FEE(text))


def balance_warnings(name: str, opening: int, closing: int, lines: list[StatementLine], currency: str) -> list[str]:
    """A warning, not a refusal: the lines that are there are still real."""
    gap = closing - opening - sum(line.amount for line in lines)
    if not gap:
        return []
    return [f"{name} is {display(abs(gap), currency)} away from its closing balance, so lines may be missing."]


def left_out(count: int) -> list[str]:
    if not count:
        return []
    return [
        f"{count:,} {'line was' if count == 1 else 'lines were'} left out as pending, failed or otherwise not booked."
    ]
