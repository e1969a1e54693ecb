"""`recoverflow X`, which is also `python manage.py X`."""

import os
import sys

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
  changepassword    set a staff member's password
"""


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"], ["help"]):
        print(HELP, end="")
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "recoverflow.settings"
    # The books, the queue and the secret key are for this user alone.
    os.umask(0o077)
    from django.core.management import CommandError, execute_from_command_line
    from django.db import DatabaseError

    try:
        execute_from_command_line(["recoverflow", *sys.argv[1:]])
    except BrokenPipeError:
        # As in `export ... | head`. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (Refused, CommandError, DatabaseError, OSError) as failure:
        cause = f"The database failed: {failure}" if isinstance(failure, DatabaseError) else str(failure)
        sys.exit(f"recoverflow: {' '.join(cause.removeprefix('Error: ').split())}")
    except KeyboardInterrupt:
        sys.exit(130)
