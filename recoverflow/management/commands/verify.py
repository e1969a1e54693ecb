from typing import Any

from ledger.errors import Refused
from ledger.models import Books
from ledger.reports.verification import verify
from recoverflow.management import base


class Command(base.Command):
    help = "Recompute every balance, the journal and the audit chain. Exits 0 only if all agree."

    def handle(self, **_: Any) -> None:
        if faults := verify():
            self.stdout.write("\n".join(faults))
            raise Refused(f"The books do not agree ({len(faults)} found). First: {faults[0]}")
        books = Books.objects.get()
        self.stdout.write(f"The books agree. Audit record {books.audit_count} has the hash {books.audit_head}.")
