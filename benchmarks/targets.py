"""Each target, how it is measured, and whether a figure meets it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import NamedTuple

from benchmarks.scene import Scene
from benchmarks.service import Webhooks

SCREEN_SECONDS = 0.3


class Peer(NamedTuple):
    """What pretix 2026.10 does in a second. These are from the run in docs/performance.md, and hold for no other."""

    deposits: float = 28.1
    pages: float = 34.8


class Measured(NamedTuple):
    figure: str
    # None where there is nothing to judge.
    met: bool | None
    # Lines for under the table.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Target:
    name: str
    work: str
    goal: str
    # Takes the scene, and the next smaller one.
    measure: Callable[[Scene, Scene | None], Measured]


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def _import(wanted: float, scene: Scene, _: Scene | None) -> Measured:
    _books, run = scene.imported
    rate = scene.size / run.seconds
    figure = f"{rate:,.0f}/s ({run.seconds:.1f} s, {run.cpu_seconds:.1f} s of CPU), {run.megabytes:,.0f} MB"
    return Measured(figure, rate >= wanted and run.megabytes < 1000)


def _scaling(scene: Scene, smaller: Scene | None) -> Measured:
    if smaller is None:
        return Measured("", None)
    times, rows = scene.imported[1].seconds / smaller.imported[1].seconds, scene.size / smaller.size
    return Measured(f"{times:.1f} times for {rows:g} times the rows", times <= 1.2 * rows)


def _commands(scene: Scene, _: Scene | None) -> Measured:
    books, folder = scene.copy(), scene.files.statement.parent
    (one_line := folder / "one.csv").write_text("".join(scene.files.statement.read_text().splitlines(True)[:2]))
    commands = {
        "--help": ["--help"],
        "import_statement --help": ["import_statement", "--help"],
        "import_statement --dry-run": ["import_statement", one_line, "--dry-run"],
        "export deposits": ["export", "deposits"],
    }
    seconds = {name: median(books.run(*command).seconds for _ in range(3)) for name, command in commands.items()}
    slowest = max(seconds, key=seconds.__getitem__)
    return Measured(f"{_ms(seconds['--help'])}; slowest {_ms(seconds[slowest])} ({slowest})", seconds[slowest] <= 1)


def _screens(scene: Scene, _: Scene | None) -> Measured:
    timed = sorted(((screen["seconds"], name) for name, screen in scene.screens.items()), reverse=True)
    slow = tuple(f"{_ms(seconds)} {name}" for seconds, name in timed if seconds > SCREEN_SECONDS)
    middle = median(seconds for seconds, _name in timed)
    return Measured(
        f"{len(slow)} of {len(timed)} over; median {_ms(middle)}, slowest {_ms(timed[0][0])}", not slow, slow
    )


def _queries(scene: Scene, smaller: Scene | None) -> Measured:
    most = max(screen["queries"] for screen in scene.screens.values())
    if smaller is None:
        return Measured(f"at most {most}", None)
    grown = tuple(
        f"{before['queries']} queries became {screen['queries']}: {name}"
        for name, screen in scene.screens.items()
        # A list that was empty or had one page skips a query or two; one for each row would add dozens.
        if (before := smaller.screens.get(name)) and screen["queries"] > before["queries"] + 2
    )
    return Measured(f"at most {most}; {len(grown)} grew", not grown, grown)


def _cadence(scene: Scene, _: Scene | None) -> Measured:
    done = scene.cadence
    figure = f"{done['seconds']:.1f} s, {done['cases']:,} cases, {done['drafts']:,} drafts"
    return Measured(figure, done["seconds"] <= 60 and done["drafts"] > 0)


def _deposit(scene: Scene, _: Scene | None) -> Measured:
    times = [scene.service.stored_to_settled() for _ in range(10)]
    return Measured(f"median {_ms(median(times))}, slowest of 10 {_ms(max(times))}", max(times) <= 0.1)


def _usdc(scene: Scene, _: Scene | None) -> Measured:
    seconds = scene.service.block_to_page(button=False)
    return Measured(f"{seconds:.2f} s", seconds <= 11)


def _wallet(scene: Scene, _: Scene | None) -> Measured:
    seconds = max(scene.service.block_to_page(button=True) for _ in range(3))
    return Measured(f"{seconds:.2f} s", seconds <= 2)


def _page(wanted: float, scene: Scene, _: Scene | None) -> Measured:
    load = scene.service.pages()
    return Measured(f"{load.rate:,.0f}/s, {load.errors} errors", load.rate >= wanted and not load.errors)


def _acknowledged(load: Webhooks, *, any_rate: bool = False) -> Measured:
    figure = f"{load.rate:,.0f}/s, {load.lost} lost, {load.errors} errors"
    return Measured(figure, (any_rate or load.rate >= 200) and not load.lost and not load.errors)


def _webhooks(scene: Scene, _: Scene | None) -> Measured:
    return _acknowledged(scene.webhooks)


def _busy_page(scene: Scene, _: Scene | None) -> Measured:
    load = scene.during_import[0]
    figure = f"p99 {_ms(load.p99)} of {len(load.latencies):,}, {load.errors} errors"
    return Measured(figure, (not scene.server or load.p99 < 0.1) and not load.errors)


def _busy_webhooks(scene: Scene, _: Scene | None) -> Measured:
    return _acknowledged(scene.during_import[1], any_rate=not scene.server)


def targets_beside(peer: Peer) -> tuple[Target, ...]:
    """In the order of running: those that need `serve` come last, and the import under it last of all."""
    deposits, pages = 150 * peer.deposits, 25 * peer.pages
    return (
        Target("import", "import_statement", f"{deposits:,.0f} deposits/s, under 1 GB", partial(_import, deposits)),
        Target("scaling", "the same, small against large", "12 times for 10 times the rows", _scaling),
        Target("commands", "--help and other small commands", "1 s", _commands),
        Target("screens", "every screen, search, report and API list", _ms(SCREEN_SECONDS), _screens),
        Target("queries", "their queries", "no more with more rows", _queries),
        Target("cadence", "the daily cadence pass", "60 s", _cadence),
        Target("deposit", "one new deposit, stored to settled", "100 ms", _deposit),
        Target("usdc", "USDC, block to page", "11 s", _usdc),
        Target("wallet", "the same with the wallet button", "2 s", _wallet),
        Target("page", "paylink page, 2 workers", f"{pages:,.0f}/s", partial(_page, pages)),
        Target("webhooks", "Stripe webhooks", "200/s, none lost", _webhooks),
        Target("busy-page", "paylink page during an import", "p99 100 ms (SQLite: no error)", _busy_page),
        Target("busy-webhooks", "webhooks during an import", "200/s (SQLite: any rate), none lost", _busy_webhooks),
    )
