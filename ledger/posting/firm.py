"""Opening the books, and telling them who the firm is."""

from collections.abc import Iterable

from ledger.errors import Refused
from ledger.models import Books
from ledger.posting.unit import posting


def open_books(*, live: bool) -> Books:
    books, _ = Books.objects.get_or_create(id=1, defaults={"live": live})
    if live and not books.live:
        raise Refused(
            "These are test books and stay so for life. Use a new RECOVERFLOW_HOME and database for live ones."
        )
    return books


def remember_own(names: Iterable[str], accounts: Iterable[str]) -> None:
    """Add to the firm's names and accounts. An old account stays, since money swept from it is still the firm's."""
    names, accounts, known = set(names), set(accounts), Books.objects.get()
    if names <= set(known.own_names) and accounts <= set(known.own_accounts):
        return
    with posting("configuration") as unit:
        books = unit.books
        books.own_names = sorted(names | set(books.own_names))
        books.own_accounts = sorted(accounts | set(books.own_accounts))
        unit.record("books.firm_described", books.pk, names=books.own_names, accounts=books.own_accounts)
