"""The table of figures, and the checkout's files that keep the FPGA's."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from pqvp_study.files import Files
from pqvp_study.manual import pages
from pqvp_synth import folders, fpga, targets, technology, yosys
from pqvp_synth.designs import Design
from pqvp_synth.errors import SynthesisError
from pqvp_synth.folders import Home
from pqvp_synth.fpga import Area
from pqvp_synth.technology import Table

_FPGA_FIGURES = "studies/src/pqvp_study/bundled/area.json"
_PAGE = "docs/results/area.md"
_CELL_HEADS = ["Area, µm²", "kGE", "Period, ns", "SRAM, KiB"]
_FPGA_HEADS = ["LUTs", "Flip-flops", "BRAM36", "DSPs"]


def _cell_columns(entry: Table | None) -> list[str]:
    if entry is None:
        return [""] * len(_CELL_HEADS)
    notes = entry["notes"]
    return [
        f"{entry['area_um2']:,.0f}",
        f"{notes['gate_equivalents'] / 1000:,.1f}",
        f"{entry['period_ns']:.2f}",
        f"{round(notes['sram_bytes'] / 1024, 1):,g}",
    ]


def _fpga_columns(area: Area | None) -> list[str]:
    figures = ("luts", "flip_flops", "bram36", "dsps")
    return [f"{area[figure]:,.10g}" if area else "" for figure in figures]


def table(
    designs: Iterable[Design],
    measured: Table,
    areas: Mapping[str, Area],
    total: Callable[[Design], str] | None = None,
) -> str:
    """`measured` is a technology. A design with no figure has no row."""
    totals = ["In all, mm²"] if total else []
    rows = [["Design", *_CELL_HEADS, *totals, *_FPGA_HEADS]]
    for design in designs:
        entry = technology.entry_of(measured, design) if design.takes("cells") else None
        area = areas.get(design.name)
        in_all = [total(design) if entry else ""] if total else []
        if entry or area:
            rows.append([f"`{design.name}`", *_cell_columns(entry), *in_all, *_fpga_columns(area)])
        if area and design.recipe.published:
            published = [f"*{figure:,g}*" for figure in design.recipe.published]
            rows.append(["*in the paper*", *[""] * len(_CELL_HEADS + totals), *published, ""])
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    lines.insert(1, "|---|" + "--:|" * (len(rows[0]) - 1))
    return "\n".join(lines)


def _area_with_sram(home: Home, design: Design) -> str:
    """pqvp prices the macros, so the table agrees with every run."""
    overrides = [f"technology.file={technology.bundled_file(home)}", *targets.overrides_for(design)]
    described = targets.describe(home, "pqc", overrides)
    found = re.search(rf"(?m)^  {design.block} +([\d.]+) mm2", described)
    if found is None:
        raise SynthesisError(f"pqvp finds no area for {design.name} in the technology file")
    return f"{float(found[1]):.3f}"


def update_checkout(
    home: Home, checkout: Path, designs: Sequence[Design], new: Mapping[str, Area]
) -> None:
    """Replaces these designs' figures for the FPGA, and rewrites the manual's table."""
    store = checkout / _FPGA_FIGURES
    with folders.locked(store.parent):
        known = json.loads(store.read_text())["blocks"] | dict(new)
        areas = {design.name: known[design.name] for design in designs if design.name in known}
        figures = {"format": 1, "tool": f"{yosys.version()}, {fpga.FLOW}", "blocks": areas}
        with Files().replacing(store) as file:
            file.write(json.dumps(figures, indent=2) + "\n")
        measured = technology.read(technology.bundled_file(home))
        rows = table(designs, measured, areas, lambda design: _area_with_sram(home, design))
        replace_table(checkout, "area", rows)


def replace_table(checkout: Path, name: str, rows: str) -> None:
    pages.rewrite(Files(), [checkout / _PAGE], {name: rows + "\n"}, {})
