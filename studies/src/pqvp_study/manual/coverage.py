"""The coverage of a bundled study, as a section of its tables.md."""

import re
from collections.abc import Iterator

from pqvp_study.coverage import Coverage
from pqvp_study.outputs.text import point_names, printable


def paragraphs(coverage: Coverage) -> Iterator[str]:
    if coverage.blocks or coverage.warning:
        yield "## Coverage\n"
    if coverage.warning:
        yield f"**Warning:** {_escaped(coverage.warning)}.\n"
    for block in coverage.blocks:
        yield f"**{_escaped(block.name)}**: {block.tally}.\n"
        for heading, points in (("Never exercised", block.missed), ("Exercised", block.exercised)):
            if points:
                yield f"- {heading}: {_escaped(point_names(points))}\n"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~$]", r"\\\g<0>", printable(text))
