"""Some months of invoices that were paid, on every rail, so that the first page's charts have a past to show."""

import random
from datetime import timedelta

from agents.payment import handle_events
from ledger import clock, money
from ledger.models import Event, Rail
from ledger.posting.customers import find_or_add_customer
from ledger.posting.intake import NewDeposit, store_deposits
from ledger.posting.invoicing import Terms, open_invoices
from ledger.posting.reconciler import reconcile
from ledger.posting.unit import posting
from recoverflow.demo.stories import ACTOR, address_of

_CUSTOMERS = {
    "Amber Field Silos Inc.": Rail.BANK,
    "Quarry Road Scaffolding LLC": Rail.BANK,
    "Northgate Conveyor Corp.": Rail.BANK,
    "Tidewater Crane Service Inc.": Rail.USDC,
    "Bright Anvil Robotics LLC": Rail.USDC,
    "Maple Court Shelving Co.": Rail.STRIPE,
}
_DOLLARS = {Rail.BANK: (4_000, 19_000), Rail.USDC: (2_500, 12_000), Rail.STRIPE: (1_200, 6_500)}
_PAYMENTS = 54
_DAYS = 84


def add_paid_history() -> None:
    # The past gets no thank-yous or notices, so whatever else has happened is dealt with first.
    handle_events()
    chance, today, names = random.Random(7), clock.today(), list(_CUSTOMERS)
    customers = {name: find_or_add_customer(name, address_of(name), actor=ACTOR) for name in names}
    invoices, deposits = [], []
    for n in range(_PAYMENTS):
        name, number = chance.choice(names), f"INV-{1501 + n}"
        paid_on, rail = today - timedelta(days=_DAYS - n * _DAYS // _PAYMENTS), _CUSTOMERS[name]
        issued, amount = paid_on - timedelta(chance.randint(12, 40)), chance.randint(*_DOLLARS[rail]) * money.UNIT
        invoices.append(Terms(number, customers[name], "USD", amount, issued, issued + timedelta(30)))
        deposits.append(NewDeposit(rail, f"demo:{number}", paid_on, amount, "USD", payer=name, reference=number))
    with posting(ACTOR) as books:
        open_invoices(books, invoices)
    store_deposits(deposits)
    reconcile()
    with posting(ACTOR):
        Event.objects.filter(handled=False).update(handled=True)
