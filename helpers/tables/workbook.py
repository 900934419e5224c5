"""The rows of one sheet of a workbook, with each cell as the text that a CSV file would hold."""

import io
import math
import re
from collections.abc import Iterator
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum, load_workbook

from helpers.tables.cells import POINT
from helpers.tables.errors import check_size

_SAVE = "Open it in your spreadsheet program, and save a copy as .xlsx with no password."
# What calamine does not report is looked up in the sheet's XML, which an .xls file lacks.
_UNSAVED = r'<c (?![^>]*t="str")[^>]*r="(\w+)[^>]*>\s*<f\b[^<]*(?:</f>|<v ?/>|<v></v>|\s)*</c>'
_HIDDEN = r'<(row|col|table:table-\w+) [^>]*(hidden="(1|true)|visibility="(collapse|filter))'
_ODS_ROW_OR_CELL = r"<table:(?:covered-)?table-(row|cell)([ /][^>]*|)>(?:<text:p>(0\d+)</)?"


def sheet_rows(data: bytes, sheet: str | int | None) -> list[list[str]]:
    try:
        archive = ZipFile(io.BytesIO(data), "a")  # So an .xls file is an archive with no parts.
        check_size(size=sum(part.file_size for part in archive.infolist()))
        book, ods = load_workbook(io.BytesIO(data)), _part(archive, "content.xml")
        page = book.get_sheet_by_index(at := _choose_sheet(book, sheet), load_merged_cells=not ods)
        xml = ods.split("<table:table ")[at + 1] if ods else _xlsx_sheet(archive, at)
    except (CalamineError, BadZipFile, LookupError):
        raise ValueError(f"This file is damaged, locked, or of another kind. {_SAVE}") from None
    check_size(cells=math.prod(page.end or [0]))
    rows = [list(map(_as_text, row)) for row in page.to_python(skip_empty_area=False)]
    if formula := re.search(_UNSAVED, xml):
        raise ValueError(f"Cell {formula[1]} holds a formula with no saved result. {_SAVE}")
    if re.search(_HIDDEN, xml):
        print("Hidden rows or columns are read too. Unhide them, and delete what is not data.")
    if not xml:
        print("In .xls, hidden cells are read, and 007 may become 7. To check, save as .xlsx.")
    _restore_zeros(rows, xml, _part(archive, "xl/styles.xml"))
    for (top, left), (bottom, right) in _scan_ods(rows, xml) if ods else page.merged_cell_ranges:
        # A title or a note is alone in its row. It stays one cell, unlike a row of the table.
        if top < len(rows) and left < len(rows[top]) and sum(map(bool, rows[top])) > 1:
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    return rows


def _choose_sheet(book: CalamineWorkbook, sheet: str | int | None) -> int:
    def is_wanted(at: int) -> bool:
        if sheet is not None or len(titles) == 1:
            return sheet in (None, at) or repr(sheet).lower() == repr(titles[at]).lower()
        top = book.get_sheet_by_index(at, load_merged_cells=False).to_python(nrows=100)
        is_table = sum(len(row) - row.count("") > 1 for row in top) > 1
        return is_table and book.sheets_metadata[at].visible == SheetVisibleEnum.Visible

    titles = book.sheet_names
    if len(wanted := list(filter(is_wanted, range(len(titles))))) != 1:
        raise ValueError(f"Pick a sheet of {titles}, such as sheet={titles[(wanted or [0])[0]]!r}.")
    if sheet is None and len(titles) > 1:
        print(f"Read the sheet {titles[wanted[0]]!r} of {titles}. For another, pass sheet=.")
    return wanted[0]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else repr(value).replace(".", POINT)
    return str(value).removesuffix(" 00:00:00").replace("\0", "")


def _part(archive: ZipFile, name: str) -> str:
    """One XML file of the workbook, or "" if it has none. Some programs write <x:row> for <row>."""
    xml = archive.read(name).decode("latin-1") if name in archive.namelist() else ""
    return xml.replace("<x:", "<").replace("</x:", "</")


def _xlsx_sheet(archive: ZipFile, at: int) -> str:
    if not (ids := re.findall(r'<sheet [^>]*:id="([^"]+)', _part(archive, "xl/workbook.xml"))):
        return ""
    link = rf'<(?=[^>]*Id="{re.escape(ids[at])}")[^>]*Target="(?:/xl/)?([^"]+)'
    return _part(archive, "xl/" + re.findall(link, _part(archive, "xl/_rels/workbook.xml.rels"))[0])


def _restore_zeros(rows: list[list[str]], xml: str, styles: str) -> None:
    """Under the format 00000, an .xlsx file shows 00501 but stores 501."""
    zeros = dict(re.findall(r'numFmtId="(\d+)" formatCode="(00+)"', styles))
    formats = re.findall(r'<xf [^>]*numFmtId="(\d+)', styles.partition("<cellXfs")[2])
    for style, code in [(style, zeros[key]) for style, key in enumerate(formats) if key in zeros]:
        for letters, row in re.findall(rf'<c r="([A-Z]+)(\d+)" s="{style}"(?: t="n")?><v>\d', xml):
            column = sum(26**k * (ord(char) - 64) for k, char in enumerate(letters[::-1])) - 1
            rows[int(row) - 1][column] = rows[int(row) - 1][column].zfill(len(code))


def _scan_ods(rows: list[list[str]], xml: str) -> Iterator[tuple[tuple[int, int], ...]]:
    """Restore such zeros in an .ods sheet too, and give its merged ranges."""
    top, left, height = -1, 0, 1
    for kind, tag, shown in map(re.Match.groups, re.finditer(_ODS_ROW_OR_CELL, xml)):
        size = {name: int(count) for name, count in re.findall(r'number-(\S+)="(\d+)', tag)}
        down, across = size.get("rows-spanned", 1), size.get("columns-spanned", 1)
        if down * across > 1:
            yield (top, left), (top + down - 1, left + across - 1)
        right = left + size.get("columns-repeated", 1)
        for row in rows[top : top + height] if shown else []:
            row[left:right] = [shown] * (right - left)
        if kind == "row":
            top, right, height = top + height, 0, size.get("rows-repeated", 1)
        left = right
