from django.db import models
from django.utils.translation import gettext_lazy as _

from ledger import clock


class Coverage(models.Model):
    """The firm's wires are known up to this day, from a statement or from a person who looked at the bank."""

    through = models.DateField("covers up to", db_index=True)
    # The statement's file. Empty when a person said that nothing came in.
    statement = models.TextField(blank=True)
    actor = models.CharField("by", max_length=200)
    at = models.DateTimeField(default=clock.now)

    class Meta:
        verbose_name = verbose_name_plural = "bank coverage"

    def __str__(self) -> str:
        return _("Wires up to %(day)s") % {"day": self.through}
