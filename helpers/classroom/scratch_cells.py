"""An exercise cell is scratch paper: after it has run, the lesson's names are as they were."""

import builtins
import re
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from inspect import isclass, iscode, isfunction
from typing import Any

import numpy as np

from helpers.classroom.exercise import find

CALL_TO_CHECK = re.compile(r"""\bcheck\(\s*["']?(W?\d+\.\d+)""")
IPYTHONS_OWN = re.compile(r"_+|_i+|_i?\d+|_[iod]h|In|Out")


def parts_reached(values: Iterable[Any], names: dict[str, Any]) -> list:
    """The code, defaults and globals that these functions or classes use, at any remove."""
    parts, seen = list(values), set[str]()
    for part in parts:  # the list grows as it is read
        if iscode(part):
            parts += [*filter(iscode, part.co_consts), *map(names.get, set(part.co_names) - seen)]
            seen.update(part.co_names)
        elif isclass(part):
            parts += filter(isfunction, vars(part).values())
        elif isfunction(part) and part.__globals__ is names:
            parts += [part.__code__, *(part.__defaults__ or ())]
    return parts


def names_reached(values: Iterable[Any], names: dict[str, Any]) -> set[str]:
    codes = filter(iscode, parts_reached(values, names))
    return {name for code in codes for name in code.co_names}


def globals_of(answer: Any) -> dict[str, Any]:
    methods = vars(answer).values() if isclass(answer) else [answer]
    return next((method.__globals__ for method in methods if isfunction(method)), {})


class ScratchCells:
    def __init__(self, shell: Any) -> None:
        self.names = shell.user_ns
        self.number: str | None = None  # of the exercise whose cell is running
        self.before: dict[str, Any] = {}
        self.kept: dict[str, dict[str, Any]] = {}  # what each step of a workbook has left
        shell.events.register("pre_run_cell", self.lend_copies)
        shell.events.register("post_run_cell", self.put_back)

    def lend_copies(self, cell: Any) -> None:
        found = CALL_TO_CHECK.search(cell.raw_cell)
        self.number = found[1] if found else None
        if self.number:
            self.before, self.printing = dict(self.names), np.get_printoptions()
            typed = set(re.findall(r"\w+", cell.raw_cell))
            used = typed | names_reached(map(self.names.get, typed), self.names)
            for name in filter(is_readers, used & self.names.keys()):
                with suppress(Exception):  # a module, say, cannot be copied
                    self.names[name] = deepcopy(self.names[name])

    def put_back(self, _result: object) -> None:
        if not self.number:
            return
        kept = self.kept[self.number] = self.to_keep(self.number)
        for name in filter(is_readers, self.names.keys() - self.before.keys()):
            del self.names[name]
        self.names.update({name: old for name, old in self.before.items() if is_readers(name)})
        self.names.update(kept)
        np.set_printoptions(**self.printing)
        self.number, self.before = None, {}

    def to_keep(self, number: str) -> dict[str, Any]:
        """A workbook's step stays, with any helper or constant that the reader made for it."""
        try:
            step = find(number).step
        except ValueError:
            return {}
        earlier = self.kept.get(number, {})
        taken = {name for name, old in self.before.items() if earlier.get(name) is not old}
        needed = names_reached([self.names.get(step)], self.names) - taken - set(dir(builtins))
        return {name: self.names[name] for name in needed | {step} if name in self.names}


def is_readers(name: str) -> bool:
    return not IPYTHONS_OWN.fullmatch(name)
