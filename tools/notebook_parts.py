"""A notebook's number, and the solutions of its exercises."""

import re
from pathlib import Path


def number_of(name: str) -> str:
    """05 for `5` or `notebooks/05_gini_impurity.ipynb`, and W1 for `w1`."""
    return Path(name).stem.partition("_")[0].upper().zfill(2)


def solution_in(text: str) -> str:
    """The Python in the last fold of a solution cell. The folds before it hold hints."""
    return "\n".join(re.findall(r"```python\n(.*?)```", text.split("<summary>")[-1], re.S))


def solved(stub: str, solution: str | None) -> str:
    """A code cell, with its solution, if it has one, put in just before the call to `check`."""
    before, check, call = stub.rpartition("\ncheck(")
    return stub if solution is None else f"{before}\n{solution}{check}{call}"
