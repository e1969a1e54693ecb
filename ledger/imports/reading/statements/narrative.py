"""Field :86: of an MT940, which each country structures in its own way."""

import re
from collections import defaultdict
from typing import NamedTuple

from ledger.imports.reading.text import clean, join_distinct

_LINE_WIDTH = 65
_SUBFIELD_WIDTH = 27
_NUMBERED = re.compile(r"\s*(\w{3,4})?\s?([?~^<>])(?=[0-3]\d)")
_SEPA_KEYWORD = re.compile(r"(EREF|KREF|MREF|CRED|DEBT|SVWZ|ABWA|ABWE|IBAN|BIC|PURP|COAM|OAMT)\+")
_SEPA_NOISE = {"MREF", "CRED", "DEBT", "IBAN", "BIC", "PURP", "COAM", "OAMT"}
# German business codes of returned transfers and debits.
_RETURN_CODES = {"009", "059", "108", "109", "159", "181", "184"}
_SLASHED = re.compile(
    r"/(TRTP|IBAN|BIC|NAME|REMI|EREF|MARF|CSID|ORDP|BENM|CNTP|ADDR|PURP|RTRN|ISDT|ULTD|ULTC|ULTB|PREF|ID|ACCW|ORDB)/"
)


class Narrative(NamedTuple):
    text: str
    payer: str = ""
    payer_account: str = ""
    returned: bool = False


def read_narrative(field: str) -> Narrative:
    unwrapped = field.replace("\n", "")
    if (start := _NUMBERED.match(unwrapped)) and (start[1] or unwrapped.count(start[2]) > 1):
        return _numbered(unwrapped[start.start(2) :], start[2], start[1] or "")
    if unwrapped.startswith("/") and _SLASHED.search(unwrapped):
        return _slashed(unwrapped)
    # A full line was cut wherever it ran out; a shorter one ended with a word.
    return Narrative(clean("".join(line if len(line) == _LINE_WIDTH else f"{line} " for line in field.split("\n"))))


def _numbered(text: str, separator: str, code: str) -> Narrative:
    """German, Austrian and Polish banks: `166?00CREDIT?20purpose?31account?32name`."""
    fields: defaultdict[int, str] = defaultdict(str)
    pieces = re.split(rf"{re.escape(separator)}(\d\d)", text)
    for number, value in zip(pieces[1::2], pieces[2::2], strict=True):
        fields[int(number)] += value if len(value) >= _SUBFIELD_WIDTH else f"{value} "
    purpose = _without_keywords("".join(fields[number] for number in (*range(20, 30), *range(60, 66))))
    return Narrative(
        text=join_distinct([purpose, fields[0]]),
        payer=clean(fields[32] + fields[33]),
        payer_account=clean(fields[38] or fields[31]),
        returned=code in _RETURN_CODES and separator == "?",
    )


def _without_keywords(purpose: str) -> str:
    leading, *pieces = _SEPA_KEYWORD.split(purpose)
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    values = [clean(value) for keyword, value in pairs if keyword not in _SEPA_NOISE]
    return join_distinct(value for value in (leading, *values) if value != "NOTPROVIDED")


def _slashed(text: str) -> Narrative:
    """Dutch banks and SWIFT's own codes: `/NAME/name/REMI/purpose`, or `/CNTP/account/bic/name/city/`."""
    leading, *pieces = _SLASHED.split(text)
    fields: dict[str, str] = {}
    for keyword, value in zip(pieces[::2], pieces[1::2], strict=True):
        fields[keyword] = f"{fields.get(keyword, '')} {value}".strip()
    account, _, name, *_ = [*fields.get("CNTP", "").split("/"), "", ""]
    remittance = re.sub(r"^(?:USTD//|STRD/\w*/)", "", fields.get("REMI", ""))
    values = (value.strip("/ ") for value in (leading, remittance, fields.get("EREF", ""), fields.get("ULTD", "")))
    return Narrative(
        text=join_distinct(value for value in values if value != "NOTPROVIDED"),
        payer=clean((name or fields.get("NAME") or fields.get("ORDP", "")).strip("/")),
        payer_account=clean((account or fields.get("IBAN", "")).strip("/")),
        returned="RTRN" in fields,
    )
