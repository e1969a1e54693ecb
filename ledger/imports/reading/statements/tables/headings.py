"""Where a table's header is, and what each heading says."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ledger.imports.reading.amounts import split_figure
from ledger.imports.reading.currencies import named_currency
from ledger.imports.reading.dates import looks_like_date
from ledger.imports.reading.grids.grid import Grid, Row, cell_at
from ledger.imports.reading.records import NeedsMapping
from ledger.imports.reading.statements.tables import vocabulary
from ledger.imports.reading.text import clean, key

_TITLE_ROWS = 60
_SAMPLE_ROWS = 300
_KNOWN = frozenset({*vocabulary.REFERENCES, *(name for names in vocabulary.HEADINGS.values() for name in names)})
_MONEY = frozenset(name for role in ("amount", "credit") for name in vocabulary.HEADINGS[role])
_UNITS = frozenset({"in", "en", "em", "i", "w", "utc", "gmt", "r", "rs", "kr", "元", "円", "원"})
_DATE_PATTERN = re.compile(r"(?i)\b[dmyjt]{2,4}[-/.]?[dmyjt]{2,3}[-/.]?[dmyjt]{2,4}\b")


@dataclass(frozen=True)
class Table:
    """A grid in its three parts. `header` is empty where the bank writes none."""

    grid: Grid
    titles: list[Row]
    header: list[str]
    rows: list[Row]

    @cached_property
    def names(self) -> list[str]:
        return [heading_name(cell) for cell in self.header]

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first rows that have a date."""
        return [cells for _, cells in self.rows[:_SAMPLE_ROWS] if any(map(looks_like_date, cells))]

    @cached_property
    def usual_width(self) -> int:
        widths = Counter(map(len, self.sample or [cells for _, cells in self.rows[:_SAMPLE_ROWS]]))
        return max(widths, key=lambda width: (widths[width], -width), default=len(self.header))

    @property
    def width(self) -> int:
        return len(self.header) or self.usual_width

    @property
    def layout(self) -> str:
        shape = "|".join(map(key, self.header)).strip("|") or f"{self.usual_width} unnamed columns"
        return hashlib.sha256(shape.encode()).hexdigest()[:16]

    def sampled(self, column: int) -> list[str]:
        return [cell_at(cells, column) for cells in self.sample]

    def needs_mapping(self, reason: str) -> NeedsMapping:
        headers = [clean(cell_at(self.header, column)) or f"Column {column + 1}" for column in range(self.width)]
        rows = (self.sample or [cells for _, cells in self.rows])[:5]
        sample = [[clean(cell_at(cells, column))[:200] for column in range(self.width)] for cells in rows]
        return NeedsMapping(reason, self.layout, headers, sample)


@lru_cache(maxsize=4096)
def heading_name(heading: str) -> str:
    """`Gutschrift in CHF`, `Date (UTC)` and `Description 2` are `gutschrift`, `date` and `description`."""
    if key(heading) in _KNOWN:
        return key(heading)
    heading = _DATE_PATTERN.sub("", heading)
    words = [word for word in re.findall(r"[^\W_]+\$?", heading) if not _is_currency(word)]
    whole = key("".join(words))
    bare = key("".join(word for word in words if word.lower() not in _UNITS)).rstrip("0123456789")
    # Bilingual headings give the name twice: `交易日期 Transaction Date`.
    halves = (key("".join(word for word in words if word.isascii() == latin)) for latin in (True, False))
    return next((name for name in (whole, bare, *halves) if name in _KNOWN), bare)


def _is_currency(word: str) -> bool:
    return bool(named_currency(word)) and (
        word.isupper() or word.lower() in ("eur", "euro", "euros") or not word.isascii()
    )


def heading_currency(heading: str) -> str:
    codes = (named_currency(word) for word in re.findall(r"[^\W_]+\$?|[€£₹]", heading) if _is_currency(word))
    return next(codes, "")


def header_score(cells: list[str]) -> int:
    """How many headings we know, or 0 for a row that cannot head a statement."""
    names = {heading_name(cell) for cell in cells if len(cell) < 80}
    if not names & _MONEY or _has_values(cells):
        return 0
    dated = any(name in vocabulary.DATES or any(stem in name for stem in vocabulary.DATE_STEMS) for name in names)
    return len(names & _KNOWN) if dated else 0


def _has_values(cells: list[str]) -> bool:
    return any(looks_like_date(cell) or (re.search(r"\d[.,]\d", cell) and split_figure(cell)) for cell in cells)


def find_table(grid: Grid) -> Table:
    top = [cells for _, cells in grid.rows[:_TITLE_ROWS]]
    scores = [header_score(cells) for cells in top]
    if any(scores):
        position = scores.index(max(scores))
    else:
        start = _first_line(top)
        above = top[start - 1] if start else []
        if _has_values(above) or sum(map(bool, above)) < max(2, sum(map(bool, top[start])) * 0.7):
            return Table(grid, grid.rows[:start], [], grid.rows[start:])
        position = start - 1
    return Table(grid, grid.rows[:position], top[position], grid.rows[position + 1 :])


def _first_line(top: list[list[str]]) -> int:
    """The first row that has a date and a figure and is about as wide as most such rows."""
    lines = [
        (position, len(cells))
        for position, cells in enumerate(top)
        if any(map(looks_like_date, cells)) and any(split_figure(cell) and not looks_like_date(cell) for cell in cells)
    ]
    if not lines:
        return min(1, len(top) - 1)
    usual = Counter(width for _, width in reversed(lines)).most_common(1)[0][0]
    return next(position for position, width in lines if width >= min(usual, max(3, usual - 2)))
