"""The table, and the two files that keep the figures."""

import json
import re
from pathlib import Path

from area import Area
from designs import Design

FIGURES = Path("studies/src/pqvp_study/bundled/area.json")
PAGE = Path("docs/results/area.md")


def table(designs: list[Design], areas: dict[str, Area]) -> str:
    rows = [
        "| Block | LUTs | Of those, RAM | Flip-flops | BRAM36 | DSPs |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for design in designs:
        if area := areas.get(design.name):
            rows.append(
                f"| `{design.name}` | {area['luts']:,} | {area['luts_as_ram']:,} "
                f"| {area['flip_flops']:,} | {area['bram36']:g} | {area['dsps']} |"
            )
            if design.published:
                luts, flip_flops, brams = design.published
                rows.append(f"| *in the paper* | *{luts:,}* | | *{flip_flops:,}* | *{brams:g}* | |")
    return "\n".join(rows)


def record(designs: list[Design], tool: str, name: str, area: Area) -> None:
    """Replaces one design's figures, and keeps those of the others."""
    areas = json.loads(FIGURES.read_text())["blocks"] if FIGURES.exists() else {}
    areas[name] = area
    areas = {design.name: areas[design.name] for design in designs if design.name in areas}
    FIGURES.parent.mkdir(parents=True, exist_ok=True)
    FIGURES.write_text(json.dumps({"format": 1, "tool": tool, "blocks": areas}, indent=2) + "\n")
    replace_table("area", table(designs, areas))


def replace_table(name: str, rows: str) -> None:
    between_marks = rf"(?s)(?<=<!-- table: {name} -->\n).*?(?=<!-- end -->)"
    PAGE.write_text(re.sub(between_marks, rows + "\n", PAGE.read_text()))
