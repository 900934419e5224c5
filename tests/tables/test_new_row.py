import numpy as np
import pandas as pd
import pytest
from table_values import values

from helpers import read_row

X = pd.DataFrame({"share": [0.2, 0.56, 0.9], "rent": [800, 990, 1500], "kind": ["a", "Flat", "4"]})
ROW = {"share": 0.5, "rent": 900, "kind": "Flat"}


@pytest.mark.parametrize(
    "name, typed, expected",
    [
        ("share", "56%", 0.56),
        ("share", "0,56", 0.56),
        ("share", np.float64(0.625), 0.625),
        ("share", "", None),
        ("share", np.nan, None),
        ("rent", "$1,200.50", 1200.5),
        ("rent", None, None),
        ("kind", " flat", "Flat"),
        ("kind", 4, "4"),
        ("kind", "", None),
    ],
)
def test_a_value_is_read_as_in_a_file(capsys, name, typed, expected):
    assert values(read_row(ROW | {name: typed}, X))[name] == [expected]
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    "row, note",
    [
        (ROW | {"share": 56}, "share = 56 is far outside"),
        (ROW | {"rent": 2985350}, "rent = 2,985,350 is far outside"),
        (ROW | {"rent": 0.9}, "800 to 1,500"),
        (ROW | {"rent": "900 EUR"}, "read as 900. Is that in the unit of your file?"),
        (ROW | {"kind": "boat"}, "No training row has kind = 'boat'"),
        ({"KIND": "a", "share": 0.5}, "no 'rent'"),
    ],
)
def test_doubts_are_told(capsys, row, note):
    assert list(read_row(row, X)) == list(X)
    assert note in capsys.readouterr().out


@pytest.mark.parametrize(
    "change, message",
    [({"bill": 3}, "'bill'.*'share'"), ({"rent": "1,200"}, "'rent'"), ({"rent": "high"}, "'high'")],
)
def test_a_row_that_cannot_be_read_gets_a_message_and_no_traceback(change, message):
    with pytest.raises(ValueError, match=message) as caught:
        read_row(ROW | change, X)
    assert caught.value._render_traceback_() == [str(caught.value)]


def test_a_list_in_place_of_a_dictionary_is_told_the_names():
    with pytest.raises(ValueError, match="'share', 'rent', 'kind'"):
        read_row([0.5, 900, "Flat"], X)
