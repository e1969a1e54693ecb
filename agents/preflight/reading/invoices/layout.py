"""A page as cells: runs of words with a gap on each side. A value stands beside its label or under it."""

import io
import logging
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from agents.preflight.reading.pdf import damaged
from ledger.imports.reading.text import clean

# In heights of the text: wider than any space, narrower than a gutter.
_GAP = 0.75
_REACH_DOWN = 2.2

# pdfminer logs every oddity of every font.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


@dataclass(eq=False)
class Cell:
    text: str
    left: float
    right: float
    top: float
    bottom: float
    row: int

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass
class Sheet:
    number: int
    rows: list[list[Cell]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(map(self.line, range(len(self.rows))))

    def cells(self) -> Iterator[Cell]:
        return (cell for row in self.rows for cell in row)

    def line(self, row: int) -> str:
        return "  ".join(cell.text for cell in self.rows[row])

    def beside(self, cell: Cell) -> list[Cell]:
        """The cells to the right, nearest first. Columns set in different sizes can put them in a neighbouring row."""
        near = (other for row in self.rows[max(cell.row - 2, 0) : cell.row + 3] for other in row)
        level = [other for other in near if other.left > cell.left and _level(cell, other)]
        return sorted(level, key=lambda other: other.left)

    def under(self, cell: Cell) -> Cell | None:
        for row in self.rows[cell.row + 1 : cell.row + 6]:
            shared = {other: min(cell.right, other.right) - max(cell.left, other.left) for other in row}
            nearest = max(shared, key=shared.__getitem__)
            if shared[nearest] > 0:
                return nearest if nearest.top - cell.bottom < _REACH_DOWN * cell.height else None
        return None

    def passage(self, one: Cell, other: Cell) -> str:
        """The page's text from one cell to the other."""
        first, last = sorted((one, other), key=lambda cell: (cell.row, cell.left))
        cells = [cell for row in self.rows[first.row : last.row + 1] for cell in row]
        return " ".join(cell.text for cell in cells[cells.index(first) : cells.index(last) + 1])


def _level(one: Cell, other: Cell) -> bool:
    return min(one.bottom, other.bottom) - max(one.top, other.top) > 0.55 * min(one.height, other.height)


def read_sheets(data: bytes, numbers: list[int]) -> list[Sheet]:
    import pdfplumber

    try:
        with pdfplumber.open(io.BytesIO(data), pages=numbers) as pdf:
            words = {page.page_number: _words(page) for page in pdf.pages}
    except Exception as error:  # pdfminer lets every kind of exception out of a malformed file
        raise damaged() from error
    return [_sheet(number, found) for number, found in words.items()]


def _words(page: Any) -> list[Cell]:
    from pdfplumber.utils.text import extract_words

    # Slanted text is a watermark or a margin note.
    level = [char for char in page.chars if char["upright"] and abs(char["matrix"][1]) <= abs(char["matrix"][0]) / 10]
    words = extract_words(list(_printed_once(level)), x_tolerance_ratio=0.15, y_tolerance=2)
    page.close()
    cells = (
        Cell(clean(unicodedata.normalize("NFC", word["text"])), word["x0"], word["x1"], word["top"], word["bottom"], 0)
        for word in words
    )
    return [cell for cell in cells if cell.text]


def _printed_once(chars: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Bold is often drawn by printing a letter twice. In a font with no widths, though, both zeros of 100 coincide."""
    seen = set()
    for char in chars:
        text, x, y = char["text"], round(2 * char["x0"]), round(2 * char["top"])
        if char["width"] < 1.2 or not any((text, x + dx, y + dy) in seen for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            seen.add((text, x, y))
            yield char


def _sheet(number: int, words: Iterable[Cell]) -> Sheet:
    lines: list[list[Cell]] = []
    for word in sorted(words, key=lambda word: word.top + word.bottom):
        if lines and _level(lines[-1][0], word) and _level(lines[-1][-1], word):
            lines[-1].append(word)
        else:
            lines.append([word])
    return Sheet(number, [_cells(line, row) for row, line in enumerate(lines)])


def _cells(words: list[Cell], row: int) -> list[Cell]:
    cells: list[Cell] = []
    for word in sorted(words, key=lambda word: word.left):
        if cells and word.left - cells[-1].right < _GAP * min(word.height, cells[-1].height):
            cells[-1].text += f" {word.text}"
            cells[-1].right = word.right
        else:
            word.row = row
            cells.append(word)
    return cells
