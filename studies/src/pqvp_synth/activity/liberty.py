"""What a Liberty file says of each cell's logic and energy. Units are ns, fF and fJ."""

import re
from collections.abc import Mapping

import numpy as np

from pqvp_synth.liberty import Floats, Group

_TERM = re.compile(r"\w+|\S")
# From the loosest to the tightest.
_OPERATORS = (("|", int.__or__), ("&", int.__and__), ("^", int.__xor__))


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
