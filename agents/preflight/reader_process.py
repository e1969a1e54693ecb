"""Reads a PDF in a process of its own, so that one which crashes or hangs the PDF library takes nothing with it."""

import pickle
import resource
import subprocess
import sys
from typing import cast

from agents.preflight.reading import ContractReading, InvoiceReading, Kind, UnreadablePdf, read_document

TIMEOUT_SECONDS = 60
COMMAND = [sys.executable, "-P", "-m", "agents.preflight.reader_process"]
_MAX_MEMORY = 2 * 1024**3


class ReaderFailed(Exception):
    pass


def read_apart(data: bytes, kind: Kind | None) -> InvoiceReading | ContractReading:
    """As `read_document`, and raises `ReaderFailed` when the process dies or runs out of time."""
    try:
        done = subprocess.run([*COMMAND, kind or ""], input=data, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise ReaderFailed("it ran out of time") from None
    if done.returncode:
        raise ReaderFailed(f"it ended with status {done.returncode}")
    result: InvoiceReading | ContractReading | tuple[str, str] = pickle.loads(done.stdout)
    if isinstance(result, tuple):
        raise UnreadablePdf(*result)  # type: ignore[arg-type]
    return result


def _main() -> None:
    # The limit on processor time ends a reader whose worker was killed while waiting for it.
    resource.setrlimit(resource.RLIMIT_CPU, (TIMEOUT_SECONDS, TIMEOUT_SECONDS))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    result: object
    try:
        result = read_document(sys.stdin.buffer.read(), kind=cast(Kind, sys.argv[1]) or None)
    except UnreadablePdf as refusal:
        result = (refusal.fault, str(refusal))
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
