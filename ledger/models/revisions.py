from collections.abc import Iterator
from itertools import chain

from django.db import models

from ledger.bulk import chunks
from ledger.models.invoices import Invoice


class Revision(models.Model):
    """The invoices that one posting opened or changed.

    An index on the invoice's own revision would tell the same, but PostgreSQL would then have to write to all of an
    invoice's indexes at every payment.
    """

    id = models.BigIntegerField(primary_key=True)
    invoice_ids = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Revision {self.pk}"


def invoices_changed_since(revision: int) -> Iterator[models.QuerySet[Invoice]]:
    """One writer numbers the revisions in commit order, so a reader who asks again from its last misses none."""
    listed = Revision.objects.filter(id__gt=revision).values_list("invoice_ids", flat=True)
    for some in chunks(sorted(set(chain.from_iterable(listed)))):
        yield Invoice.objects.filter(id__in=some)
