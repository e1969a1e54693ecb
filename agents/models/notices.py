from django.db import models

from ledger import clock


class Notice(models.Model):
    """Something that staff are told, in English and Traditional Chinese."""

    key = models.CharField(max_length=100, unique=True)
    english = models.TextField()
    chinese = models.TextField()
    # The admin page that it is about.
    path = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=clock.now, db_index=True)
    mailed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.english
