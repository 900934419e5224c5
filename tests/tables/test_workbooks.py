import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest

from helpers import load_table
from helpers.tables import errors

PETS = [["mass", "kind"], [1.234, "cat"], [2, "dog"]]
VALUES = {"mass": [1.234, 2], "kind": ["cat", "dog"]}


def rewrite_sheet(file, old, new, sheet="xl/worksheets/sheet1.xml"):
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[sheet]
    parts[sheet] = parts[sheet].replace(old, new)
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def test_a_title_a_margin_and_a_total(workbook):
    rows = [["Pets"], [], *([None, *row] for row in PETS), [], [None, 3.234, "Total"]]
    assert load_table(workbook(pets=rows)).to_dict("list") == VALUES


def test_numbers_stored_as_text_beside_real_ones(workbook):
    table = load_table(workbook(pets=[["mass"], [1.234], ["2,5"], [" 3 "]]))
    assert table["mass"].tolist() == [1.234, 2.5, 3]


def test_a_stray_word_is_named_by_its_row_in_the_sheet(workbook):
    with pytest.raises(ValueError, match="Row 5, column 'mass': 'about 5'"):
        load_table(workbook(pets=[*PETS, [], ["about 5", "cat"]]))


def test_cells_read_as_a_csv_file_would_hold_them(workbook):
    def pad_postcode(book):
        book.active["D2"].number_format = "00000"

    rows = [["day", "time", "ok", "zip"], [date(2024, 2, 1), datetime(2024, 2, 1, 9), True, 501]]
    table = load_table(workbook(pad_postcode, pets=rows))
    assert table.iloc[0].tolist() == ["2024-02-01", "2024-02-01 09:00:00", "True", "00501"]


def test_a_sheet_of_notes_is_passed_over(workbook, capsys):
    table = load_table(workbook(notes=[["Read me"], ["Weighed in May"]], pets=PETS))
    assert table.to_dict("list") == VALUES
    assert "sheet 'pets'" in capsys.readouterr().out


def test_two_tables_need_a_choice(workbook):
    file = workbook(May=[["a", "b"], [1, 2]], June=PETS)
    with pytest.raises(ValueError, match="sheet='May'"):
        load_table(file)
    with pytest.raises(ValueError, match=r"\['May', 'June'\]"):
        load_table(file, sheet="July")
    for sheet in ("june", 1):
        assert load_table(file, sheet=sheet).to_dict("list") == VALUES


def test_a_formula_gives_its_saved_result_and_never_a_silent_blank(workbook):
    file = workbook(pets=[*PETS[:2], ["=1+1", "dog"]])
    with pytest.raises(ValueError, match="Cell A3 holds a formula"):
        load_table(file)
    rewrite_sheet(file, b"</f><v />", b"</f><v>2</v>")
    assert load_table(file).to_dict("list") == VALUES


def test_a_wrong_stored_size_cuts_nothing_off(workbook):
    file = workbook(pets=PETS)
    rewrite_sheet(file, b'ref="A1:B3"', b'ref="A1:A2"')
    assert load_table(file).to_dict("list") == VALUES


def test_the_size_limit_applies_to_the_unpacked_workbook(workbook, monkeypatch):
    file = workbook(pets=PETS)
    monkeypatch.setattr(errors, "MAX_BYTES", file.stat().st_size + 1)
    with pytest.raises(ValueError, match="too large"):
        load_table(file)


@pytest.mark.parametrize("rows, message", [([], "empty"), (PETS[:1], "no rows")])
def test_a_sheet_without_data(workbook, rows, message):
    with pytest.raises(ValueError, match=message):
        load_table(workbook(pets=rows))


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "csv"])
def test_files_written_by_libreoffice(capsys, kind):
    """A title, names on two rows, merged labels, formats, subtotals, a total and a note."""
    table = load_table(Path(__file__).parent / "files" / f"pets.{kind}")
    assert table["size height"].tolist() == [21, 24, 29, 36, 45, 56]
    assert table.iloc[0, 2:5].tolist() == [1.125, -300.5, 0.125]
    if kind in ("csv", "ods"):
        assert "merged cells" in capsys.readouterr().out
    else:
        assert table["kind"].tolist() == ["cat"] * 3 + ["dog"] * 3
        assert table.columns[2] == "size mass" and table["born"][0] == "2024-03-01"


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_saving_as_xlsx_brings_back_merges_hidden_rows_and_zeros(capsys, kind):
    load_table(Path(__file__).parent / "files" / f"pets.{kind}")
    assert "merged or hidden cells, or codes like 007, save it as .xlsx" in capsys.readouterr().out
    table = load_table(Path(__file__).parent / "files" / "pets.xlsx")
    assert table["zip"].tolist()[:2] == ["00507", "00514"] and table["kind"].notna().all()
    assert "Hidden rows or columns" in capsys.readouterr().out


def test_a_date_in_the_built_in_chinese_format(workbook):
    file = workbook(pets=[["day", "n"], [date(2024, 3, 1), 1]])
    rewrite_sheet(file, b'<xf numFmtId="164"', b'<xf numFmtId="31"', "xl/styles.xml")
    assert load_table(file)["day"].tolist() == ["2024-03-01"]


@pytest.mark.parametrize("x", [b"x", b"ns0"])
def test_tags_with_a_prefix(workbook, x):
    file = workbook(pets=[*PETS[:2], ["=1+1", "dog"]])
    for old, new in [
        (b"<", b"<%s:" % x),
        (b"<%s:/" % x, b"</%s:" % x),
        (b"xmlns=", b"xmlns:%s=" % x),
    ]:
        rewrite_sheet(file, old, new)
    with pytest.raises(ValueError, match="Cell A3 holds a formula"):
        load_table(file)


def test_an_empty_fill(workbook):
    file = workbook(pets=PETS)
    rewrite_sheet(file, b"<fill><patternFill /></fill>", b"<fill/>", "xl/styles.xml")
    assert load_table(file).to_dict("list") == VALUES


def test_strict_open_xml(workbook):
    file = workbook(pets=PETS)
    old, new = b"schemas.openxmlformats.org/%s/2006", b"purl.oclc.org/ooxml/%s"
    for part in ["workbook.xml", "styles.xml", "worksheets/sheet1.xml"]:
        rewrite_sheet(file, old % b"spreadsheetml", new % b"spreadsheetml", f"xl/{part}")
    for part in ["xl/workbook.xml", "xl/_rels/workbook.xml.rels", "_rels/.rels"]:
        rewrite_sheet(file, old % b"officeDocument", new % b"officeDocument", part)
    assert load_table(file).to_dict("list") == VALUES


@pytest.mark.parametrize("kind, place", [("row_dimensions", 3), ("column_dimensions", "B")])
def test_what_is_hidden_is_told_for_the_chosen_sheet(workbook, capsys, kind, place):
    def hide(book):
        getattr(book["June"], kind)[place].hidden = True

    file = workbook(hide, May=PETS, June=PETS)
    for sheet, is_told in [("May", False), ("June", True)]:
        assert load_table(file, sheet=sheet).to_dict("list") == VALUES
        assert ("Hidden rows or columns" in capsys.readouterr().out) == is_told


@pytest.mark.parametrize(
    "cell", [b'<c r="A3"><f t="shared" si="0"/></c>', b'<c s="0" r="A3">\n<f>1+1</f>\n<v></v></c>']
)
def test_other_ways_to_write_a_formula_with_no_result(workbook, cell):
    file = workbook(pets=PETS)
    rewrite_sheet(file, b'<c r="A3" t="n"><v>2</v></c>', cell)
    with pytest.raises(ValueError, match="Cell A3 holds a formula"):
        load_table(file)


def test_merged_names_over_a_table_of_text(workbook):
    def merge(book):
        book.active.merge_cells("A1:A2")
        book.active.merge_cells("B1:C1")

    rows = [["kind", "coat"], [None, "colour", "length"], ["cat", "red", "long"]]
    assert list(load_table(workbook(merge, pets=rows))) == ["kind", "coat colour", "coat length"]


@pytest.mark.parametrize("under", [(2020, 2021), (1, 2)])
def test_a_merged_name_over_numbered_columns(workbook, under):
    def merge(book):
        book.active.merge_cells("A1:A2")
        book.active.merge_cells("B1:C1")

    rows = [["land", "GDP"], [None, *under], ["A", 3212, 4253], ["B", 729, 2380], ["C", 1951, 1980]]
    table = load_table(workbook(merge, lands=rows))
    assert list(table) == ["land", *(f"GDP {each}" for each in under)] and len(table) == 3
