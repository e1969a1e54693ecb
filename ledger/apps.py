from typing import Any

from django.apps import AppConfig
from django.db import connections, models
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate

from ledger import history_guard, turnstile
from ledger.lookups import IContains


def _guard_history(using: str, **_: Any) -> None:
    history_guard.install(connections[using])


class LedgerConfig(AppConfig):
    name = "ledger"

    def ready(self) -> None:
        # After every migration, not in one: SQLite alters a table by rebuilding it, which drops its triggers.
        post_migrate.connect(_guard_history, sender=self)
        connection_created.connect(turnstile.install)
        for field in (models.CharField, models.TextField):
            field.register_lookup(IContains)
