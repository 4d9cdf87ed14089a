"""What a Liberty file says of each cell's logic and energy. Units are ns, fF and fJ."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_COMMENT = re.compile(r"/\*.*?\*/|\\\n", re.DOTALL)
# The start of a group, a complex attribute, a simple attribute, or the end of a group.
_STATEMENT = re.compile(r'(\w+)\s*(?:\(((?:"[^"]*"|[^)"])*)\)\s*([{;])|:\s*("[^"]*"|[^;]*);)|(})')
_NUMBER = re.compile(r"[-+.\deE]+")
_TERM = re.compile(r"\w+|\S")
# From the loosest to the tightest.
_OPERATORS = (("|", int.__or__), ("&", int.__and__), ("^", int.__xor__))


@dataclass
class Group:
    kind: str
    name: str
    attributes: dict[str, str] = field(default_factory=dict)
    groups: list["Group"] = field(default_factory=list)

    def each(self, *kinds: str) -> Iterator["Group"]:
        return (group for group in self.groups if group.kind in kinds)

    def numbers(self, attribute: str) -> Floats:
        return np.array(_NUMBER.findall(self.attributes.get(attribute, "0")), dtype=np.float64)


def read_library(path: Path) -> Group:
    open_groups = [Group("", "")]
    for key, arguments, end, value, closes in _STATEMENT.findall(
        _COMMENT.sub("", path.read_text())
    ):
        if closes:
            open_groups.pop()
        elif end == "{":
            open_groups[-1].groups.append(group := Group(key, arguments.replace('"', "")))
            open_groups.append(group)
        else:
            # An attribute that repeats becomes one list.
            attributes, text = open_groups[-1].attributes, (arguments or value).strip().strip('"')
            attributes[key] = f"{attributes[key]}, {text}" if key in attributes else text
    return open_groups[0].groups[0]


def holds(condition: str, levels: Mapping[str, int]) -> bool:
    """Evaluates a Boolean function of pins."""
    terms = _TERM.findall(condition)[::-1]

    def operand() -> int:
        term = terms.pop()
        if term == "!":
            return 1 - operand()
        if term != "(":
            return int(term) if term.isdigit() else levels[term]
        inner = operation(0)
        terms.pop()
        return inner

    def operation(rank: int) -> int:
        if rank == len(_OPERATORS):
            return operand()
        sign, combine = _OPERATORS[rank]
        value = operation(rank + 1)
        while terms and terms[-1] == sign:
            terms.pop()
            value = combine(value, operation(rank + 1))
        return value

    return bool(operation(0))


def truth_table(function: str, inputs: list[str]) -> int:
    """Bit n is the output when input i has bit i of n."""
    rows = range(1 << len(inputs))
    return sum(holds(function, {p: n >> i & 1 for i, p in enumerate(inputs)}) << n for n in rows)


def look_up(table: Group, slews: Floats, loads: Floats) -> Floats:
    """Interpolates, and keeps to the table's edge beyond it."""
    rows, columns = table.numbers("index_1"), table.numbers("index_2")
    values = table.numbers("values").reshape(len(rows), len(columns))
    result = np.zeros(len(slews))
    for row, share in zip(values, np.eye(len(rows)), strict=True):
        result += np.interp(slews, rows, share) * np.interp(loads, columns, row)
    return result


def mean_of_edges(arcs: list[Group], quantity: str, slews: Floats, loads: Floats) -> Floats:
    """The mean of a rise and a fall, each of which is the mean over the arcs that have it."""
    result = np.zeros(len(slews))
    for kind in (f"rise_{quantity}", f"fall_{quantity}"):
        # A scalar stands in for an edge that cannot happen.
        tables = [table for arc in arcs for table in arc.each(kind) if table.name != "scalar"]
        for table in tables:
            result += look_up(table, slews, loads) / (2 * len(tables))
    return result
