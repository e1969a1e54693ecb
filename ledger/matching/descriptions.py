"""Splits a bank's one-line description into who paid, what they wrote, and the bank's own numbers."""

import re
from collections import defaultdict
from enum import IntEnum, auto
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from ledger.matching.records import Payment
from ledger.matching.text import fold


class _Field(IntEnum):
    PAYER = auto()
    REMITTANCE = auto()
    # Usually a bank's or a payer's own number, though some payers put the invoice number there.
    ASIDE = auto()
    # Trace numbers, dates, banks and the beneficiary, which is us.
    ROUTING = auto()


_TAGS = {
    _Field.PAYER: "B/O, BO, ORG, ORIG, ORIGINATOR, ORIGINATOR NAME, ORIG CO NAME, ORIG NAME, CO NAME, COMPANY NAME, "
    "ORDP, BY ORDER OF, BY ORDER, ORDER OF, ORDERING CUSTOMER, ORDERING PARTY, REMITTER, SENDER, SENDER NAME, PAYER, "
    "FROM, NAME, DEBTOR, AUFTRAGGEBER, ABWA, NAAM, DE, ORDENANTE, HUIKUANREN",
    _Field.REMITTANCE: "OBI, RFB, REF, REFERENCE, YOUR REF, REMI, ROC, MEMO, DETAILS, PMT DET, PAYMENT DETAILS, "
    "PMT INFO, ADDENDA, REMARK, REMARKS, MESSAGE, NOTE, PURPOSE, DES, DESC, DESCRIPTION, CO ENTRY DESCR, ENTRY DESCR, "
    "ORIG TO BNF INFO, SVWZ, VERWENDUNGSZWECK, OMSCHRIJVING, MOTIF, CONCEPTO, FUYAN, BEIZHU",
    _Field.ASIDE: "ID, IND ID, IND NAME, EREF, KREF, BBI, END TO END ID, KENMERK, SENDER REF, CUSTOMER REF",
    _Field.ROUTING: "VIA, IMAD, OMAD, TRN, SRF, SEQ, SSN, UETR, TRACE, TRACE NO, TRACE NUMBER, FED, FED REF, BANK REF, "
    "OUR REF, SERVICE REF, RELATED REF, TRANSACTION ID, CONF, CONFIRMATION, BNF, BENM, BENEFICIARY, A/C, ACCT, IBAN, "
    "BIC, ABA, OGB, BBK, IBK, SND BK, ORIG BK, BNF BK, SENDING BANK, WIRE TYPE, TRTP, DATE, DESC DATE, TIME, EED, SEC, "
    "ORIG ID, CO ID, PPD ID, CCD ID, WEB ID, INDN, MREF, CRED, OCMT, CHGS, EXCH, ADDR, ADDRESS",
}
_FIELDS = {tag.replace(" ", ""): field for field, tags in _TAGS.items() for tag in tags.split(", ")}

# Tags are read backwards from their delimiter, longest first. A line break can leave a space anywhere inside one.
_TAG_REVERSED = re.compile(
    " ?(" + "|".join(" ?".join(tag[::-1]) for tag in sorted(_FIELDS, key=len, reverse=True)) + ")(?![A-Z])"
)
_TAG_CHARACTERS = ascii_uppercase + " /"
_DIGIT = re.compile(r"\d")
_DELIMITER = re.compile(r"[:=#+](?:(?<!\+)|(?<=(?:EREF|KREF|MREF|CRED|SVWZ|ABWA)\+))")
_SWIFT_CODE = re.compile(r"/(ORDP|BENM|NAME|REMI|EREF|ROC|RFB|IBAN|BIC|TRTP|OCMT|CHGS|EXCH|ADDR)/")
_SENTENCES = (
    re.compile(r"(?:RECEIVED MONEY|MONEY RECEIVED) FROM (?P<payer>.+?)(?: WITH REFERENCE(?P<memo>.*))?"),
    re.compile(r"FASTER PAYMENTS RECEIPT REF\b\.?(?P<memo>.*) FROM (?P<payer>.+)"),
)
# What every tag, code and sentence above has.
_MAY_HAVE_FIELDS = re.compile(r"[:=#+/]| FROM ")
# An ACH entry's addenda follow the receiver's name, which is ours and may have digits, with no tag between.
_ADDENDA = re.compile(
    r"""(?:
        \b(?:RMR|NTE|REF)\*                                       # a segment of a remittance advice
      | \b(?:INV|INVOICES?|P\.?O|ORDER|PMT|PAYMENT)(?![A-Z])
      | \b[A-Z]+\W+(?<=\ )(?=(?:[^\s\d]*\d){4})\S{6}              # a long number, with the word that may label it
    ).*""",
    re.VERBOSE,
)


class Description(NamedTuple):
    """Folded text. `payer` is empty when no field names one; the name may then be anywhere in `remittance`."""

    payer: str
    remittance: str
    aside: str = ""


def describe(payment: Payment) -> Description:
    payer, text = fold(payment.payer).strip(), " ".join(fold(payment.reference).split())
    if payment.rail != "bank":
        return Description(payer, text)
    found = _split(text) if _MAY_HAVE_FIELDS.search(text) else Description("", text)
    if not payer:
        return found
    # Some banks run the payer's memo on into the name.
    memo = payer if _DIGIT.search(payer) else ""
    return Description(payer, found.remittance, f"{found.aside};{memo}".strip(";"))


def _split(text: str) -> Description:
    for pattern in _SENTENCES:
        if sentence := pattern.fullmatch(text):
            return Description(sentence["payer"], (sentence["memo"] or "").strip())
    # An ACH entry's description can fill its ten characters and run into the next tag.
    opening, tagged = _cut_at_tags(_SWIFT_CODE.sub(r" \1:", text).replace("SEC:", " SEC:"))
    if not tagged:
        return Description("", text)
    fields: defaultdict[_Field, list[str]] = defaultdict(list)
    for tag, value in tagged:
        if value:
            fields[_FIELDS[tag]].append(value)
        if tag == "INDNAME" and (addenda := _ADDENDA.search(value)):
            fields[_Field.REMITTANCE].append(addenda[0])
    payers, remittance, aside = fields[_Field.PAYER], fields[_Field.REMITTANCE], fields[_Field.ASIDE]
    if tagged[0][0] == "DES":  # An ACH credit opens with the company's name.
        payers.insert(0, opening)
    elif payers and fields[_Field.ROUTING]:
        aside.append(opening)
    else:
        # Perhaps a person's own words, with "From:" or "Date:" among them, so nothing is thrown away.
        remittance.insert(0, opening)
        aside += fields[_Field.ROUTING] + payers
    numbered = filter(_DIGIT.search, aside)
    return Description(payers[0] if payers else "", ";".join(filter(None, remittance)), ";".join(numbered))


def _cut_at_tags(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The text before the first tag, then each tag with its value."""
    tags, values, start = [], [], 0
    for delimiter in _DELIMITER.finditer(text):
        before = text[start : delimiter.start()]
        tag, length = _tag_ending(before[len(before.rstrip(_TAG_CHARACTERS)) :])
        if tag:
            tags.append(tag)
            values.append(before[:-length].strip(" /"))
            start = delimiter.end()
    values.append(text[start:].strip(" /"))
    return values[0], list(zip(tags, values[1:], strict=True))


@lru_cache(maxsize=256)  # A bank prints the same few tags on every line.
def _tag_ending(words: str) -> tuple[str, int]:
    tag = _TAG_REVERSED.match(words[::-1])
    return (tag[1][::-1].replace(" ", ""), tag.end()) if tag else ("", 0)
