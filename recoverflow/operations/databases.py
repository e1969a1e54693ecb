"""Copying a whole database out and in, each by its own tools. A copy is of one moment, and holds up no writer."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.db import connection

from ledger.errors import Refused


def copy_out(target: Path) -> None:
    if connection.vendor == "postgresql":
        _client("pg_dump", "--format=custom", "--no-owner", "--no-privileges", f"--file={target}")
        return
    connection.ensure_connection()
    with closing(sqlite3.connect(target)) as copy:
        connection.connection.backup(copy)
        if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise Refused(f"The database is damaged, so no backup was made: {verdict}")


def is_empty() -> bool:
    if connection.vendor == "postgresql":
        return not connection.introspection.table_names()
    file = Path(connection.settings_dict["NAME"])
    return not (file.exists() and file.stat().st_size)


def prepare(copy: Path) -> Path:
    """What `copy_in` takes. Whatever can fail without touching the database fails here."""
    if connection.vendor != "postgresql":
        return copy
    script = copy.with_suffix(".sql")
    _run(["pg_restore", "--clean", "--if-exists", "--no-owner", "--no-privileges", f"--file={script}", str(copy)], {})
    return script


def keep_aside(folder: Path) -> None:
    """Save the present database, even a damaged one. Nothing else may be using it."""
    if connection.vendor == "postgresql":
        copy_out(folder / "books.pgdump")
        return
    connection.close()
    for file in _sqlite_files():
        shutil.copy2(file, folder)


def copy_in(prepared: Path) -> None:
    if connection.vendor == "postgresql":
        # Tables that a later version added are not in the copy, and would stand in the way of its migrations.
        tables = map(connection.ops.quote_name, connection.introspection.table_names())
        drops = "".join(f"DROP TABLE {table} CASCADE;" for table in tables)
        connection.close()
        options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        _client("psql", *options, f"--command={drops or 'SELECT 1'}", f"--file={prepared}")
        return
    connection.close()
    for file in _sqlite_files():
        file.unlink()
    prepared.replace(connection.settings_dict["NAME"])


def _sqlite_files() -> list[Path]:
    files = (Path(f"{connection.settings_dict['NAME']}{ending}") for ending in ("", "-wal", "-shm"))
    return [file for file in files if file.exists()]


def _client(program: str, *options: str) -> None:
    # Django's own way to run psql, which keeps the password out of the list of processes.
    arguments, secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, options)
    _run([program, "--no-password", *arguments[1:]], secrets or {})


def _run(command: list[str], secrets: dict[str, str]) -> None:
    try:
        done = subprocess.run(command, env={**os.environ, **secrets}, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        raise Refused(f"{command[0]} is not installed. Install PostgreSQL's client programs.") from None
    if done.returncode:
        raise Refused(f"{command[0]} failed: {done.stderr.strip()[-500:]}")
