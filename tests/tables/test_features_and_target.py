import re

import numpy as np
import pandas as pd
import pytest

from helpers import features_and_target

N = 24
MASS = np.random.default_rng(0).normal(size=N)


def pets(**columns):
    return pd.DataFrame({"mass": MASS, "Kind": ["cat"] * 12 + ["dog"] * 12} | columns)


@pytest.mark.parametrize(
    "name, column, reason",
    [
        ("id", range(1, N + 1), "ID"),
        ("row", np.random.default_rng(0).permutation(N + 5)[:N], "ID"),
        ("学号", np.arange(N) * 977, "ID"),
        ("PetID", np.arange(N) * 977, "ID"),
        ("name", [f"pet {row}" for row in range(N)], "text of their own"),
        ("day", ["2024-01-02", "31/01/2024"] * 12, "dates"),
        ("day", pd.date_range("2024-01-01", periods=N), "dates"),
        ("planet", "Earth", "never changes"),
        ("notes", np.nan, "empty"),
    ],
)
def test_columns_are_left_out_with_the_reason(capsys, name, column, reason):
    X, _ = features_and_target(pets(**{name: column}), "Kind")
    assert list(X) == ["mass"]
    assert re.search(f"Left out '{name}': .*{reason}", capsys.readouterr().out)


def test_real_features_stay():
    table = pets(paid=np.arange(N) * 977, ok=[True, False] * 12, hours=range(N))
    table["colour"] = pd.Categorical(["red", None, "blue"] * 8)
    X, _ = features_and_target(table, "Kind", keep=["hours"])
    assert list(X) == ["mass", "paid", "ok", "hours", "colour"]
    assert X["ok"].tolist()[:2] == ["True", "False"]
    assert X["colour"].isna().sum() == 8


def test_the_target_is_found_in_any_case_and_rows_without_it_are_told(capsys):
    table = pets(Kind=[None] + ["cat"] * 11 + ["dog"] * 12)
    before = table.copy()
    X, y = features_and_target(table, " KIND ")
    assert y.name == "Kind" and X["mass"].tolist() == MASS[1:].tolist()
    assert "Left out 1 row(s)" in capsys.readouterr().out
    pd.testing.assert_frame_equal(table, before)


def test_spellings_become_one_class_and_are_named(capsys):
    labels = ["setosa"] * 8 + ["Setosa", "setosa ", "setosa.", "ｓｅｔｏｓａ"] + ["virginica"] * 12
    _, y = features_and_target(pets(Kind=labels), "Kind")
    assert y.value_counts().to_dict() == {"setosa": 12, "virginica": 12}
    assert "'Setosa'" in capsys.readouterr().out


def test_genotypes_stay_apart():
    _, y = features_and_target(pets(Kind=["AA", "Aa", "aa"] * 8), "Kind")
    assert set(y) == {"AA", "Aa", "aa"}


@pytest.mark.parametrize(
    "target, is_number",
    [
        ([0, 1] * 12, False),
        ([1.0, 2.0, 3.0, np.nan] * 6, False),
        ([True, False] * 12, False),
        (np.arange(N) * 10, True),
        ([0.5, 1.5] * 12, True),
        ([5] * 12 + [6] * 11 + [9], True),
    ],
)
def test_y_holds_floats_exactly_when_it_is_a_number(target, is_number):
    _, y = features_and_target(pets(Kind=target), "Kind")
    assert (y.dtype == float) == is_number


@pytest.mark.parametrize(
    "table, target, message",
    [
        (pets(), "knid", "['mass', 'Kind']"),
        (pets(Kind="cat"), "Kind", "only one class"),
        (pets(Kind=np.nan), "Kind", "no values"),
        (pets(Kind=["cat"] * 12 + ["dog"] * 11 + ["dgo"]), "Kind", "{'dgo': 1}"),
        (pets(mass=range(N)), "Kind", "No column is left"),
        (pets().head(3), "mass", "too few"),
        (pd.DataFrame({"name": [f"n{row}" for row in range(60)]}), "name", "60 different texts"),
    ],
)
def test_a_target_that_cannot_be_learned_is_explained(table, target, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        features_and_target(table, target)
