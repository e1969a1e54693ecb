"""The firm's papers as PDF. They look like a business's, and nothing like a court's."""

from collections.abc import Iterable, Sequence
from importlib.resources import files

from fpdf import FPDF, FontFace

from paylinks.methods import Merchant

_LATIN = files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf"
# It has the characters of Traditional and Simplified Chinese and Korean too.
_CJK = files("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf"
_FIRST_CJK = "\u2e80"
_INK, _QUIET, _RULE, _WARNING = (20, 24, 32), (100, 106, 118), (208, 212, 220), (176, 40, 30)
_LINE = 14.5
# A table's row must fit on one page.
_LONGEST_CELL = 600


class Paper(FPDF):
    def __init__(self, merchant: Merchant, title: str, *, draft: bool = False) -> None:
        super().__init__(unit="pt", format="letter")
        self._title, self._draft, self._has_cjk = title, draft, False
        self.set_title(title)
        self.set_author(merchant.name)
        self.set_margins(64, 54)
        self.set_auto_page_break(True, 58)
        self.set_draw_color(*_RULE)
        self.add_font("noto", fname=str(_LATIN))
        self.set_font("noto", size=10)
        self.add_page()
        self._write(merchant.name, 16, _INK, 21)
        self._write("  ·  ".join(filter(None, [merchant.address, merchant.email, merchant.phone])), 9, _QUIET)
        self._rule()
        self.ln(8)

    def header(self) -> None:
        if self._draft:
            self._write("DRAFT: not approved. Do not send or file.", 10, _WARNING, 22)

    def footer(self) -> None:
        self.set_y(-44)
        self._write(f"{self._title}  ·  Page {self.page_no()}", 8, _QUIET)

    def headline(self, text: str) -> None:
        self._write(text, 14, _INK, 20)
        self.ln(6)

    def heading(self, text: str) -> None:
        if self.will_page_break(90):
            self.add_page()
        self.ln(10)
        self._write(text, 12, _INK, 18)
        self.ln(3)

    def paragraphs(self, text: str, *, quiet: bool = False) -> None:
        for paragraph in filter(None, text.strip().split("\n\n")):
            self._write(paragraph, 9 if quiet else 10, _QUIET if quiet else _INK)
            self.ln(7)

    def facts(self, rows: Iterable[tuple[str, str]]) -> None:
        self.set_font_size(10)
        options = {"first_row_as_headings": False, "borders_layout": "NONE", "text_align": "LEFT", "v_align": "TOP"}
        with self.table(col_widths=(1, 3), line_height=_LINE, padding=(1, 0), **options) as table:
            for label, value in rows:
                row = table.row()
                row.cell(label, style=FontFace(color=_QUIET))
                row.cell(self._printable(value[:_LONGEST_CELL]), style=FontFace(color=_INK))
        self.ln(5)

    def listing(self, columns: Sequence[tuple[str, int, str]], rows: Iterable[Sequence[str]]) -> None:
        """Each column is its heading, its share of the width, and LEFT or RIGHT."""
        headings, widths, aligned = zip(*columns, strict=True)
        self.set_font_size(8.5)
        self.set_text_color(*_INK)
        options = {"borders_layout": "HORIZONTAL_LINES", "line_height": 12, "padding": 3, "v_align": "TOP"}
        with self.table(
            col_widths=widths, text_align=aligned, headings_style=FontFace(color=_QUIET), **options
        ) as table:
            table.row(headings)
            for row in rows:
                table.row([self._printable(cell[:_LONGEST_CELL]) for cell in row])
        self.ln(7)

    def finish(self) -> bytes:
        return bytes(self.output())

    def _rule(self) -> None:
        self.ln(5)
        self.line(self.l_margin, self.y, self.w - self.r_margin, self.y)
        self.ln(5)

    def _write(self, text: str, size: float, colour: tuple[int, int, int], height: float = _LINE) -> None:
        self.set_font_size(size)
        self.set_text_color(*colour)
        self.multi_cell(0, height, self._printable(text), align="L", new_x="LMARGIN", new_y="NEXT")

    def _printable(self, text: str) -> str:
        # The large font is slow to load, and most papers never need it.
        if not self._has_cjk and max(text, default="") >= _FIRST_CJK:
            self.add_font("cjk", fname=str(_CJK))
            self.set_fallback_fonts(["cjk"])
            self._has_cjk = True
        return text.replace("\t", " ")
