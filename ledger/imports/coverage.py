"""How far the firm's wires are known. Past that day a customer may have paid without our seeing it."""

from collections.abc import Iterable
from datetime import date

from ledger.errors import Refused
from ledger.models import Coverage
from ledger.posting.unit import Posting, posting


def last_statement_date() -> date | None:
    """The latest day that an imported statement, or a person's "nothing came in", covers."""
    return Coverage.objects.order_by("-through").values_list("through", flat=True).first()


def nothing_came_in(through: date | None = None, *, actor: str) -> None:
    """A person has looked at the bank and found no wire, up to `through` or today, that the books lack."""
    with posting(actor) as books:
        through = through or books.today
        if through > books.today:
            raise Refused("Nobody can know that of a day in the future.")
        said = Coverage.objects.create(through=through, actor=actor, at=books.now)
        books.record("coverage.nothing_came_in", said.pk, through=through)


def note_statement(books: Posting, name: str, days: Iterable[date]) -> None:
    """A statement covers up to its last line, whenever it is imported. A line dated ahead proves nothing."""
    if through := max((day for day in days if day <= books.today), default=None):
        Coverage.objects.get_or_create(through=through, statement=name, defaults={"actor": books.actor})
