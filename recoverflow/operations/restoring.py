"""Putting a backup in the place of an installation, which may be running, damaged or not there at all."""

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError

from ledger import clock
from ledger.errors import Refused
from ledger.models import Books, Entry
from ledger.reports.verification import verify
from recoverflow import installation
from recoverflow.operations import aftermath, backups, databases, locks


class Restored(NamedTuple):
    manifest: backups.Manifest
    # Where the replaced installation now is.
    kept: Path | None
    in_doubt: int
    disagreements: list[str]


def restore(source: Path, *, replace: bool, actor: str) -> Restored:
    home = settings.HOME
    (home / "queue").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home, prefix=".restore-") as scratch:
        manifest = backups.unpack(source, Path(scratch))
        prepared = databases.prepare(Path(scratch, backups.DATABASE))
        occupied = not databases.is_empty()
        if occupied and not replace:
            raise Refused("There are books here already. Add --replace to put the backup in their place.")
        same_books = occupied and _are_the_same(manifest)
        with locks.alone(home):
            unfinished = locks.unfinished_restore(home)
            # What an interrupted restore left is the backup's own story, and no witness to what came after.
            since = aftermath.witness() if same_books and not unfinished.exists() else None
            kept = _keep_aside() if occupied else None
            unfinished.touch()
            databases.copy_in(prepared)
            _put_back_files(Path(scratch), keep_methods=same_books)
            installation.upgrade_database()
            in_doubt = aftermath.settle(manifest.made_at, since, actor=actor)
            unfinished.unlink()
    return Restored(manifest, kept, in_doubt, verify())


def _are_the_same(manifest: backups.Manifest) -> bool:
    try:
        uid, live = Books.objects.values_list("uid", "live").get()
        in_use = Entry.objects.exists()
    except (DatabaseError, Books.DoesNotExist):
        return False  # damage is the usual reason to restore
    if live and in_use and uid != manifest.books:
        raise Refused("These are live books, and the backup is of other books. Restore it into a new data folder.")
    return uid == manifest.books


def _keep_aside() -> Path:
    folder = Path(tempfile.mkdtemp(dir=settings.HOME, prefix=f"replaced-{clock.now():%Y%m%dT%H%M%SZ}-"))
    databases.keep_aside(folder)
    for file in filter(Path.exists, backups.other_files()):
        shutil.copy2(file, folder)
    return folder


def _put_back_files(unpacked: Path, *, keep_methods: bool) -> None:
    for file in backups.other_files():
        # The firm may have changed banks since. Live books then show that file as a change to confirm.
        newer = keep_methods and file == settings.PAYMENT_METHODS_FILE and file.exists()
        if (unpacked / file.name).exists() and not newer:
            (unpacked / file.name).replace(file)
