"""A backup is one zip file: the database, the secret key, payment_methods.json and a manifest."""

import os
import tempfile
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from typing import Literal
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from pydantic import BaseModel, ValidationError

from ledger import clock
from ledger.errors import Refused
from ledger.models import Books
from recoverflow.operations import databases

DATABASE, MANIFEST = "database", "manifest.json"


class Manifest(BaseModel):
    format: Literal[1] = 1
    made_at: datetime
    books: UUID
    engine: str
    migrations: set[tuple[str, str]]


def other_files() -> list[Path]:
    return [settings.SECRET_KEY_FILE, settings.PAYMENT_METHODS_FILE]


def make(target: Path) -> Path:
    """The file appears whole or not at all. Given a folder, it is named after the time."""
    now = clock.now()
    if target.is_dir():
        target /= f"recoverflow-{now:%Y%m%dT%H%M%SZ}.zip"
    if target.exists():
        raise Refused(f"{target} already exists, and a backup never overwrites a file.")
    if not target.parent.is_dir():
        raise Refused(f"There is no folder {target.parent}.")
    applied = set(MigrationLoader(connection).applied_migrations)
    manifest = Manifest(made_at=now, books=Books.objects.get().uid, engine=connection.vendor, migrations=applied)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".recoverflow-") as scratch:
        database, draft = Path(scratch, DATABASE), Path(scratch, "draft.zip")
        databases.copy_out(database)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                archive.writestr(MANIFEST, manifest.model_dump_json())
                for part in filter(Path.exists, [database, *other_files()]):
                    archive.write(part, part.name)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(0o600)
        draft.replace(target)
    return target


def unpack(source: Path, folder: Path) -> Manifest:
    """Check that the backup is whole, and that this installation can take it."""
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            present = [file.name for file in other_files() if file.name in archive.namelist()]
            archive.extractall(folder, {DATABASE, settings.SECRET_KEY_FILE.name, *present})
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValidationError):
        raise Refused(f"{source} is not a whole Recoverflow backup. Nothing was changed.") from None
    except OSError as error:
        raise Refused(f"Cannot unpack {source}: {error.strerror}.") from None
    if manifest.engine != connection.vendor:
        fix = "Set DATABASE_URL" if manifest.engine == "postgresql" else "Unset DATABASE_URL"
        raise Refused(f"This backup is of a {manifest.engine} database and goes only into one. {fix}.")
    if manifest.migrations - set(MigrationLoader(None).disk_migrations):
        raise Refused("This backup was made by a newer Recoverflow. Upgrade first.")
    return manifest
