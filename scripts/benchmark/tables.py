"""Tables of results, for the terminal and for the manual."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import geometric_mean

from benchmark.timing import Sample


@dataclass(frozen=True)
class Ratio:
    value: float
    bound: str = ""  # "<" or ">", if a run was stopped.

    @staticmethod
    def of_times(above: Sample, below: Sample) -> "Ratio":
        bound = "<" if below.was_stopped else ">" if above.was_stopped else ""
        return Ratio(above.seconds / below.seconds, bound)

    @staticmethod
    def mean(ratios: Iterable["Ratio"]) -> "Ratio":
        terms = list(ratios)
        return Ratio(geometric_mean(r.value for r in terms), max(r.bound for r in terms))

    def __str__(self) -> str:
        digits = 3 if self.value < 0.1 else 2 if self.value < 10 else 1
        return f"{self.bound} {self.value:.{digits}f}×".lstrip()


class Table:
    def __init__(self, *headings: str) -> None:
        self._rows = [list(headings)]

    def add(self, *cells: str | Ratio) -> None:
        """Cells that are left out at the end stay empty."""
        self._rows.append([*map(str, cells), *[""] * (len(self._rows[0]) - len(cells))])

    def markdown(self) -> str:
        heading, *body = (f"| {' | '.join(row)} |\n" for row in self._rows)
        return f"{heading}|---|{'--:|' * (len(self._rows[0]) - 1)}\n{''.join(body)}"

    def text(self) -> str:
        rows = [[cell.replace("`", "") for cell in row] for row in self._rows]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = (
            "  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip()
            for row in rows
        )
        return "\n" + "\n".join(lines) + "\n"
