from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.models.books import Books


class PostingSheet(models.Model):
    """Journal entries to copy into the accounting system: those up to a day and an entry, less the sheet before's.

    Entries are numbered under the writer's lock, so one that is back-dated later falls to the next sheet.
    """

    through = models.DateField()
    last_entry = models.BigIntegerField()
    started_by = models.CharField(max_length=200)
    entered_by = models.CharField(max_length=200, blank=True)
    entered_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return gettext("Sheet %(number)s") % {"number": self.pk}

    @property
    def covers(self) -> models.Q:
        """The entries on this sheet or an earlier one."""
        return models.Q(id__lte=self.last_entry, date__lte=self.through)


class Reports(Books):
    """The books as the reports show them."""

    class Meta:
        proxy = True
        default_permissions = ("view",)
        verbose_name = verbose_name_plural = _("reports")


class MonthEnd(Books):
    """The books as the month-end page shows them."""

    class Meta:
        proxy = True
        default_permissions = ("view", "change")
        permissions = [("reopen_period", "Can reopen a closed period")]
        verbose_name = verbose_name_plural = _("month-end")

    def __str__(self) -> str:
        closed = self.closed_through
        return gettext("Closed up to %(day)s") % {"day": closed} if closed else gettext("No period is closed")
