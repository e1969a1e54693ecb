"""Who paid: by the name on the deposit, or by an account, wallet or name that earlier payments taught us."""

import re
from itertools import filterfalse

from ledger.matching.descriptions import Description, describe
from ledger.matching.directory import Likeness
from ledger.matching.index import Index
from ledger.matching.names import is_legal_form, printed_names, without_legal_form
from ledger.matching.records import Payment
from ledger.matching.text import fold, squash, vocabulary

MAX_KEY = 200
_TRACE = re.compile(r"\d{6}")

# What banks print where they have no name or account to give.
_PLACEHOLDERS = vocabulary("""
    A ACCOUNT ACH ANONYMOUS AVAILABLE BANK BRANCH CASH CHECK CHEQUE CHIPS CLIENT CLIENTS COUNTER CREDIT CUSTOMER
    CUSTOMERS DEPOSIT DOMESTIC FEDWIRE FOREIGN FROM FUNDS IN INCOMING INTEREST INTERNATIONAL INWARD MISC MOBILE N NA
    NAME NO NONE NONREF NOT NOTPROVIDED NULL OF ONE ONLINE OUR PAYER PAYMENT PROVIDED REMITTANCE REMOTE SENDER SEPA
    SWIFT TRANSFER UNKNOWN WIRE
""")


def identities(payment: Payment) -> tuple[str, ...]:
    """The keys worth remembering once we are sure whose payment this is."""
    return identities_in(payment, describe(payment))


def identities_in(payment: Payment, description: Description) -> tuple[str, ...]:
    if payment.rail == "stripe":  # A card payment always names its invoice, and a cardholder is not a company.
        return ()
    keys = (payment.account and _account_key(payment), _name_key(description.payer) if payment.rail == "bank" else "")
    return tuple([key[:MAX_KEY] for key in keys if key])


def _account_key(payment: Payment) -> str:
    if payment.rail == "usdc":
        address = payment.account.strip().lower()
        return f"wallet:{address}" if address.removeprefix("0x").strip("0") else ""
    account = squash(fold(payment.account))
    # A masked number's last four digits are shared by strangers.
    return f"account:{account}" if sum(map(str.isdigit, account)) > 4 and account.strip("0") else ""


def _name_key(payer: str) -> str:
    if not (names := printed_names(payer)):
        return ""
    words, telling = list(filterfalse(_TRACE.search, without_legal_form(names[-1]))), ""
    for word in words:
        if not (word in _PLACEHOLDERS or word.isdigit() or is_legal_form(word)) and len(telling := telling + word) >= 3:
            return f"name:{' '.join(words)}"
    return ""


def recognise(payment: Payment, description: Description, keys: tuple[str, ...], index: Index) -> dict[int, Likeness]:
    """Every customer that the payer, whose identities are `keys`, could be."""
    if payment.rail == "stripe":
        return {}
    found = index.customers.called(description.payer)
    if payment.rail == "bank" and Likeness.NAMED not in found.values():
        # A description with no payer field, or a processor that names its client in the memo.
        found |= index.customers.mentioned_in(description.remittance)
    for key in keys:
        if len(customers := index.identities[key]) == 1:
            (customer_id,) = customers
            found[customer_id] = max(found.get(customer_id, Likeness.NONE), Likeness.LEARNED)
    return found
