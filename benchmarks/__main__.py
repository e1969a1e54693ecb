"""Measures Recoverflow against its speed targets on generated books, and prints one Markdown table."""

import argparse
import os
import signal
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from benchmarks.installation import Failed
from benchmarks.scene import Files, Scene
from benchmarks.targets import Measured, Peer, Target, targets_beside

SMALLEST, LARGEST = 1_000, 200_000


def loopback_server(url: str) -> str:
    try:
        parts = conninfo_to_dict(url) if url.startswith(("postgres://", "postgresql://")) else {}
    except ProgrammingError:
        parts = {}
    # A query could name another host or database.
    if parts.get("host") not in ("127.0.0.1", "localhost", "::1") or "?" in url:
        raise argparse.ArgumentTypeError(
            "give a server on loopback, like postgresql://postgres@127.0.0.1:5432/postgres"
        )
    return url


def size(text: str) -> int:
    if not SMALLEST <= int(text) <= LARGEST:
        raise argparse.ArgumentTypeError(f"a size is from {SMALLEST} to {LARGEST}")
    return int(text)


def measure(targets: Sequence[Target], files: Sequence[Files], server: str) -> list[list[Measured]]:
    """For each size, the figure of each target."""
    columns, smaller = [], None
    for each in files:
        with Scene(each, server) as scene:
            columns.append([_measured(target, scene, smaller) for target in targets])
        smaller = scene
    return columns


def _measured(target: Target, scene: Scene, smaller: Scene | None) -> Measured:
    start = time.monotonic()
    found = target.measure(scene, smaller)
    took = f"{time.monotonic() - start:.0f} s, load {os.getloadavg()[0]:.1f}"
    print(f"{scene.size:>7,} {target.name}: {found.figure} [{took}]", file=sys.stderr)
    return found


def table(targets: Sequence[Target], sizes: Sequence[int], results: dict[str, list[list[Measured]]]) -> str:
    """The largest size decides between met and missed."""
    rows, notes = [["Work", "Target", "Database", *(f"{size:,}" for size in sizes), "Result"]], []
    for at, target in enumerate(targets):
        for database, columns in results.items():
            last = columns[-1][at]
            verdict = {True: "met", False: "**missed**", None: ""}[last.met]
            rows.append([target.work, target.goal, database, *(column[at].figure for column in columns), verdict])
            notes += [f"- {database}: {note}" for note in last.notes]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
    return "\n".join([*lines, "", *notes]).rstrip()


def main() -> None:
    names = [target.name for target in targets_beside(Peer())]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(names)}; all by default")
    parser.add_argument("--sizes", nargs="+", type=size, default=[10_000, 100_000], metavar="N")
    parser.add_argument("--postgres", type=loopback_server, metavar="URL", help="a server for scratch databases")
    parser.add_argument("--no-sqlite", action="store_true")
    about_peer = "what pretix does in a second on this machine, which sets two of the targets"
    parser.add_argument("--peer", nargs=2, type=float, default=Peer(), metavar=("DEPOSITS", "PAGES"), help=about_peer)
    options = parser.parse_args()
    if unknown := [row for row in options.rows if row not in names]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(names)}")
    servers = {} if options.no_sqlite else {"SQLite": ""}
    servers |= {"PostgreSQL": options.postgres} if options.postgres else {}
    if not servers:
        parser.error("--no-sqlite needs --postgres")
    targets = [one for one in targets_beside(Peer(*options.peer)) if one.name in (options.rows or names)]
    sizes = sorted(set(options.sizes))
    # Leave by the usual way, which stops the servers and drops the scratch databases.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with tempfile.TemporaryDirectory(prefix="recoverflow-bench-") as folder:
        try:
            files = [Files(Path(folder), size) for size in sizes]
            results = {database: measure(targets, files, server) for database, server in servers.items()}
        except Failed as failure:
            sys.exit(str(failure))
    print(table(targets, sizes, results))


if __name__ == "__main__":
    main()
