"""A live installation with its vendors, in real processes."""

import os
import signal
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from datetime import timedelta
from multiprocessing import get_context
from pathlib import Path

from ledger import clock
from tests.faults import desk
from tests.faults.vendors import Vendors
from tests.support.services import HEADER, eventually

AMOUNT = 5_000
# A lease of one minute has to run out before an unanswered mail is tried again.
PATIENCE_SECONDS = 240


def number(serial):
    return f"INV-{70_001 + serial}"


def invoice_list(count):
    """Each invoice has a customer of its own, and is not yet due."""
    issued, due = clock.today() - timedelta(days=30), clock.today() + timedelta(days=30)
    rows = (f"{number(n)},Firm {n:05} LLC,ap@firm{n}.example,USD,{AMOUNT},0,{issued},{due},\n" for n in range(count))
    return HEADER + "".join(rows)


def statement(serials, *, days_ago=0):
    day = clock.today() - timedelta(days=days_ago)
    rows = (f"{day},{AMOUNT}.00,USD,Firm {n:05} LLC,{number(n)}\n" for n in serials)
    return "Date,Amount,Currency,Payer,Reference\n" + "".join(rows)


def _children(parent):
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"\nPPid:\t{parent}\n" in (folder / "status").read_text():
                yield int(folder.name), (folder / "cmdline").read_text().split("\0")


class Firm:
    """`firm.settled()` and the like call the function of that name in `staff`."""

    def __init__(self, installation, vendors, pool):
        self.installation, self.vendors, self._pool = installation, vendors, pool

    def __getattr__(self, name):
        return lambda *arguments: self._pool.submit(desk.do, name, *arguments).result()

    def child(self, argument):
        """The id of the process of our own `serve` that has this argument."""
        children = _children(self.installation.process.pid)
        return next((pid for pid, arguments in children if argument in arguments), None)

    def kill(self, argument):
        os.kill(self.child(argument), signal.SIGKILL)

    def pay_usdc(self, *serials):
        for serial in serials:
            self.vendors.pay_usdc(number(serial), AMOUNT)

    def pay_by_card(self, serial):
        return self.vendors.pay_by_card(number(serial), AMOUNT)

    def until(self, condition):
        return eventually(condition, PATIENCE_SECONDS)

    def until_settled(self, *serials):
        self.until(lambda: {*map(number, serials)} <= {*self.settled()})

    def until_idle(self):
        with suppress(AssertionError):
            self.until(lambda: not self.work_left())
            return
        raise AssertionError(f"Never finished: {self.work_left()}")

    def thank_everyone(self, count):
        """The end of every story: each payment is booked once, and thanked for once."""
        self.until_idle()
        self.approve_all()
        self.until_idle()
        recipients = [mail["to"][0] for mail in self.vendors.mail_to_customers()]
        assert sorted(recipients) == sorted(f"ap@firm{n}.example" for n in range(count))
        assert (self.deposits(), len(self.settled()), self.faults()) == ((count, count), count, [])


@contextmanager
def live_firm(installation, invoices):
    with Vendors() as vendors:
        installation.env |= vendors.settings | {"PUBLIC_URL": "https://pay.firm.example"}
        installation.write_methods(live=True, stripe={"enabled": True})
        installation.run("init", "--live")
        (installation.home / "invoices.csv").write_text(invoice_list(invoices))
        installation.run("import_invoices", "invoices.csv")
        with ProcessPoolExecutor(1, get_context("spawn"), desk.sit_down, [installation.env]) as pool:
            yield Firm(installation, vendors, pool)
