"""Creating an installation, and checking that one is fit to run."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

# Commands nudge the worker too, and without this Celery would look for its own default broker.
import recoverflow.celery  # noqa: F401
from agents.models import DenyEntry
from ledger.errors import Refused
from ledger.models import Books
from ledger.posting.firm import open_books, remember_own
from ledger.posting.unit import posting
from paylinks import methods
from paylinks.confirmed import changes
from recoverflow.access import roles
from recoverflow.operations import locks

FIRST_ADMIN = "admin"


def create_or_upgrade(*, live: bool, interview: Callable[..., None] | None = None) -> Books:
    """`interview` writes payment_methods.json, if there is none."""
    (settings.HOME / "queue").mkdir(parents=True, exist_ok=True)
    if not settings.SECRET_KEY_FILE.exists():
        # Whole or not at all: with an empty key no command would start, this one included.
        draft = settings.SECRET_KEY_FILE.with_suffix(".part")
        draft.touch(mode=0o600)
        draft.write_text(settings.SECRET_KEY)
        draft.replace(settings.SECRET_KEY_FILE)
    upgrade_database()
    live = live or Books.objects.filter(live=True).exists()
    first = not Books.objects.exists()
    if not first:
        open_books(live=live)  # refuses --live for test books before any question is asked
    if interview and not settings.PAYMENT_METHODS_FILE.exists():
        interview(live=live)
    # Before the books exist, so that a forgotten or mistaken --live does not fix their kind for life.
    methods.load(live=live)
    with transaction.atomic():
        books = open_books(live=live)
        # Only now: if a later `init` confirmed the file, so could whoever had changed it.
        if first and (change := changes.pending()):
            changes.confirm(seen=change.digest, actor="first init")
    return books


def upgrade_database() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    roles.sync()


def create_first_admin() -> str | None:
    """The new administrator's password, or None if there are staff already."""
    if User.objects.exists():
        return None
    password = secrets.token_urlsafe(12)
    with posting("first init") as books:
        user = User.objects.create_superuser(FIRST_ADMIN, password=password)
        books.record("staff.added", user.pk, note=FIRST_ADMIN, roles=[roles.Role.ADMINISTRATOR])
    return password


def check_ready() -> None:
    if locks.unfinished_restore(settings.HOME).exists():
        raise Refused("A restore was interrupted. Run `recoverflow restore FILE --replace` again.")
    if not settings.SECRET_KEY_FILE.exists():
        raise Refused(f"There is no installation in {settings.HOME}. Run `recoverflow init`, or set RECOVERFLOW_HOME.")
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()) or not Books.objects.exists():
        raise Refused("The database is not set up for this version. Run `recoverflow init`.")
    if settings.SANDBOX_URL and Books.are_live():
        raise Refused("The sandbox cannot be used with live books. Unset RECOVERFLOW_SANDBOX_URL.")
    describe_firm()
    screen_customers()


def describe_firm() -> None:
    """Tell the ledger whose money is the firm's own. A bad file is reported by whatever needs the rest of it."""
    with suppress(methods.BadMethods):
        offered = methods.current()
        remember_own(offered.own_names(), offered.own_accounts())


def screen_customers() -> None:
    """Apply the deny list before any money is matched. With none, a command is spared loading the agents."""
    if DenyEntry.objects.exists():
        from agents import denylist

        denylist.screen()
