"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from decimal import Decimal

from ledger.errors import Refused
from ledger.imports.reading import limits
from ledger.imports.reading.grids.grid import Grid, Row

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_DAMAGED = "The workbook is damaged, cut off or protected by a password. Save it again, or export it as CSV."
_MAX_PARTS = 2_000
_CHUNK = 4 * limits.MEGABYTE
# The address of each cell and row that has content. Formatting alone may reach the end of the sheet.
_ADDRESS = re.compile(rb"""[<:](?:c|row)\s(?:[^<>]{0,200}?\s)??r\s*=\s*["']([A-Za-z]*)(\d{1,12})[^<>]{0,200}(?<!/)>""")
_FILLED_CELL = re.compile(rb"[/:]c>")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _refuse_bombs(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        grids = []
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            height, width = sheet.end or (0, 0)
            _check_area(height + 1, width + 1)
            rows: list[Row] = []
            # Without preserve_errors a cell that shows #VALUE! would pass for an empty one.
            table: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            for line, values in enumerate(table, 1):
                if any(cells := list(map(cell_text, values))):
                    rows.append((line, cells))
            grids.append(Grid("xlsx", rows))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise Refused(_DAMAGED) from error
    return grids


def _refuse_bombs(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
            size = limits.MAX_UNPACKED_BYTES // limits.MEGABYTE
            raise Refused(f"The workbook unpacks to more than {size} MB. Export a shorter period, or export it as CSV.")
        if "xl/workbook.xml" not in archive.namelist():
            raise Refused("The file is a zip archive, not an Excel workbook. Unpack it, or save it as XLSX or CSV.")
        for part in parts:
            _check_part(archive, part)


def _check_part(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    """Reading a part to its end proves its stated size. One far-off cell would make calamine allocate all between."""
    height = width = rows = 0
    tail = b""
    with archive.open(part) as stream:
        while chunk := stream.read(_CHUNK):
            addresses = _ADDRESS.findall(tail + chunk)
            tail = chunk[-500:]
            # A writer may leave addresses out, and then cells and rows simply follow each other.
            widths = [count for row in chunk.split(b"row>")[:-1] if (count := len(_FILLED_CELL.findall(row)))]
            rows += len(widths)
            height = max([height, rows, *(int(number) for _, number in addresses)])
            width = max([width, *widths, *map(_column_number, {letters for letters, _ in addresses})])
            _check_area(height, width)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper()[:4])))


def _check_area(height: int, width: int) -> None:
    limits.check_count(height, limits.MAX_ROWS, "rows")
    limits.check_count(width, limits.MAX_COLUMNS, "columns")
    limits.check_count(height * width, limits.MAX_CELLS, "cells")


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        # Excel keeps 15 digits; the rest is binary noise. A fourth decimal keeps 1.234 from being read as thousands.
        text = format(Decimal(f"{value:.15g}"), "f")
        return f"{text}0" if len(text.partition(".")[2]) == 3 else text
    return str(getattr(value, "value", value))
