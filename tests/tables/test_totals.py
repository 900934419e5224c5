"""Rows of totals are left out wherever they stand, and rows of data never are."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import load_table

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=30)
NUMBERS = ["rooms", "area", "rent"]


def flats(n_rows, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "street": [
                f"{chr(65 + row % 26)}{'ab' * (row // 26 % 9)} Road" for row in range(n_rows)
            ],
            "rooms": rng.integers(1, 6, n_rows),
            "area": rng.uniform(20, 150, n_rows).round(1),
            "rent": rng.integers(400, 3000, n_rows),
        }
    )


def summary(table, label, how="sum"):
    return pd.DataFrame([{"street": label, **table[NUMBERS].agg(how).round(2)}])


def read_back(folder, parts, below=""):
    file = folder / "flats.csv"
    file.write_text(pd.concat(parts).to_csv(index=False) + below, "utf-8")
    return load_table(file)


@pytest.mark.parametrize("label", [None, "Total", "Yhteensä"])
@pytest.mark.parametrize("n_rows", [5, 40, 700])
@pytest.mark.parametrize("where", [0, 0.5, 1])
def test_a_total_anywhere_under_any_label(tmp_path, capsys, label, n_rows, where):
    table, at = flats(n_rows), int(where * n_rows)
    parts = [table[:at], summary(table, label), table[at:]]
    pd.testing.assert_frame_equal(read_back(tmp_path, parts), table)
    assert f"Left out row(s) [{at + 2}]" in capsys.readouterr().out


@pytest.mark.parametrize("note", ["Source: x\n", "Source: x,,,\n", "\nSource: a, b\nChecked\n"])
@pytest.mark.parametrize("n_rows", [12, 700])
def test_a_total_and_a_mean_with_a_note_under_them(tmp_path, capsys, note, n_rows):
    table = flats(n_rows)
    parts = [table, summary(table, None), summary(table, "Ø", "mean")]
    pd.testing.assert_frame_equal(read_back(tmp_path, parts, note), table)
    assert "as a note: 'Source: " in capsys.readouterr().out


@seeded
@given(
    sizes=st.lists(st.integers(2, 12), min_size=2, max_size=6),
    label=st.sampled_from([None, "Subtotal", "Välisumma"]),
    above=st.booleans(),
    grand=st.booleans(),
)
def test_subtotals(tmp_path_factory, sizes, label, above, grand):
    table, parts = flats(sum(sizes), seed=sum(sizes)), []
    for _, group in table.groupby(np.repeat(range(len(sizes)), sizes)):
        parts += [summary(group, label), group] if above else [group, summary(group, label)]
    parts += [summary(table, "All")] * grand
    pd.testing.assert_frame_equal(read_back(tmp_path_factory.getbasetemp(), parts), table)


def test_a_label_in_a_column_of_numbers_and_a_total_of_one_column(saved):
    text = "no,size,price\n1,3,120.5\n2,8,80.25\n3,4,99\n4,7,310\nZusammen,,609.75\n"
    assert load_table(saved(text))["no"].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("last", [",82", "Summa,82", "Average,20.5"])
def test_the_last_row_of_a_tiny_table(saved, last):
    table = load_table(saved(f"name,n\na,10\nb,25\nc,40\nd,7\n{last}\n"))
    assert table["n"].tolist() == [10, 25, 40, 7]


@pytest.mark.parametrize("how", ["median", "max", "count"])
@pytest.mark.parametrize("label", [None, "Yhteensä"])
@pytest.mark.parametrize("at", [0, 40])
def test_an_end_row_that_stands_out_is_told(tmp_path, capsys, how, label, at):
    table = flats(40).assign(street=["Elm", "Oak"] * 20)
    read_back(tmp_path, [table])
    assert "Look at" not in capsys.readouterr().out
    read_back(tmp_path, [table[:at], summary(table, label, how), table[at:]])
    assert f"Look at row(s) [{at + 2}]" in capsys.readouterr().out


def test_named_statistics_are_left_out_under_a_mean_and_told_without_one(tmp_path, capsys):
    table = flats(40)
    names = {"Average": "mean", "Highest": "max", "Lowest": "min", "Median": "median"}
    block = [summary(table, label, how) for label, how in names.items()]
    pd.testing.assert_frame_equal(read_back(tmp_path, [table, *block]), table)
    read_back(tmp_path, [table, *block[1:]])
    assert "Look at row(s) [42, 43, 44]" in capsys.readouterr().out


def test_a_name_with_a_telling_word_above_the_total_is_data(tmp_path):
    table = flats(40)
    table.loc[39, "street"] = "Total Road"
    pd.testing.assert_frame_equal(read_back(tmp_path, [table, summary(table, "Sum")]), table)


def test_means_for_each_category_are_told(tmp_path, capsys):
    table = flats(40).assign(street=["Elm", "Oak", "Ash", "Elm"] * 10)
    means = [summary(group, f"Mean {name}", "mean") for name, group in table.groupby("street")]
    read_back(tmp_path, [table, *means])
    assert "Look at row(s) [42, 43, 44]" in capsys.readouterr().out


@pytest.mark.parametrize("label", ["Out of", "满分"])
def test_full_marks_are_told(tmp_path, capsys, label):
    full = pd.DataFrame([{"street": label, "rooms": 5, "area": 150, "rent": 3000}])
    read_back(tmp_path, [full, flats(40)])
    assert "Look at row(s) [2]" in capsys.readouterr().out


def test_a_total_that_no_longer_adds_up_is_told(tmp_path, capsys):
    table = flats(40)
    assert len(read_back(tmp_path, [table, summary(table[:30], "Total")])) == 41
    assert "Look at row(s) [42]" in capsys.readouterr().out


def test_a_last_row_of_average_age_with_a_missing_value_is_data(saved):
    text = "age,town\n" + "".join(f"{age},{'ab'[age % 2]}\n" for age in [*range(21, 38)] * 9)
    assert load_table(saved(text + "29,\n"))["age"].iloc[-1] == 29


def test_a_last_row_with_top_marks_throughout_is_data(saved):
    assert len(load_table(saved("a,b,c\n" + "1,2,x\n5,5,x\n3,4,y\n" * 9 + "5,5,\n"))) == 28


def test_a_thousands_mark_in_a_total_raises_no_question_and_hides_none(saved):
    assert len(load_table(saved('k,n\na,850\nb,715\nc,990\nTotal,"2,555"\n'))) == 3
    with pytest.raises(ValueError, match="1,715 can mean two things"):
        load_table(saved('k,n\nTotal,"3,555"\na,850\nb,"1,715"\nc,990\n'))


@settings(seeded, max_examples=100)
@given(st.integers(0, 10**6), st.integers(3, 60), st.integers(1, 4), st.sampled_from([2, 6, 20]))
def test_small_numbers_add_up_by_chance(tmp_path_factory, seed, n_rows, n_columns, top):
    cells = np.random.default_rng(seed).integers(top, size=(n_rows, n_columns))
    table = pd.DataFrame(cells).add_prefix("x")
    assert len(read_back(tmp_path_factory.getbasetemp(), [table])) == n_rows


@pytest.mark.parametrize(
    "column", [[1, 2, 3], [100, 200, 300], [1, 2, 4, 8, 16, 32], [5.25] * 6, [10, 30, 20]]
)
def test_series_and_repeats_are_data(tmp_path, column):
    table = pd.DataFrame({"dose": column, "twice": np.multiply(column, 2)})
    assert len(read_back(tmp_path, [table])) == len(column)


@pytest.mark.parametrize("hows", [["mean"], ["mean", "std"], ["sum", "mean"]], ids=str)
@pytest.mark.parametrize("sizes", [[20], [700], [10, 10, 10], [3, 3, 3, 3], [3, 10, 4]], ids=str)
@pytest.mark.parametrize("grand", [0, 1])
def test_statistics_under_each_group(tmp_path, sizes, hows, grand):
    table, parts = flats(sum(sizes)), []
    for _, group in table.groupby(np.repeat(range(len(sizes)), sizes)):
        parts += [group, *(summary(group, "Ø", how) for how in hows)]
    parts += [summary(table, "All", "mean")] * grand
    pd.testing.assert_frame_equal(read_back(tmp_path, parts), table)


def test_repeated_rows_of_means_that_do_not_fit_are_told_but_not_a_common_rating(saved, capsys):
    load_table(saved("kind,n\n" + "a,17\nb,25\nc,81\nd,40\nMean,3\n" * 3))
    assert "Look at row(s) [6, 11, 16]" in capsys.readouterr().out
    load_table(saved("kind,n\n" + "Good,17\nAverage,25\nPoor,81\n" * 9))
    assert "Look at" not in capsys.readouterr().out


def test_formulas_dragged_below_the_data_are_told(saved, capsys):
    load_table(saved("hours,mark,result\n" + "4,72,Pass\n2,39,Fail\n" * 9 + ",,Fail\n" * 12))
    assert f"Look at row(s) {list(range(20, 32))}" in capsys.readouterr().out


def test_a_row_that_the_total_above_it_does_not_cover_is_told(tmp_path, capsys):
    table, tax = flats(20), pd.DataFrame([{"street": "Tax", "rent": 6410.4}])
    assert len(read_back(tmp_path, [table, summary(table, "Sum"), tax])) == 21
    assert "Look at row(s) [23]" in capsys.readouterr().out


def test_a_short_block_under_an_empty_row_is_told(tmp_path, capsys):
    read_back(tmp_path, [flats(20)], below=",,,\nA,90,,\nB,80,,\n")
    assert "Look at row(s) [23, 24]" in capsys.readouterr().out


def test_a_box_beside_the_table_is_left_out_and_blames_no_row(tmp_path, capsys):
    table = flats(20)
    box = pd.DataFrame([[None, "Average", 1700], [None, "Highest", 2990]], columns=["", "", ""])
    pd.testing.assert_frame_equal(read_back(tmp_path, [pd.concat([table, box], axis=1)]), table)
    told = capsys.readouterr().out
    assert "Left out column 6" in told and "Left out column 7" in told and "Look at" not in told


def test_the_advice_on_a_mostly_empty_column_works(saved, capsys):
    rows = "1,7,late\n5,2,\n9,4,\n"
    assert list(load_table(saved("a,b,\n" + rows))) == ["a", "b"]
    assert "name it" in capsys.readouterr().out
    assert list(load_table(saved("a,b,remark\n" + rows))) == ["a", "b", "remark"]
    assert load_table(saved(rows), header=None).shape == (3, 3)


def test_a_named_column_past_an_empty_one_is_data(saved):
    assert "remark" in load_table(saved("a,b,,remark\n1,7,,late\n5,2,,\n9,4,,\n"))


@pytest.mark.parametrize("seed", range(8))
def test_named_extremes_above_a_mean_that_they_hardly_move(tmp_path, seed):
    table = flats(150, seed)
    names = {"最高分": "max", "最低分": "min", "平均分": "mean"}
    block = [summary(table, label, how).round(1) for label, how in names.items()]
    pd.testing.assert_frame_equal(read_back(tmp_path, [table, *block]), table)
