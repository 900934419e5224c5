"""The rows of one sheet of a workbook, with each cell as the text that a CSV file would hold."""

import io
import math
import re
from xml.etree.ElementTree import ParseError, fromstring, iterparse
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum, load_workbook

from helpers.tables.cells import POINT
from helpers.tables.errors import check_size

Merge = tuple[tuple[int, int], tuple[int, int]]
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_SPANS = "rows-spanned", "columns-spanned", "columns-repeated"
_HIDDEN = "collapse", "filter"
_SAVE = "Open it in your spreadsheet program, and save a copy as .xlsx with no password."


def sheet_rows(data: bytes, sheet: str | int | None) -> list[list[str]]:
    try:
        archive = ZipFile(io.BytesIO(data), "a")  # An .xls file is no archive, so it has no parts.
        check_size(size=sum(part.file_size for part in archive.infolist()))
        is_ods = "content.xml" in archive.namelist()
        title = _choose_sheet(book := load_workbook(io.BytesIO(data)), sheet)
        page = book.get_sheet_by_name(title, load_merged_cells=not is_ods)
        check_size(cells=math.prod(page.end or [0]))
        rows = [list(map(_as_text, row)) for row in page.to_python(skip_empty_area=False)]
        merges, hidden = _scan_ods(archive, title, rows) if is_ods else (page.merged_cell_ranges, 0)
        if "xl/workbook.xml" in archive.namelist():
            hidden = _scan_xlsx(archive, title, rows)
        elif not is_ods:
            print("In .xls, hidden cells are read, and 007 may become 7. To check, save as .xlsx.")
    except (CalamineError, BadZipFile, ParseError, KeyError):
        raise ValueError(f"This file is damaged, locked, or of another kind. {_SAVE}") from None
    if hidden:
        print("Hidden rows or columns are read too. Unhide them, and delete what is not data.")
    for (top, left), (bottom, right) in merges:
        # A title or a note is alone in its row. It stays one cell, unlike a row of the table.
        if top < len(rows) and left < len(rows[top]) and sum(map(bool, rows[top])) > 1:
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    return rows


def _choose_sheet(book: CalamineWorkbook, sheet: str | int | None) -> str:
    def is_wanted(at: int, title: str) -> bool:
        if sheet is not None or len(book.sheet_names) == 1:
            return sheet in (None, at) or repr(sheet).lower() == repr(title).lower()
        top = book.get_sheet_by_name(title, load_merged_cells=False).to_python(nrows=100)
        is_table = sum(len(row) - row.count("") > 1 for row in top) > 1
        return is_table and book.sheets_metadata[at].visible == SheetVisibleEnum.Visible

    titles = [title for at, title in enumerate(book.sheet_names) if is_wanted(at, title)]
    if len(titles) != 1:
        example = (titles or book.sheet_names)[0]
        raise ValueError(f"Pick a sheet of {book.sheet_names}, such as sheet={example!r}.")
    if sheet is None and len(book.sheet_names) > 1:
        print(f"Read the sheet {titles[0]!r} of {book.sheet_names}. For another, pass sheet=.")
    return titles[0]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else repr(value).replace(".", POINT)
    return str(value).removesuffix(" 00:00:00").replace("\0", "")


def _scan_xlsx(book: ZipFile, title: str, rows: list[list[str]]) -> int:
    """What calamine does not tell: the zeros of the format "00000", formulas, hidden cells."""
    tabs = fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    tab = next(tab.attrib.values() for tab in tabs if tab.get("name") == title)
    links = fromstring(book.read("xl/_rels/workbook.xml.rels"))
    part = next(link.attrib["Target"] for link in links if link.get("Id") in tab)
    styles = fromstring(book.read("xl/styles.xml")) if "xl/styles.xml" in book.namelist() else links
    codes = {f.get("numFmtId"): f.attrib["formatCode"] for f in styles.iterfind("*/{*}numFmt")}
    formats = [codes.get(xf.get("numFmtId"), "") for xf in styles.iterfind("{*}cellXfs/*")]
    zeros = {str(at): len(code) for at, code in enumerate(formats) if re.fullmatch("00+", code)}
    hidden = 0
    for _, node in iterparse(book.open(part[1:] if part[0] == "/" else f"xl/{part}")):
        if node.tag.endswith(("}row", "}col")):
            hidden += node.get("hidden") in ("1", "true")
            node.clear()
        elif len(node) and node.get("t", "n") == "n":
            place, saved = node.get("r", ""), node[-1].text if node[-1].tag[-2:] == "}v" else ""
            if node[0].tag.endswith("}f") and not saved:
                raise ValueError(f"Cell {place} holds a formula with no saved result. {_SAVE}")
            if node.get("s") in zeros and saved and (at := re.match(r"(\D+)(\d+)", place)):
                column = sum(26**k * (ord(char) - 64) for k, char in enumerate(at[1][::-1])) - 1
                row = rows[int(at[2]) - 1]
                row[column] = row[column].zfill(zeros[node.attrib["s"]])
    return hidden


def _scan_ods(book: ZipFile, title: str, rows: list[list[str]]) -> tuple[list[Merge], int]:
    """The same for .ods, where it does not tell the merged cells either."""
    merges, hidden, top, sheet = [], 0, 0, None
    for event, row in iterparse(book.open("content.xml"), ["start", "end"]):
        sheet = row.get(f"{_ODS}name") if row.tag == f"{_ODS}table" else sheet
        hidden += sheet == title and row.get(f"{_ODS}visibility") in _HIDDEN
        if (event, row.tag, sheet) != ("end", f"{_ODS}table-row", title):
            continue
        left, height = 0, int(row.get(f"{_ODS}number-rows-repeated", 1))
        for cell in row:
            down, across, width = (int(cell.get(f"{_ODS}number-{key}", 1)) for key in _SPANS)
            if down * across > 1:
                merges.append(((top, left), (top + down - 1, left + across - 1)))
            if re.fullmatch(r"0\d+", shown := cell.findtext("{*}p", "")):
                for same in rows[top : top + height]:
                    same[left : left + width] = [shown] * width
            left += width
        top += height
        row.clear()
    return merges, hidden
