"""Shorthand for setting a scene. Amounts are written as people write them: "1250.50"."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from itertools import count

from django.conf import settings
from django.db import connection

from ledger import clock, money
from ledger.models import Deposit, Invoice, Rail
from ledger.posting.customers import find_or_add_customer
from ledger.posting.intake import NewDeposit, store_deposits
from ledger.posting.invoicing import Terms, create_invoice
from ledger.posting.reconciler import reconcile
from paylinks.confirmed.models import PaymentDetails

WALLET = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
CUSTOMER = "Kestrel Pumps LLC"
MERCHANT = {"name": "Jade Valley Tools", "email": "billing@firm.example", "phone": "+1 202 555 0143"}
BANK = {
    "currency": "USD",
    "beneficiary": "Jade Valley Tools Co., Ltd.",
    "bank_name": "First Test Bank",
    "account_number": "550012349876",
    "swift": "TESTTWT0",
}
_keys = count(1)


def methods(live=False, **sections):
    usdc = {"chain_id": 5042 if live else 5042002, "wallet": WALLET, "start_block": 1}
    everything = {"live": live, "merchant": MERCHANT, "bank": [BANK], "usdc": usdc} | sections
    return {name: section for name, section in everything.items() if section is not None}


def write_methods(live=False, *, confirmed=True, **sections):
    text = json.dumps(methods(live, **sections))
    settings.PAYMENT_METHODS_FILE.write_text(text)
    if live and confirmed:
        PaymentDetails.objects.all().delete()
        PaymentDetails.objects.create(text=text, confirmed_by="setup")


def units(amount):
    return money.from_decimal(Decimal(amount))


def day(offset):
    return clock.today() + timedelta(days=offset)


def invoice(number="INV-7001", total="5000", *, customer=CUSTOMER, currency="USD", due=-10, paid="0", po=""):
    """`due` is in days from today. The invoice was issued, and `paid` was true, thirty days before that."""
    email = f"ap@{customer.split()[0].lower()}.example"
    customer_id, issued = find_or_add_customer(customer, email, actor="setup"), day(min(0, due - 30))
    as_of = issued if units(paid) else None
    terms = Terms(number, customer_id, currency, units(total), issued, day(due), po, units(paid), as_of)
    return Invoice.objects.get(id=create_invoice(terms, actor="setup"))


def stored(amount, reference="", *, rail=Rail.BANK, on=0, currency="USD", **more):
    key = more.pop("key", None) or f"line-{next(_keys)}"
    store_deposits([NewDeposit(rail, key, day(on), units(amount), currency, reference=reference, **more)])
    return Deposit.objects.get(rail=rail, key=key)


def deposit(amount, reference="", **more):
    """Money arrives and is reconciled. `on` is in days from today."""
    row = stored(amount, reference, **more)
    reconcile()
    return fresh(row)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def owed(row):
    return money.to_decimal(fresh(row).outstanding)


def by(row, actor="dana"):
    """The arguments of a decision made while looking at the row as it is now."""
    return {"seen": fresh(row).revision, "actor": actor}


def at_once(*jobs):
    """Run the jobs on threads released together, and return each one's result or exception."""
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
