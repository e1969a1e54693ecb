"""The HTML pages and XML spreadsheets that some banks call Excel."""

import re

from ledger.imports.reading import limits
from ledger.imports.reading.grids.grid import Grid, Row
from ledger.imports.reading.safe_xml import parse_xml
from ledger.imports.reading.text import clean

_SPREADSHEET = "{urn:schemas-microsoft-com:office:spreadsheet}"


def read_html(text: str) -> Grid:
    """All the page's tables as one: banks put the account, the headings and each page in tables of their own."""
    from lxml import etree

    limits.check_count(text.count("<"), limits.MAX_XML_TAGS, "HTML tags")
    lowered = text.lower()
    if lowered.rfind("<tr") > lowered.rfind("</table"):
        raise limits.cut_off("its last table is never closed")
    text = re.sub(r"(?i)<(?=br\b|/p>|/div>)", " <", text)
    page = etree.fromstring(text.encode(errors="replace"), etree.HTMLParser(encoding="utf-8", no_network=True))
    rows: list[Row] = []
    size = 0
    for line, row in enumerate([] if page is None else page.iter("tr"), 1):
        if row.find(".//tr") is not None:
            continue
        cells: list[str] = []
        for cell in row.iter("td", "th"):
            _pad(cells, len(cells) + 1)[-1] = clean("".join(map(str, cell.itertext())))
            _pad(cells, len(cells) + _number(cell.get("colspan")) - 1)
        limits.check_count(line, limits.MAX_ROWS, "rows")
        limits.check_count(size := size + len(cells), limits.MAX_CELLS, "cells")
        if any(cells):
            rows.append((line, cells))
    return Grid("html", rows)


def read_xml_spreadsheet(text: str) -> list[Grid]:
    grids = []
    size = 0
    for sheet in parse_xml(text).iter("{*}Worksheet"):
        rows: list[Row] = []
        for line, row in enumerate(sheet.iter("{*}Row"), 1):
            cells: list[str] = []
            for cell in row.iter("{*}Cell"):
                position = max(len(cells) + 1, _number(cell.get(f"{_SPREADSHEET}Index")))
                _pad(cells, position)[-1] = clean(cell.findtext("{*}Data") or "")
                _pad(cells, position + _number(cell.get(f"{_SPREADSHEET}MergeAcross")))
            limits.check_count(line, limits.MAX_ROWS, "rows")
            limits.check_count(size := size + len(cells), limits.MAX_CELLS, "cells")
            if any(cells):
                rows.append((line, cells))
        grids.append(Grid("xml", rows))
    return grids


def _number(attribute: str | None) -> int:
    return int(attribute[:9]) if attribute and attribute.isdecimal() else 0


def _pad(cells: list[str], width: int) -> list[str]:
    limits.check_count(width, limits.MAX_COLUMNS, "columns")
    cells.extend([""] * (width - len(cells)))
    return cells
