"""A file as a grid: rows of cells, each the text that a CSV file would hold."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import ParseError, fromstring, iterparse
from zipfile import BadZipFile, ZipFile

import chardet
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum, load_workbook

from helpers.tables.columns import POINT
from helpers.tables.errors import TableError, check_size

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
_SAVE = "Open it in your spreadsheet program, and save a copy as .xlsx with no password."


def read_text(data: bytes, encoding: str | None) -> str:
    # Shown a whole table, chardet takes a column that repeats 男 and 女 for European letters.
    lines = islice((line for line in io.BytesIO(data) if not line.isascii()), 2000)
    cells = dict.fromkeys(re.split(rb"[,;\t\r\n]", b"".join(lines)))
    words = b" ".join(cell for cell in cells if not cell.isascii()) or data[:2000]
    found = encoding or chardet.detect(words, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    cure = "save it as CSV UTF-8, or pass its encoding, such as encoding='gbk' for Chinese."
    try:
        text = io.TextIOWrapper(io.BytesIO(data), found).read()
    except (UnicodeError, LookupError):
        raise TableError(f"This file cannot be read as {found}. Please {cure}") from None
    if not (encoding or text.isascii() or re.search("(?i)sig|16", found)):
        print(f"Read as {found}: {words.decode(found, 'ignore')[:30]!r}. If garbled, {cure}")
    return text.removeprefix("\ufeff").removesuffix("\x1a").replace("\0", "")


def separator(text: str) -> str:
    lines, sniffer = re.findall(".+", re.sub(r"\"[^\"]*\"|'", "x", text[:50_000])), csv.Sniffer()
    middle = lines[len(lines) // 3 :][: len(lines) // 3 + 1]  # Clear of titles and notes.
    sniffer.preferred = list("\t;|,")  # Beside another separator, a comma is a decimal mark.
    try:
        return sniffer.sniff("\n".join(middle), "\t;|,").delimiter
    except csv.Error:  # There is one column.
        return ","


def text_rows(text: str, sep: str) -> Iterator[list[str]]:
    unpadded = re.sub(rf'"(?<!"") +(?=[{re.escape(sep)}\n])', '"', text).encode()
    lines = io.TextIOWrapper(io.BytesIO(unpadded), "utf-8")
    try:
        yield from (rows := csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True))
    except csv.Error:
        raise TableError(f'Remove a stray quotation mark (") up to line {rows.line_num}.') from None


def sheet_rows(data: bytes, sheet: str | int | None) -> list[list[str]]:
    try:
        archive = ZipFile(io.BytesIO(data), "a")  # An .xls file is no archive, so it has no parts.
        check_size(size=sum(part.file_size for part in archive.infolist()))
        title = _choose_sheet(book := load_workbook(io.BytesIO(data)), sheet)
        has_merges = "content.xml" not in archive.namelist()  # calamine gives none for .ods.
        page = book.get_sheet_by_name(title, load_merged_cells=has_merges)
        check_size(cells=page.total_height * page.total_width)
        rows = [list(map(_as_text, row)) for row in page.to_python(skip_empty_area=False)]
        if "xl/workbook.xml" in archive.namelist():
            _scan_xlsx(archive, title, rows)
        else:
            print("If this file has merged or hidden cells, or codes like 007, save it as .xlsx.")
    except (CalamineError, BadZipFile, ParseError, KeyError):
        raise TableError(f"This file is damaged, locked, or of another kind. {_SAVE}") from None
    for (top, left), (bottom, right) in page.merged_cell_ranges if has_merges else []:
        # A title or a note is alone in its row. It stays one cell, unlike a row of the table.
        if top < len(rows) and left < len(rows[top]) and sum(map(bool, rows[top])) > 1:
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    return rows


def _choose_sheet(book: CalamineWorkbook, sheet: str | int | None) -> str:
    def is_wanted(at: int, title: str) -> bool:
        if sheet is not None or len(titles) == 1:
            return sheet in (None, at) or repr(sheet).lower() == repr(title).lower()
        top = book.get_sheet_by_name(title, load_merged_cells=False).to_python(nrows=100)
        is_table = sum(len(row) - row.count("") > 1 for row in top) > 1
        return is_table and book.sheets_metadata[at].visible == SheetVisibleEnum.Visible

    titles = book.sheet_names
    if len(wanted := [title for at, title in enumerate(titles) if is_wanted(at, title)]) != 1:
        raise TableError(f"Pick a sheet of {titles}, such as sheet={(wanted or titles)[0]!r}.")
    if sheet is None and len(titles) > 1:
        print(f"Read the sheet {wanted[0]!r} of {titles}. For another, pass sheet=.")
    return wanted[0]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else repr(value).replace(".", POINT)
    return str(value).removesuffix(" 00:00:00").replace("\0", "")


def _scan_xlsx(book: ZipFile, title: str, rows: list[list[str]]) -> None:
    """What calamine does not tell: hidden cells, formulas, the zeros of the format "00000"."""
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
                raise TableError(f"Cell {place} holds a formula with no saved result. {_SAVE}")
            if node.get("s") in zeros and saved and (at := re.match(r"(\D+)(\d+)", place)):
                column = sum(26**k * (ord(char) - 64) for k, char in enumerate(at[1][::-1])) - 1
                rows[int(at[2]) - 1][column] = saved.zfill(zeros[node.attrib["s"]])
    if hidden:
        print("Hidden rows or columns are read too. Unhide them, and delete what is not data.")
