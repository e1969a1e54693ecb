"""`recoverflow X`, which is also `python manage.py X`."""

import atexit
import gc
import os
import re
import sys
from contextlib import nullcontext
from pathlib import Path

from ledger.errors import Refused

HELP = """\
usage: recoverflow COMMAND [options]      (recoverflow COMMAND --help lists a command's options)

  demo              try everything with sample invoices and a local sandbox
  init              create or upgrade the data folder, database and first admin
  serve             run the web server, worker and beat
  import_invoices   add or update invoices from files
  import_statement  store and reconcile the credits of bank statements
  read_document     print what the rules read from an invoice or contract PDF
  poll_arc          read new USDC deposits from Arc and reconcile them
  export            print invoices, deposits, the journal or the audit trail
  evaluate          run the draft checks, reply triage or auditor on sample texts
  verify            recompute the books and check that they agree
  mcp               serve the firm's own assistant over stdio
  setup_voice       create or update the voice agent at ElevenLabs
  doctor            check the settings and each configured service
  backup            copy the installation into one file, while it runs
  restore           put a backup in the place of this installation
  unlock            end a lock-out, or reset a lost password or second factor
  changepassword    set a staff member's password
"""


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"], ["help"]):
        print(HELP, end="")
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "recoverflow.settings"
    # The books, the queue and the secret key are for this user alone.
    os.umask(0o077)
    from django.core.management import CommandError
    from django.db import DatabaseError

    from recoverflow import logs

    logs.hide_in_tracebacks()
    try:
        _run(sys.argv[1], sys.argv[2:])
    except BrokenPipeError:
        # As in `export ... | head`. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (Refused, CommandError, DatabaseError, OSError) as failure:
        cause = f"The database failed: {failure}" if isinstance(failure, DatabaseError) else str(failure)
        sys.exit(f"recoverflow: {' '.join(logs.hide(cause).removeprefix('Error: ').split())}")
    except KeyboardInterrupt:
        sys.exit(130)
    # On its way out, Python would go through every object of a large import in search of garbage.
    atexit.register(gc.freeze)


def _run(name: str, arguments: list[str]) -> None:
    from difflib import get_close_matches

    import django
    from django.conf import settings
    from django.core.management import execute_from_command_line, get_commands

    from recoverflow.operations import locks

    if name in ("--version", "version"):
        from importlib.metadata import version

        print(version("recoverflow"))
        return
    django.setup()
    if name != "help" and name not in get_commands():
        close = get_close_matches(name, re.findall(r"^  (\w+)", HELP, re.M), n=1)
        hint = f"Did you mean {close[0]}?" if close else "`recoverflow --help` lists them."
        raise Refused(f"There is no command {name!r}. {hint}")
    if name != "demo":
        _refuse_anothers_books(settings.SECRET_KEY_FILE)
    # A restore waits for the commands that are using the books. These three see to that themselves.
    apart = name in ("serve", "demo", "restore") or not settings.HOME.is_dir()
    with nullcontext() if apart else locks.using(settings.HOME):
        execute_from_command_line(["recoverflow", name, *arguments])


def _refuse_anothers_books(key: Path) -> None:
    """Root would leave files that the service cannot open: a queued task, or after a restore the database itself."""
    if key.exists() and os.geteuid() == 0 and (owner := key.stat().st_uid):
        raise Refused(f"The books in {key.parent} belong to the user with id {owner}. Run this as that user.")
