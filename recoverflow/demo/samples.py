"""The demo's books. Every firm and figure in them is made up."""

from datetime import timedelta

from django.conf import settings

from agents.cases.schedule import run_cadence
from ledger import clock, money
from ledger.imports.coverage import nothing_came_in
from ledger.imports.invoices import import_invoices
from ledger.imports.reading.records import InvoiceFile, InvoiceRow
from ledger.models import Invoice
from paylinks import methods
from paylinks.rails.arc import watcher
from recoverflow import installation
from recoverflow.demo import history, stories
from recoverflow.sandbox.views import send, wallet_of

# number, customer, currency, total, paid before, days until due, PO
_INVOICES = [
    ("INV-2041", "Blue Heron Hardware LLC", "USD", 47_000_00, 23_500_00, -12, "PO-77310"),
    ("INV-2042", "Tall Grass Trailers Inc.", "USD", 8_640_50, 0, -4, "4500118"),
    ("INV-2043", "Tall Grass Trailers Inc.", "USD", 3_215_00, 0, 9, "4500131"),
    ("INV-2044", "Tall Grass Trailers Inc.", "USD", 12_980_25, 0, 21, "4500167"),
    ("INV-2045", "Copper Finch Bicycles Corp.", "USD", 5_400_00, 0, -20, ""),
    ("INV-2046", "Lakeshore Dock Works LLC", "USD", 18_250_00, 0, -8, "LDW-902"),
    ("INV-2047", "Nordlicht Metallbau GmbH", "EUR", 9_870_00, 0, 14, ""),
    ("INV-2048", "Red Mesa Solar Inc.", "USD", 6_125_75, 0, -2, "RM-5521"),
    ("INV-2049", "Red Mesa Solar Inc.", "USD", 2_380_00, 0, 25, "RM-5570"),
]
# A transfer that settles an invoice, one that pays part of another, and one that names nothing.
_TRANSFERS = [("INV-2045", 5_400_00), ("INV-2046", 10_000_00), ("", 6_125_75)]


def set_up() -> str:
    installation.create_or_upgrade(live=False)
    installation.check_ready()
    password = installation.create_first_admin()
    _add_invoices()
    _start_the_cases()
    history.add_paid_history()
    _pay_some()
    first, second = Invoice.objects.order_by("id")[:2]
    return f"""
Recoverflow demo: test books, made-up customers, and a local sandbox in place of Arc and Stripe.

  Paylink        {first.paylink}
  Customer page  {second.customer.account_link}
  Admin          {settings.PUBLIC_URL}/admin/
  Sign in        {installation.FIRST_ADMIN} / {password}

The books are in {settings.HOME} until you stop the demo with Ctrl-C.
"""


def _add_invoices() -> None:
    today, rows = clock.today(), []
    for line, (number, customer, currency, total, paid, days, po) in enumerate(_INVOICES):
        due, email = today + timedelta(days), stories.address_of(customer)
        issued = due - timedelta(30)
        rows.append(
            InvoiceRow(
                line, number, customer, email, currency, total * money.CENT, paid * money.CENT, issued, due, po, False
            )
        )
    file = InvoiceFile(layout="demo", rows=rows, credits=[], notes=[], as_of=None, open_only=False)
    import_invoices([file], as_of=today - timedelta(30), actor="demo")


def _start_the_cases() -> None:
    # Nobody is chased while a payment may have arrived unseen, so the chain and the bank are looked at first.
    if methods.current().usdc:
        watcher.poll()
    nothing_came_in(actor="demo")
    stories.live_through()
    run_cadence()


def _pay_some() -> None:
    if (usdc := methods.current().usdc) is None:
        return
    for number, cents in _TRANSFERS:
        payer = Invoice.objects.filter(number=number).values_list("customer_id", flat=True).first()
        send(wallet_of(payer or 0), usdc.wallet, cents * money.CENT, number)
