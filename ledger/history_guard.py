"""Triggers with which the database itself refuses to edit history or to turn test books into live ones."""

from django.db.backends.base.base import BaseDatabaseWrapper

_APPEND_ONLY = ("ledger_entry", "ledger_allocation", "ledger_auditrecord")
_HISTORY = "history is append-only"
_MODE = "books are live or test for life"


def _sqlite_triggers() -> list[tuple[str, str, str, str]]:
    triggers = [("ledger_books_mode", "UPDATE OF live ON ledger_books", "NEW.live != OLD.live", _MODE)]
    for table in _APPEND_ONLY:
        triggers += [
            (f"{table}_update", f"UPDATE ON {table}", "1", _HISTORY),
            (f"{table}_delete", f"DELETE ON {table}", "1", _HISTORY),
            # INSERT OR REPLACE removes the old row without firing the delete trigger.
            (f"{table}_replace", f"INSERT ON {table}", f"EXISTS (SELECT 1 FROM {table} WHERE id = NEW.id)", _HISTORY),
        ]
    return triggers


def install(connection: BaseDatabaseWrapper) -> None:
    if "ledger_books" not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for name, action, condition, message in _sqlite_triggers():
                cursor.execute(
                    f"CREATE TRIGGER IF NOT EXISTS {name} BEFORE {action} WHEN {condition} "
                    f"BEGIN SELECT RAISE(ABORT, '{message}'); END"
                )
            return
        cursor.execute(
            "CREATE OR REPLACE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = TG_ARGV[0]; END $$"
        )
        cursor.execute(
            "CREATE OR REPLACE TRIGGER ledger_books_mode BEFORE UPDATE OF live ON ledger_books FOR EACH ROW "
            f"WHEN (NEW.live != OLD.live) EXECUTE FUNCTION ledger_refuse('{_MODE}')"
        )
        for table in _APPEND_ONLY:
            cursor.execute(
                f"CREATE OR REPLACE TRIGGER {table}_history BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
                f"FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse('{_HISTORY}')"
            )
