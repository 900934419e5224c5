"""The project workbook runs to its end on a student's table, and shows a leak for what it is."""

from contextlib import chdir

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest

from tools.marking.assignment import ROOT, Assignment

pytestmark = pytest.mark.filterwarnings("ignore:Glyph", "error::UserWarning:sklearn")


def project(table, target, chosen, folder, leave_out=()):
    """The names that the workbook has made."""
    table.to_csv(file := folder / "mine.csv", index=False)
    code = "\n".join(Assignment("W3").code).replace('CHOSEN = ""', f"CHOSEN = {chosen!r}")
    code = code.replace('TARGET = "sex"', f"PATH, TARGET = {str(file)!r}, {target!r}")
    code = code.replace("LEAVE_OUT = []", f"LEAVE_OUT = {list(leave_out)}")
    with chdir(ROOT / "notebooks"), mpl.rc_context(), pd.option_context("display.width", 80):
        exec(code, names := {})
    return names


def students():
    rng = np.random.default_rng(0)
    hours = rng.uniform(0, 10, 120).round(1)
    points = (5 * hours + rng.normal(0, 12, 120)).round(1)
    town = rng.choice(["北京", "$a$", None], 120)
    return pd.DataFrame({"hours": np.where(hours < 1, np.nan, hours), "town": town}), points


def test_a_leak_stands_out_and_the_test_rows_stay_locked(tmp_path):
    table, points = students()
    table = table.assign(passed=np.where(points > 25, "yes", "no"), printed=(points > 25) * 1)
    names = project(table, "passed", "", tmp_path)
    assert names["best"].idxmax() == "printed" and names["best"].max() == 1
    assert "exam" not in names and "said" not in names


@pytest.mark.parametrize("labels", [["no", "yes"], [2.5, 7.5]])
def test_no_mistakes_are_told_in_words(labels, tmp_path, capsys):
    table = pd.DataFrame({"clue": [0, 1] * 60, "answer": labels * 60})
    assert project(table, "answer", "tree", tmp_path)["exam"] == 1
    printed = capsys.readouterr().out
    assert "No mistakes" in printed and "Empty DataFrame" not in printed


@pytest.mark.parametrize("chosen", ["linear", "tree"])
@pytest.mark.parametrize("is_number", [True, False])
def test_the_rows_shown_are_the_worst_mistakes(is_number, chosen, tmp_path):
    table, points = students()
    table["predicted"] = points if is_number else np.where(points > 25, "yes", "no")
    names = project(table, "predicted", chosen, tmp_path)
    said, truth, worst = names["said"], names["y_test"], names["worst"]
    if is_number:
        assert worst[0] == abs(said - truth).idxmax() and len(worst) == 8
    else:
        assert names["exam"] == np.mean(said == truth) > 0.6
        assert len(worst) and all(said[worst] != truth[worst])


def test_a_misspelt_name_to_leave_out_gets_the_right_names(tmp_path):
    table, points = students()
    table = table.assign(points=points)
    with pytest.raises(AssertionError, match=r"LEAVE_OUT .*\['hours', 'town', 'points'\]"):
        project(table, "points", "", tmp_path, leave_out=["twon"])
    assert list(project(table, "points", "", tmp_path, leave_out=["town"])["X"]) == ["hours"]


def test_mistakes_in_a_tiny_target_are_not_shown_as_zero(tmp_path, capsys):
    table, points = students()
    names = project(table.assign(dose=(points + 100) / 1e6), "dose", "linear", tmp_path)
    row, printed = names["worst"][0], capsys.readouterr().out
    assert f"{names['y_test'][row]:.6g}" in printed
    assert f"{names['said'][row]:.6g}" in printed and names["said"][row] > 0
