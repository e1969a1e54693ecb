from dataclasses import dataclass

# A row's number as a person sees it in the file, and its cells.
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    """The rows of a table that are not blank, as stripped text."""

    format: str
    rows: list[Row]
    # Text that stops without a line break may have stopped in the middle of its last row.
    open_ended: bool = False


def cell_at(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""
