"""Compare answers by their meaning, and write them out briefly."""

import math
import sys
import unicodedata
from typing import Any

from helpers.classroom.language import translate

SHOWN_ITEMS = 12


class Marker(str):
    """Stands in for a result that broke a demand. A `Mistake` names it, so it is never shown."""

    shown = ""  # the result, where it helps to see it; other attributes fill the message's {fields}


def same(got: Any, wanted: Any, tolerance: float) -> bool:
    """Equal in meaning: a list, a tuple or an array; 1 or 1.0. A set is wanted in any order."""
    got, wanted = plain(got), plain(wanted)
    if isinstance(wanted, set):
        matches = isinstance(got, list | set) and len(got) == len(wanted)
        return matches and all(any(same(a, b, tolerance) for a in got) for b in wanted)
    if isinstance(wanted, list):
        matches = isinstance(got, list) and len(got) == len(wanted)
        return matches and all(same(a, b, tolerance) for a, b in zip(got, wanted, strict=True))
    if isinstance(wanted, dict):
        matches = isinstance(got, dict) and got.keys() == wanted.keys()
        return matches and all(same(got[key], wanted[key], tolerance) for key in wanted)
    if isinstance(wanted, str | bool):  # 1 is no True: as a mask it would pick other rows
        return type(got) is type(wanted) and got == wanted
    if isinstance(wanted, int | float):
        if not isinstance(got, int | float) or sys.float_info.max < abs(got) < math.inf:
            return False
        return math.isclose(got, wanted, abs_tol=tolerance) or (got != got and wanted != wanted)
    return type(got) is type(wanted)  # None, or an error


def as_meant(typed: Any, wanted: Any) -> Any:
    """A typed value without what a reader does not mean by it: "(B)" is "b", and [3] is 3."""
    typed, several = plain(typed), isinstance(plain(wanted), list | set)
    if isinstance(typed, list) and len(typed) == 1 and not several:
        return as_meant(typed[0], wanted)
    if isinstance(typed, str):
        return unicodedata.normalize("NFKC", typed).strip(" \n.。()[]'\"").casefold()
    return [typed] if several and isinstance(typed, int) else typed


def plain(value: Any) -> Any:
    if hasattr(value, "tolist") and not isinstance(value, type):
        return value.tolist()
    if hasattr(value, "as_integer_ratio") and not isinstance(value, int | type):
        return float(value)  # a Fraction or a Decimal
    return list(value) if isinstance(value, tuple | range) else value


def is_blank(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return value is ... or (isinstance(value, tuple | list) and any(map(is_blank, value)))


def describe(value: Any) -> str:
    value = plain(value)
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"[:300]
    if isinstance(value, list):
        rest = translate(", ... {count} in all", count=len(value)) * (len(value) > SHOWN_ITEMS)
        return f"[{', '.join(map(describe, value[:SHOWN_ITEMS]))}{rest}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {describe(part)}" for key, part in value.items()) + "}"
    return f"{value + 0.0:.7g}" if isinstance(value, float) else repr(value)[:300]
