"""The geometry of the first page's charts. Lengths are in percent, so that a chart fits any screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from babel.numbers import format_compact_currency

from ledger import money
from ledger.models import Rail
from ledger.reports.aging import BUCKETS
from ledger.reports.indicators import Week


@dataclass(frozen=True)
class Bar:
    name: str
    label: str
    amount: int
    url: str
    # Text, since a template would write a number with the reader's decimal mark.
    length: str
    offset: str = "0"


@dataclass(frozen=True)
class Column:
    week: Week
    amount: int
    short: str
    url: str
    top: str
    # One for each rail of the chart, from the bottom up.
    bars: list[Bar]


def ages(owed: Mapping[str, int], link: Callable[[str], str]) -> list[Bar]:
    longest = max(1, *(owed[name] for name in BUCKETS))
    return [
        Bar(name, str(label), owed[name], link(name), _percent(owed[name], longest)) for name, label in BUCKETS.items()
    ]


def columns(
    weeks: Sequence[Week], rails: Sequence[Rail], currency: str, link: Callable[[date, date, str], str]
) -> list[Column]:
    tallest, drawn = max(1, *(week.by_rail.total() for week in weeks)), []
    for week in weeks:
        bars, above = [], tallest
        for rail in rails:
            amount, url = week.by_rail[rail], link(week.start, week.end, rail.value)
            above -= amount
            bars.append(
                Bar(rail.value, str(rail.label), amount, url, _percent(amount, tallest), _percent(above, tallest))
            )
        total = week.by_rail.total()
        short = format_compact_currency(money.to_decimal(total), currency, locale="en_US")
        drawn.append(Column(week, total, short, link(week.start, week.end, ""), _percent(above, tallest), bars))
    return drawn


def _percent(part: int, whole: int) -> str:
    return f"{100 * max(0, part) / whole:.2f}%"
