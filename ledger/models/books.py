import uuid

from django.db import models

GENESIS = "0" * 64


class Books(models.Model):
    """The one row that describes this set of books. Locking it makes its holder the only writer."""

    uid = models.UUIDField(default=uuid.uuid4)
    live = models.BooleanField()
    # Rises with each posting and is stamped on the rows it changes, so a process can fetch only what it has not seen.
    revision = models.BigIntegerField(default=0)
    audit_count = models.BigIntegerField(default=0)
    audit_head = models.CharField(max_length=64, default=GENESIS)
    # Money from these is the firm's own and no customer's payment.
    own_names = models.JSONField(default=list)
    own_accounts = models.JSONField(default=list)
    # No journal entry is made on or before this day.
    closed_through = models.DateField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_set_of_books")]

    def __str__(self) -> str:
        return "Live books" if self.live else "Test books"

    @classmethod
    def are_live(cls) -> bool:
        return bool(cls.objects.values_list("live", flat=True).get())
