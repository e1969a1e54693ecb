"""Remittance text as runs of letters and digits, and what the words around a number say about it."""

import re
from functools import cached_property

from ledger.matching.numbers import PART, YEARS
from ledger.matching.text import vocabulary

_MOST_TOKENS = 160

_INVOICE_WORDS = vocabulary("""
    BILL BILLS FACT FACTURA FACTURAS FACTURE FACTURES FACTUUR FAKTURA FAPIAO FATTURA FATURA INV INVC INVNO INVOICE
    INVOICENO INVOICES INVS IV QINGQIUSHU RE RECHNUNG RECHNUNGEN RECHNUNGSNR RG RNR
""")
_ORDER_WORDS = vocabulary("BESTELLUNG COMMANDE DINGDAN ORD ORDER ORDERS PEDIDO PO PONO")
_NUMBER_WORDS = vocabulary("HAO HAOMA N NBR NDEG NO NOS NR NUM NUMBER NUMMER")
_PAYMENT_WORDS = vocabulary("""
    ADVANCE AND BAL BALANCE DEPOSIT FINAL FOR FROM FULL GOODS HUOKUAN OF OUR PAGO PAID PARTIAL PAY PAYING PAYMENT
    PAYMENTS PMT PYMT REF REFERENCE REMITTANCE SETTLEMENT THANK THANKS THX YOU YOUR ZAHLUNG
""")
FAMILIAR_WORDS = _INVOICE_WORDS | _ORDER_WORDS | _NUMBER_WORDS | _PAYMENT_WORDS
# A number after one of these is the number of something else.
_OTHER_WORDS = vocabulary("""
    ABA AC ACCOUNT ACCT APT AWB BATCH BL BOX BRANCH CARD CASE CHECK CHEQUE CHK CHQ CLAIM CM CN CODE CONF CONTAINER
    CONTRACT CREDITMEMO CREDITNOTE CUST CUSTOMER ENDING EST ESTIMATE FLOOR ID IMAD INSTALLMENT INSTALMENT JOB KD KDNR
    KUNDENNR KUNDENNUMMER LEASE LOAN LOT MEMBER PART PHASE POLICY PROJECT QTY QUOTATION QUOTE REBATE REFUND RENT RMA
    ROOM SEQ SHIPMENT SO STATEMENT STE STORE SUITE SUPPLIER TAX TEL TICKET TRACE TRN TXN UNIT VENDOR WEEK ZIP
""")
_LABELS = _INVOICE_WORDS | _ORDER_WORDS | _OTHER_WORDS

_MONTH = r"(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)(?:UARY|RUARY|CH|IL|E|Y|UST|T|TEMBER|OBER|EMBER)?"
_DAY, _YEAR, _CODE = r"[0-3]?\d", r"20[1-4]\d", "(?:USD|EUR|GBP)"
_NOT_A_REFERENCE = re.compile(
    rf"""(?<![A-Z0-9])(?:
        (?:{_DAY}[ -]?)?{_MONTH}[ .,/-]*(?:{_DAY},?\ )?(?:{_YEAR}|{_DAY})
      | {_DAY}[ -]?{_MONTH}(?![A-Z])
      | (?:Q[1-4]|FY)[ /-]?(?:{_YEAR}|\d\d)?
      | {_DAY}[./-]{_DAY}[./-](?:20)?\d\d | {_YEAR}[./-][01]?\d[./-]{_DAY} | [01]?\d/{_YEAR} | \d\d?:\d\d
      | (?:0?[1-9]|1[0-2])[/-][0-3]\d(?![/-]\d)
      | (?:{_CODE}|(?:US|NT)?\$)\ ?\d[\d,.]* | \d{{1,3}}(?:,\d{{3}})*\.\d\d | \d{{1,3}}(?:\.\d{{3}})+,\d\d
      | \d+[.,]\d\d\ ?{_CODE} | \d+\.\d\d | \d+\ ?{_CODE}\b(?!\W*\d)
      | \d+\ ?(?:%|(?:PCT|PERCENT|PCS|UNITS|KG|DAYS)\b) | \d\ ?OF\ ?\d | \d\d?(?:ST|ND|RD|TH)\b | NET\ ?\d\d
      | \d+\ (?:[A-Z]+\ ){{1,2}}(?:ST|STREET|AVE|AVENUE|RD|ROAD|BLVD|DR|DRIVE|LANE|WAY)\b
        (?:(?:\ [A-Z]+){{1,3}}\ \d{{5}})?
    )(?!\d)""",
    re.VERBOSE,
)


class Tokens:
    """Positions are token indexes, and `end` is exclusive."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.parts: list[str] = PART.findall(text)[:_MOST_TOKENS]
        # gaps[n] is what stands before parts[n].
        self.gaps: list[str] = PART.split(text, _MOST_TOKENS)

    def joined(self, at: int) -> bool:
        """Whether a token and the one before it are written as one identifier."""
        return 0 < at < len(self.parts) and self.gaps[at] in ("", "-", "/", ".", "_")

    def glued(self, at: int) -> bool:
        return 0 < at < len(self.parts) and not self.gaps[at]

    def starts_item(self, at: int) -> bool:
        """Whether the gap before a token is one that separates a list's items and never falls inside a number."""
        return self.gaps[at].strip()[:1] in (",", ";", "+", "&")

    def continues(self, at: int) -> bool:
        return at < len(self.parts) and not self.starts_item(at)

    def label(self, start: int) -> str:
        """The word that introduces a number: INVOICE, in `INVOICE NO. 42`."""
        at = start - 1
        if at > 0 and self.parts[at] in _NUMBER_WORDS:
            at -= 1
        if at < 0 or ";" in self.gaps[start]:
            return ""
        mended = self.parts[at - 1] + self.parts[at] if at else ""  # P.O., or a word that a line break split
        return mended if mended in _LABELS else self.parts[at]

    def called_invoice(self, start: int) -> bool:
        label = self.label(start)
        return (label in _INVOICE_WORDS or label.endswith(("INV", "INVOICE"))) and not self._opens_date_or_share(start)

    def _opens_date_or_share(self, at: int) -> bool:
        """`INVOICE 10/15/2026` and `INVOICE 50% DEPOSIT` name no invoice 10 or 50."""
        if at == len(self.parts) or len(self.parts[at]) > 2:
            return False
        return self.gaps[at + 1].lstrip().startswith("%") or (
            self.joined(at + 2) and self.inside_other_figure(at, at + 3)
        )

    def called_order(self, start: int) -> bool:
        return self.label(start) in _ORDER_WORDS

    def called_something_else(self, start: int) -> bool:
        return self.label(start) in _OTHER_WORDS or self.gaps[start].endswith("***")  # a masked account

    def reads_as_year(self, start: int, end: int) -> bool:
        """The 2026 of `SERVICES 2026`, but not of `PAYMENT 2026`."""
        after_word = start > 0 and self.gaps[start] == " " and self.parts[start - 1].isalpha()
        return after_word and end == start + 1 and self.parts[start] in YEARS and not self.familiar(start - 1)

    def familiar(self, at: int) -> bool:
        return self.parts[at] in FAMILIAR_WORDS or self.called_invoice(at + 1)

    def stands_alone(self, start: int, end: int) -> bool:
        """Whether the rest of its field is only words such as `PAYMENT` and `THANKS`."""
        first, last = start, end
        while first and ";" not in self.gaps[first]:
            first -= 1
        while last < len(self.parts) and ";" not in self.gaps[last]:
            last += 1
        return FAMILIAR_WORDS.issuperset(self.parts[first:start] + self.parts[end:last])

    def inside_other_figure(self, start: int, end: int) -> bool:
        """Whether these tokens lie within a date, an amount, a percentage or a street address."""
        return any(first <= start and end <= last for first, last in self._other_figures)

    @cached_property
    def _other_figures(self) -> list[tuple[int, int]]:
        return [
            (len(PART.findall(self.text, 0, figure.start())), len(PART.findall(self.text, 0, figure.end())))
            for figure in _NOT_A_REFERENCE.finditer(self.text)
        ]
