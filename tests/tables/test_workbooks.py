import zipfile
from datetime import date, datetime

import pytest

from helpers import load_table
from helpers.tables import limits

PETS = [["mass", "kind"], [1.234, "cat"], [2, "dog"]]
VALUES = {"mass": [1.234, 2], "kind": ["cat", "dog"]}


def rewrite_sheet(file, old, new):
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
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
    monkeypatch.setattr(limits, "MAX_BYTES", file.stat().st_size + 1)
    with pytest.raises(ValueError, match="too large"):
        load_table(file)


@pytest.mark.parametrize("rows, message", [([], "empty"), (PETS[:1], "no rows")])
def test_a_sheet_without_data(workbook, rows, message):
    with pytest.raises(ValueError, match=message):
        load_table(workbook(pets=rows))
