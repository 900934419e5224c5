"""CSV files as people save and type them."""

import re

import pytest
from table_values import values

from helpers import load_table
from helpers.tables import errors
from helpers.tables.layout import TOP_ROWS

CLEAN = "mass,count,kind\n1.5,3,cat\n,40,café\n2.25,5,\n"
VALUES = {"mass": [1.5, None, 2.25], "count": [3, 40, 5], "kind": ["cat", "café", None]}


def with_column(cells, sep=","):
    return f"x{sep}kind\n" + "".join(f'"{cell}"{sep}cat\n' for cell in cells)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(saved, encoding):
    assert values(load_table(saved(CLEAN, encoding))) == VALUES


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
def test_chinese(saved, encoding):
    table = load_table(saved("身高,类别\r\n170,甲\r\n160,乙\r\n", encoding))
    assert values(table) == {"身高": [170, 160], "类别": ["甲", "乙"]}


@pytest.mark.parametrize("rows", [1, 150])
@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", words)
        for words in ["男 女", "是 否", "北京 上海", "高 中 低", "A型 B型", "一班 二班"]
    ]
    + [("cp1252", words) for words in ["sí no", "Größe Maße", "ação não", "°C °F", "à é", "µg mg"]],
)
def test_short_repeated_words_under_english_names(saved, encoding, words, rows):
    kinds = words.split() * rows
    text = "age,kind\r\n" + "".join(f"{age},{kind}\r\n" for age, kind in enumerate(kinds))
    assert values(load_table(saved(text, encoding)))["kind"] == kinds


def test_a_guessed_encoding_is_named_and_can_be_overruled(saved, capsys):
    file = saved("рост,вид\n170,кот\n", "cp1251")
    load_table(file)
    assert "encoding=" in capsys.readouterr().out
    assert list(load_table(file, encoding="cp1251")) == ["рост", "вид"]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip("\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", ",\n").replace("kind,", "kind"),
        CLEAN.replace("kind", "kind,"),
        CLEAN.replace("\n", "\n\n  \n,,\n"),
        CLEAN.replace("\n,", "\nNA,").replace(",\n", ",n/a\n"),
        CLEAN.replace("\n,", "\n#DIV/0!,").replace(",\n", ",?\n"),
        CLEAN.replace("é", "e\u0301").replace("cat", "cat\xa0").replace("1.5", "１．５"),
        "Pets of class 3\n\n" + CLEAN,
        '"Pets,\nweighed",,\nSaved:,2024-05-01,\n' + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN + "3.75,48,Total\n",
        CLEAN + "3.75,48,合计\n1.88,16,Average\n",
    ],
)
def test_the_same_table_however_it_is_saved(saved, text):
    table = load_table(saved(text))
    assert values(table) == VALUES
    assert [dtype.kind for dtype in table.dtypes] == ["f", "i", "O"]


def test_na_among_numbers_needs_no_remark(saved, capsys):
    load_table(saved(with_column(["1.5", "NA", "2"])))
    assert "as_text" not in capsys.readouterr().out


def test_decimal_commas_with_a_blank(saved):
    assert values(load_table(saved("mass;ok\n1,5;0\n?;1\n2,25;1\n")))["mass"] == [1.5, None, 2.25]


@pytest.mark.parametrize(
    "cells, sep, expected, note",
    [
        (["1,234.5", "2,000"], ",", [1234.5, 2000], ""),
        (["1,234,567", "2,000"], ",", [1234567, 2000], ""),
        (["1.234,5", "2.000"], ";", [1234.5, 2000], "decimal marks"),
        (["1\xa0234,5", "−2"], ";", [1234.5, -2], "decimal marks"),
        (["1.234", "2.500"], ",", [1.234, 2.5], ""),
        (["12%", "7.5 %"], ",", [0.12, 0.075], "12% into 0.12"),
        (["$1,200.50", "-$3"], ",", [1200.5, -3], "unit $"),
        (["1", "None", "-"], ",", [1, None, None], "'-' or 'None' counts as missing"),
        (["01234", "90210"], ",", ["01234", "90210"], ""),
        (["110101199003071234", "5"], ",", ["110101199003071234", "5"], ""),
        (["1", "2", "3+", "3+"], ",", ["1", "2", "3+", "3+"], "Row 4, column 'x': '3+'"),
        (["Oslo", "同上", "〃"], ",", ["Oslo", None, None], "'〃' or '同上' counts as missing"),
        (["1e-300", "2.5E+120"], ",", [1e-300, 2.5e120], ""),
        (["None", "Mild", "NA"], ",", ["None", "Mild", None], "as_text=['x']"),
        (["EU", "NA", "AS"], ",", ["EU", "NA", "AS"], ""),
        (["TRUE", "false"], ",", ["True", "False"], ""),
        (["01/02/2024", "31.01.2024"], ",", ["01/02/2024", "31.01.2024"], ""),
        (["two\nlines", "a, b"], ",", ["two\nlines", "a, b"], "several lines"),
    ],
)
def test_cells_are_read_right_and_changes_are_told(saved, capsys, cells, sep, expected, note):
    assert values(load_table(saved(with_column(cells, sep))))["x"] == expected
    assert note in capsys.readouterr().out


@pytest.mark.parametrize(
    "text, message",
    [
        (with_column(["1.5", "about 5", "2"]), "Row 3, column 'x': 'about 5'"),
        ("Title\n\n" + with_column(["1.5", "2", "inf"]), "Row 6, column 'x': 'inf'"),
        (with_column(["1.5", "2", "99999999999e299"]), "Row 4, column 'x': '99999999999e299'"),
        (with_column(["1,234", "2,500"]), "decimal='.'"),
        (with_column(["1.234", "2.500"], ";"), "decimal=','"),
        (with_column(["1.5", "2.5", "3,5"], ";"), "Row 4, column 'x': '3,5'"),
        (with_column(["$3", "$4", "€5"]), "'€5' is not a number like '$3'"),
        (with_column(["3%", "4%", "5"]), "'5' is not a number like '3%'"),
        (with_column(["kg", "4", "5"]), "delete their rows"),
        ("1,2\n3,4\n", "header=None"),
        ("5.1,cat\n4.9,dog\n", "header=None"),
        ("town,1,2\nOslo,5,6\n", "header=0"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "Row 3 has 2 cell(s)"),
        ("a,b\n0,1,2\n3,4,5\n", "Row 2 has 3 cell(s)"),
        ('a,b\n1,x\n2,"y\n3,z\n', "quotation mark"),
        ("a,b\n", "no rows"),
        ("", "empty"),
        ("\n \n", "empty"),
    ],
)
def test_an_unclear_file_is_refused_with_its_cause(saved, text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        load_table(saved(text))


@pytest.mark.parametrize(
    "text, arguments, expected",
    [
        ("1,2\n3,4\n", {"header": None}, {"column 1": [1, 3], "column 2": [2, 4]}),
        ("T\ntown,2019\nOslo,5\n", {"header": 1}, {"town": ["Oslo"], "2019": [5]}),
        ('x,y\n"1,234",1\n', {"decimal": "."}, {"x": [1234], "y": [1]}),
        ("x;y\n1.234;1,234\n", {"decimal": ","}, {"x": [1234], "y": [1.234]}),
        ("x   y\n1   2\n", {"sep": " "}, {"x": [1], "y": [2]}),
        ("x,y\n1,NA\n5+,no\n", {"as_text": ["x", "y"]}, {"x": ["1", "5+"], "y": ["NA", "no"]}),
        (",a,a\n0,1,2\n1,3,4\n", {"header": 0}, {"column 1": [0, 1], "a": [1, 3], "a (3)": [2, 4]}),
        (",a,b\n0,1,2\n1,3,4\n", {}, {"column 1": [0, 1], "a": [1, 3], "b": [2, 4]}),
        ("身高，类别\n170，甲\n", {"sep": "，"}, {"身高": [170], "类别": ["甲"]}),
        ("a, kg;b, m\n1,5;2,5\n", {}, {"a, kg": [1.5], "b, m": [2.5]}),
        ("mass in g\n1.5\n?\n", {}, {"mass in g": [1.5, None]}),
        ("a,b\nfox,1\nowl,2\nTotal,9\n", {}, {"a": ["fox", "owl", "Total"], "b": [1, 2, 9]}),
        ("a,b\nmean,1\nx,3\nmean,2\n", {}, {"a": ["mean", "x", "mean"], "b": [1, 3, 2]}),
    ],
)
def test_no_row_or_column_is_lost(saved, text, arguments, expected):
    assert values(load_table(saved(text), **arguments)) == expected


@pytest.mark.parametrize("gap", [",", ",,"])
def test_a_second_block_beside_the_first_is_pointed_out(saved, capsys, gap):
    left, right = ["pet,mass", "fox,7", "owl,2"], ["pet,mass", "cat,4", "dog,31"]
    load_table(saved("\n".join(map(gap.join, zip(left, right, strict=True)))))
    assert "Two columns are named 'mass'" in capsys.readouterr().out

    assert values(load_table(saved("\n".join(left + right[1:]))))["mass"] == [7, 2, 4, 31]
    assert "Two columns" not in capsys.readouterr().out


class TestFarBelowTheTop:
    """The first rows decide the layout, and later ones are read in batches."""

    TOP = "x;y\n" + "7;8\n" * (12 * TOP_ROWS)

    @pytest.mark.parametrize(
        "cell, expected",
        [("007", "007"), ("12345678901234567", "12345678901234567"), ("1,5", 1.5), ("?", None)],
    )
    def test_read_right(self, saved, cell, expected):
        assert values(load_table(saved(f"{self.TOP}{cell};8\n")))["x"][-1] == expected

    @pytest.mark.parametrize("row", ["about 5;8", "inf;8", "7", "7;8;9"])
    def test_refused(self, saved, row):
        with pytest.raises(ValueError, match=f"Row {12 * TOP_ROWS + 2}"):
            load_table(saved(f"{self.TOP}{row}\n7;8\n"))


def test_a_path_copied_in_windows_and_a_file_left_untouched(saved):
    file = saved(CLEAN, name="我的 data.CSV")
    before = file.stat().st_mtime_ns, file.read_bytes()
    assert values(load_table(f' "{file}" ')) == VALUES
    assert (file.stat().st_mtime_ns, file.read_bytes()) == before


def test_a_missing_file_says_where_it_looked(saved, tmp_path, monkeypatch):
    saved(CLEAN, name="pets.csv.txt")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=re.escape(f"{tmp_path}. Did you mean 'pets.csv.t")):
        load_table("pets.csv")
    with pytest.raises(FileNotFoundError, match="Put an r before"):
        load_table("C:\new\table.csv")
    with pytest.raises(FileNotFoundError, match="There is no file"):
        load_table("~$pets.xlsx")  # What Excel names its lock file: no home folder is meant.


@pytest.mark.parametrize("name", ["mac.numbers", "renamed.xlsx", "renamed.ods"])
def test_other_formats_say_how_to_save(saved, name):
    with pytest.raises(ValueError, match=r"save a copy as \.xlsx"):
        load_table(saved(CLEAN, name=name))


@pytest.mark.parametrize(
    "name, value",
    [("sep", ";;"), ("decimal", ";"), ("header", 9), ("encoding", "ascii"), ("as_text", "size")],
)
def test_a_wrong_argument_is_named(saved, name, value):
    with pytest.raises(ValueError, match=name):
        load_table(saved(CLEAN), **{name: value})


@pytest.mark.parametrize("limit, value", [("MAX_BYTES", 20), ("MAX_CELLS", 8), ("MAX_COLUMNS", 2)])
def test_size_limits(saved, monkeypatch, limit, value):
    monkeypatch.setattr(errors, limit, value)
    with pytest.raises(ValueError, match="too large"):
        load_table(saved(CLEAN))


@pytest.mark.parametrize(
    "cells, expected, unit",
    [
        (["25℃", "-3.5℃"], [25, -3.5], "℃"),
        (["162.5 cm", "170cm"], [162.5, 170], "cm"),
        (["R$ 10,50", "R$ 1.200,00"], [10.5, 1200], "R$"),
        (["Rs. 500", "Rs. 1,23,456.50"], [500, 123456.5], "Rs."),
        (["CHF 12", "CHF 30"], [12, 30], "CHF"),
        (["80 m2", "95 m2"], [80, 95], "m2"),
        (["6.5 l/100km", "8 l/100km"], [6.5, 8], "l/100km"),
        (["–2 m/s2", "9.8 m/s2"], [-2, 9.8], "m/s2"),
        (["1 year", "12 years"], [1, 12], "year"),
        (["2.071,- €", "950,50 €"], [2071, 950.5], "€"),
        (["65公斤", "70.5公斤"], [65, 70.5], "公斤"),
        (["$5", "($3.25)", "$-2", "$(1)", "4"], [5, -3.25, -2, -1, 4], "$"),
    ],
)
def test_a_unit_is_taken_off_and_told(saved, capsys, cells, expected, unit):
    assert values(load_table(saved(with_column(cells))))["x"] == expected
    assert f"the unit {unit} is" in capsys.readouterr().out


@pytest.mark.parametrize("mark", [":", "n.a.", "N.A", "..", "—", "n/d", "#VALUE!"])
def test_marks_for_a_missing_number(saved, mark):
    assert values(load_table(saved(with_column(["1.5", mark, "2"]))))["x"] == [1.5, None, 2]


@pytest.mark.parametrize(
    "cells",
    [
        ["Q1", "Q2", "Q4"],
        ["Group 1", "Group 2"],
        ["A1234", "A9077"],
        ["A-1", "A-2"],
        ["12@school.test", "47@school.test"],
        ["1h20", "2h20"],
        ["3月2日", "4月2日"],
        ["5 kg", "5 g", "5 t"],
    ],
)
def test_labels_with_digits_stay_text(saved, cells):
    assert values(load_table(saved(with_column(cells))))["x"] == cells


@pytest.mark.parametrize(
    "text, advice, expected",
    [
        ("city,rent\nA,850\nB,1.200\nC,990\n", "decimal=','", {"rent": [850, 1200, 990]}),
        ('pay,liked\n"45,000","1,2"\n"52,000","2,3"\n', "decimal='.'", {"pay": [45000, 52000]}),
        ("a,b\n850,0.5\n1.200,2.5\n", "decimal=','", {"a": [850, 1200], "b": [0.5, 2.5]}),
        ("city,rent\nA,1.200\nB,1.450\n", "decimal=','", {"rent": [1200, 1450]}),
        ("5.1,cat\n4.9,dog\n", "header=None", {"column 1": [5.1, 4.9]}),
        ("T\ntown,1,2\nOslo,5,6\n", "header=1", {"town": ["Oslo"], "2": [6]}),
        ("n,y\n1,a\n2,b\n5+,c\n", "as_text=['n']", {"n": ["1", "2", "5+"]}),
    ],
)
def test_the_advice_in_a_refusal_works(saved, text, advice, expected):
    with pytest.raises(ValueError, match=re.escape(advice)):
        load_table(saved(text))
    table = values(load_table(saved(text), **eval(f"dict({advice})")))
    assert {name: table[name] for name in expected} == expected


DATA = "Ann,170,60\nBo,160,55\nCy,181,80\n"


@pytest.mark.parametrize(
    "above, names",
    [
        ("name,height,mass\n,cm,kg\n", ["name", "height", "mass"]),
        ("name,height,mass\n,(cm),\n", ["name", "height", "mass"]),
        ("name,height,mass\n,-,%\n", ["name", "height", "mass"]),
        ("name,height,mass\ntext,cm,kg\n", ["name", "height", "mass"]),
        ("Q1,Q2,Q3\nName?,How tall?,How heavy?\n{id: 1},{id: 2},{id: 3}\n", ["Q1", "Q2", "Q3"]),
        ("name,size,\n,height,mass\n", ["name", "size height", "mass"]),
        ("name,2019,2020\n", ["name", "2019", "2020"]),
        ("name,2010,2020\n", ["name", "2010", "2020"]),
    ],
)
def test_rows_of_names_and_units(saved, above, names):
    table = load_table(saved(above + DATA))
    assert list(table) == names and table.iloc[:, 1].tolist() == [170, 160, 181]


def test_years_as_names_beside_a_saved_index(saved):
    table = load_table(saved(",country,2019,2020\n0,A,5,6\n1,B,7,8\n"))
    assert list(table) == ["column 1", "country", "2019", "2020"] and len(table) == 2


@pytest.mark.parametrize(
    "text, shown, header, first",
    [
        ("red,cat\nblue,dog\nred,dog\n", "['red', 'cat']", None, "red"),
        ("Pets,May\ncolour,kind\nred,cat\n", "['Pets', 'May']", 1, "red"),
        ("Class,three,May\nname,height,mass\n" + DATA, "['Class', 'three', 'May']", 1, "Ann"),
    ],
)
def test_doubtful_names_are_shown_and_can_be_changed(saved, capsys, text, shown, header, first):
    load_table(saved(text))
    assert re.search(re.escape(shown) + ".*header=", capsys.readouterr().out)
    assert load_table(saved(text), header=header).iloc[0, 0] == first


def test_labels_that_were_merged_down_their_rows_are_told(saved, capsys):
    load_table(saved("kind,n\ncat,7\n,3\ndog,8\n,1\ncat,5\n,9\n"))
    assert "In 'kind', many cells are empty" in capsys.readouterr().out


def test_a_first_row_of_absences_is_no_row_of_units(saved):
    with pytest.raises(ValueError, match="Row 2, column 'height': '缺考'"):
        load_table(saved("name,height,mass\nLi,缺考,缺考\n" + DATA))


def test_a_file_that_reads_in_two_encodings_shows_the_guess(saved, capsys):
    file = saved("n,kind\n1,女\n2,女\n", "gbk")
    kind = load_table(file)["kind"][0]
    assert kind in capsys.readouterr().out
    assert load_table(file, encoding="gbk")["kind"][0] == "女"


@pytest.mark.parametrize("cell", ["1.200", '"1,200"', "$45.000", "-999.500 kg"])
def test_each_answer_to_the_question_about_a_mark_gives_the_number_it_promises(saved, cell):
    path = saved(f"size,rent\n98.5,{cell}\n43.6,{cell.replace('00', '10')}\n")
    with pytest.raises(ValueError, match="can mean two things") as caught:
        load_table(path)
    answers = re.findall(r"decimal='(.)' if it is (-?[\d.]*\d)", str(caught.value))
    assert [mark for mark, _ in answers] == [".", ","]
    for mark, promised in answers:
        assert load_table(path, decimal=mark).rent[0] == float(promised)
