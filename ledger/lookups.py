"""A quicker "contains" on PostgreSQL, for every `icontains`, and so for the admin's searches."""

from typing import Any

from django.db.models import lookups
from django.db.models.functions import Collate


class IContains(lookups.IContains):
    def process_lhs(self, compiler: Any, connection: Any, lhs: Any = None) -> Any:
        # Changing the case of every row by Unicode's rules is most of a search, and ASCII words need only ASCII's.
        if connection.vendor == "postgresql" and isinstance(self.rhs, str) and self.rhs.isascii():
            lhs = Collate(lhs or self.lhs, "C")
        return super().process_lhs(compiler, connection, lhs)
