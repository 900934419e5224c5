"""Rows of totals are left out wherever they stand, and rows of data never are."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import features_and_target, load_table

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
    assert "notes under the table: ['Source: " in capsys.readouterr().out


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


def pointed_out(table, capsys):
    """The index of each row that the safety net takes for a summary."""
    features_and_target(table, "rent")
    rows = capsys.readouterr().out.partition("full marks or the like, delete them:")[2]
    return [int(at) for at in re.findall(r"(?m)^\d+", rows)]


@pytest.mark.parametrize("how", [["median"], ["max"], ["std"], ["count"], ["max", "min", "median"]])
@pytest.mark.parametrize("label", [None, "Yhteensä"])
def test_other_statistics_are_pointed_out(tmp_path, capsys, how, label):
    table = flats(40)
    read = read_back(tmp_path, [table, *(summary(table, label, each) for each in how)])
    assert pointed_out(read, capsys) == list(range(40, 40 + len(how)))
    assert not pointed_out(read[:40], capsys)


def test_named_statistics_are_left_out_under_a_mean_and_told_without_one(tmp_path, capsys):
    table = flats(40)
    names = {"Average": "mean", "Highest": "max", "Lowest": "min", "Median": "median"}
    block = [summary(table, label, how) for label, how in names.items()]
    pd.testing.assert_frame_equal(read_back(tmp_path, [table, *block]), table)
    read_back(tmp_path, [table, *block[1:]])
    assert "Row(s) [42, 43, 44] may be totals" in capsys.readouterr().out


def test_a_name_with_a_telling_word_above_the_total_is_data(tmp_path):
    table = flats(40)
    table.loc[39, "street"] = "Total Road"
    pd.testing.assert_frame_equal(read_back(tmp_path, [table, summary(table, "Sum")]), table)


def test_means_for_each_category_are_pointed_out(tmp_path, capsys):
    table = flats(40).assign(street=["Elm", "Oak", "Ash", "Elm"] * 10)
    means = table.groupby("street", as_index=False).mean().round(1)
    assert pointed_out(read_back(tmp_path, [table, means]), capsys) == [40, 41, 42]


@pytest.mark.parametrize("at", [0, 40])
def test_full_marks_are_pointed_out(tmp_path, capsys, at):
    table = flats(40)
    full = pd.DataFrame([{"street": "Out of", "rooms": 5, "area": 150, "rent": 3000}])
    assert pointed_out(read_back(tmp_path, [table[:at], full, table[at:]]), capsys) == [at]


def test_the_ends_of_a_trend_are_not_pointed_out(capsys):
    assert not pointed_out(flats(40)[["area", "rent"]].cumsum(), capsys)


def test_a_total_that_no_longer_adds_up_is_told(tmp_path, capsys):
    table = flats(40)
    assert len(read_back(tmp_path, [table, summary(table[:30], "Total")])) == 41
    assert "Row(s) [42] may be totals" in capsys.readouterr().out


def test_a_last_row_of_average_age_with_a_missing_value_is_data(saved):
    text = "age,town\n" + "".join(f"{age},{'ab'[age % 2]}\n" for age in [*range(21, 38)] * 9)
    assert load_table(saved(text + "29,\n"))["age"].iloc[-1] == 29


def test_a_last_row_with_top_marks_throughout_is_data(saved, capsys):
    table = load_table(saved("a,b,c\n" + "1,2,x\n5,5,x\n3,4,y\n" * 9 + "5,5,\n"))
    assert len(table) == 28 and "totals" not in capsys.readouterr().out


def test_a_thousands_mark_in_a_total_raises_no_question_and_hides_none(saved):
    assert len(load_table(saved('k,n\na,850\nb,715\nc,990\nTotal,"2,555"\n'))) == 3
    with pytest.raises(ValueError, match="1,715 may hold a thousands mark"):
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


@pytest.mark.parametrize("under", [["std"], ["sem"], ["std", "count"]])
@pytest.mark.parametrize("sizes", [[20], [700], [5, 5, 5, 5], [3, 10, 4]], ids=str)
def test_a_spread_and_a_count_go_with_their_mean(tmp_path, sizes, under):
    table, parts = flats(sum(sizes)), []
    for _, group in table.groupby(np.repeat(range(len(sizes)), sizes)):
        parts += [group, summary(group, "Ø", "mean"), *(summary(group, "±", how) for how in under)]
    pd.testing.assert_frame_equal(read_back(tmp_path, parts), table)


def test_a_row_that_the_total_above_it_does_not_cover_is_told(tmp_path, capsys):
    table, tax = flats(20), pd.DataFrame([{"street": "Tax", "rent": 6410.4}])
    assert len(read_back(tmp_path, [table, summary(table, "Sum"), tax])) == 21
    assert "Row(s) [23] may be totals or notes" in capsys.readouterr().out


def test_a_short_block_under_an_empty_row_is_told(tmp_path, capsys):
    read_back(tmp_path, [flats(20)], below=",,,\nA,90,,\nB,80,,\n")
    assert "Row(s) [23, 24] may be totals or notes" in capsys.readouterr().out


def test_a_box_beside_the_table_is_left_out_and_blames_no_row(tmp_path, capsys):
    table = flats(20)
    box = pd.DataFrame([[None, "Average", 1700], [None, "Highest", 2990]], columns=["", "", ""])
    pd.testing.assert_frame_equal(read_back(tmp_path, [pd.concat([table, box], axis=1)]), table)
    told = capsys.readouterr().out
    assert "Left out ['column 6', 'column 7'] as notes" in told and "may be" not in told
    assert "column 6" in read_back(tmp_path, [pd.concat([table, box.iloc[:, 1:]], axis=1)])


def test_a_named_column_past_an_empty_one_is_data(saved):
    assert "remark" in load_table(saved("a,b,,remark\n1,7,,late\n5,2,,\n9,4,,\n"))


@pytest.mark.parametrize("seed", range(8))
def test_named_extremes_above_a_mean_that_they_hardly_move(tmp_path, seed):
    table = flats(150, seed)
    names = {"最高分": "max", "最低分": "min", "平均分": "mean"}
    block = [summary(table, label, how).round(1) for label, how in names.items()]
    pd.testing.assert_frame_equal(read_back(tmp_path, [table, *block]), table)
