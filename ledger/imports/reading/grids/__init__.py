"""Delimited text, workbooks and HTML tables, each turned into the same rows of text."""

import re

from ledger.errors import Refused
from ledger.imports.reading.grids.delimited import read_delimited
from ledger.imports.reading.grids.grid import Grid
from ledger.imports.reading.grids.markup import read_html, read_xml_spreadsheet
from ledger.imports.reading.grids.workbook import is_workbook, read_workbook

_NOT_TABLES = {b"%PDF": "a PDF", b"\x89PNG": "an image", b"\xff\xd8\xff": "an image", b"\x1f\x8b": "a gzip archive"}


def is_binary(data: bytes) -> bool:
    """The content decides, not the name: a bank's ".xls" is often CSV or HTML."""
    return is_workbook(data) or data.startswith(tuple(_NOT_TABLES))


def read_binary_grids(data: bytes) -> list[Grid]:
    """One grid for each sheet that has rows."""
    for signature, kind in _NOT_TABLES.items():
        if data.startswith(signature):
            raise Refused(f"The file is {kind}, which cannot be imported. Download it as CSV or Excel.")
    return _with_rows(read_workbook(data))


def read_text_grids(text: str) -> list[Grid]:
    if not re.match(r"\s*<[?!a-zA-Z]", text):
        return _with_rows([read_delimited(text)])
    if re.search(r"<(?:\w+:)?Workbook\b", text[:2000]):
        return _with_rows(read_xml_spreadsheet(text))
    return _with_rows([read_html(text)])


def _with_rows(grids: list[Grid]) -> list[Grid]:
    if filled := [grid for grid in grids if grid.rows]:
        return filled
    raise Refused("The file holds no table. Download it again as CSV or Excel.")
