"""Money that is no customer's payment: Stripe's payouts, the firm's own transfers, and interest."""

import re

from ledger.matching.evidence import Evidence
from ledger.matching.names import printed_names, without_legal_form
from ledger.matching.references import Clarity
from ledger.matching.text import fold, squash

_STRIPE_NAME = re.compile(r"STRIPE(?:COM|TECHNOLOGY[A-Z]*|PAY[A-Z]*|TRANSFER)?(?:ST[A-Z0-9]{8,})?")
_STRIPE_TEXT = re.compile(
    r"^STRIPE$|\bSTRIPE\W+(?:TRANSFER|PAYOUT|PAYMENTS|INC)\b|\bSTRIPE\b.*\bST-[A-Z0-9]{6}|FROM STRIPE$"
)
_INTEREST = re.compile(
    r"\b(?:INTEREST|INT\.? (?:PAID|EARNED|PYMT|CREDIT)|(?:HABEN)?ZINS(?:EN|GUTSCHRIFT)|INTERETS|INTERESES|RENTE)\b"
    r"|^(?:[A-Z]{0,8}LIXI|CUNKUANXI)"
)
_CUSTOMER_INTEREST = re.compile(r"\b(?:LATE|OVERDUE|INV|INVOICE)\b")
_BANK = re.compile(r"BANK|SPARKASSE|CREDIT UNION|YINH?[AX]")
_OWN_TRANSFER = re.compile(r"\b(?:TRANSFER|XFER) FROM (?:CHK|CHECKING|SAV|SAVINGS|MMA)\b\W*X*(\d{4})?|\bOWN ACCOUNT\b")


def reason_to_set_aside(evidence: Evidence) -> str | None:
    if evidence.payment.rail == "stripe":
        return None
    if evidence.payment.rail == "bank" and _is_payout(evidence):
        return "This is a Stripe payout. The card payments in it are booked one by one."
    # Setting a customer's money aside would hide it, so any sign of a customer sends it on to be matched.
    if evidence.payer_is_named or evidence.clear_mentions(Clarity.DISTINCTIVE):
        return None
    if is_own_money(evidence) and not evidence.clear_mentions(Clarity.PLAIN):
        return "This is a transfer between the firm's own accounts."
    if evidence.payment.rail == "bank" and _is_interest(evidence):
        return "This is interest from the bank."
    return None


def is_from_own_account(evidence: Evidence) -> bool:
    account = evidence.payment.account
    return bool(account) and squash(fold(account)) in evidence.index.own_accounts


def is_own_money(evidence: Evidence) -> bool:
    index, description = evidence.index, evidence.description
    if is_from_own_account(evidence):
        return True
    if description.payer:
        return index.own_names.has(description.payer)
    transfer = _OWN_TRANSFER.search(description.remittance)
    return transfer is not None and (not transfer[1] or any(own.endswith(transfer[1]) for own in index.own_accounts))


def _is_payout(evidence: Evidence) -> bool:
    payer = evidence.description.payer
    if not payer:
        return not evidence.payer_is_named and bool(_STRIPE_TEXT.search(evidence.description.remittance))
    if "STRIPE" not in payer.replace(" ", ""):
        return False
    return any(_STRIPE_NAME.fullmatch("".join(without_legal_form(words))) for words in printed_names(payer))


def _is_interest(evidence: Evidence) -> bool:
    payer, text = evidence.description.payer, evidence.description.remittance
    if payer and not _BANK.search(payer):
        return bool(_INTEREST.fullmatch(payer.removesuffix(" PAYMENT")))
    return bool(_INTEREST.search(text)) and not _CUSTOMER_INTEREST.search(text)
