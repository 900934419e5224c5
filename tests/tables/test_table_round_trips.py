"""Any table comes back as it was written, and any file is read or refused in our own words."""

import csv

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import load_table

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
CELLS = [
    st.integers(-(10**12), 10**12),
    st.integers(-(10**7), 10**7).map(lambda hundredths: hundredths / 100),
    st.sampled_from(["cat", "None", "a, b", "x;y", 'say "hi"', "it's", "two\nlines", "é", "甲"]),
    st.integers(0, 999).map("{:05}".format),
]


@st.composite
def tables(draw):
    n_rows = draw(st.integers(2, 8))
    columns = {"row": list(range(n_rows))}
    for name in ["mass (g)", "类别", "cost $ in $", "<b>x</b>"][: draw(st.integers(1, 4))]:
        cells = draw(st.sampled_from(CELLS)) | st.just(np.nan)
        columns[name] = draw(st.lists(cells, min_size=n_rows, max_size=n_rows))
    return pd.DataFrame(columns)


@seeded
@given(
    table=tables(),
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    blank=st.sampled_from(["", "n/a", "?"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from(["", "My table\n\n"]),
)
def test_text_files(tmp_path_factory, table, marks, encoding, line_end, blank, quoting, title):
    sep, decimal = marks
    text = table.to_csv(
        index=False,
        sep=sep,
        decimal=decimal,
        na_rep=blank,
        lineterminator=line_end,
        quoting=quoting,
    )
    file = tmp_path_factory.getbasetemp() / "round trip.csv"
    file.write_bytes((title + text).encode(encoding))
    pd.testing.assert_frame_equal(load_table(file), table, check_dtype=False, rtol=1e-15, atol=0)


@settings(seeded, max_examples=25)
@given(tables())
def test_workbooks(tmp_path_factory, table):
    file = tmp_path_factory.getbasetemp() / "round trip.xlsx"
    table.to_excel(file, index=False)
    pd.testing.assert_frame_equal(load_table(file), table, check_dtype=False, rtol=1e-15, atol=0)


@settings(seeded, max_examples=300)
@given(st.lists(st.sampled_from([*',,,;\t\n\n\n\r" ab012.%é', "NA", "Total", "x,y\n1,2\n"])))
def test_any_text_is_read_or_refused_with_a_cure(tmp_path_factory, pieces):
    file = tmp_path_factory.getbasetemp() / "typed.csv"
    file.write_bytes("".join(pieces).encode())
    try:
        table = load_table(file)
    except ValueError as error:
        cures = ("pass ", "save ", "remove ", "use one unit")
        assert any(cure in str(error).lower() for cure in cures)
    else:
        assert len(table) > 0 and table.columns.is_unique
