"""`python doomed.py N COMMAND...` runs a command that is killed just before its Nth posting commits."""

import os
import signal
import sys
from itertools import count

from django.db.backends.signals import connection_created

from recoverflow.cli import main

_postings, _last = count(1), int(sys.argv.pop(1))


def _kill_in_time(execute, sql, *rest):
    result = execute(sql, *rest)
    # A posting's last statement, so every row of its batch has been written.
    if sql.startswith('UPDATE "ledger_books" SET') and '"audit_head"' in sql and next(_postings) == _last:
        os.kill(os.getpid(), signal.SIGKILL)
    return result


connection_created.connect(lambda connection, **_: connection.execute_wrappers.append(_kill_in_time), weak=False)
main()
