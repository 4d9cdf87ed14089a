"""The tables of docs/results/energy.md."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pqvp_study.files import Files
from pqvp_study.manual import pages
from pqvp_synth import technology
from pqvp_synth.activity import validation
from pqvp_synth.activity.validation import Comparison
from pqvp_synth.activity.workloads import Target
from pqvp_synth.designs import Design
from pqvp_synth.folders import Home

_PAGE = "docs/results/energy.md"


def _table(heads: Sequence[str], alignment: str, rows: Iterable[Sequence[str]]) -> str:
    rule = "".join("--:|" if side == "r" else "---|" for side in alignment)
    head, *body = ("| " + " | ".join(row) + " |\n" for row in [heads, *rows])
    return "".join([head, f"|{rule}\n", *body])


def energy_table(designs: Iterable[Design], measured: technology.Table) -> str:
    rows = []
    for design in designs:
        entry = technology.entry_of(measured, design) if design.takes("cells") else None
        if entry and "energy_pj" in entry:
            terms = dict(entry["energy_pj"])
            idle = terms.pop("cycles", 0)
            listed = ", ".join(f"`{term}` {energy:,.4g}" for term, energy in terms.items())
            rows.append([f"`{design.name}`", f"{entry['leakage_uw']:,.0f}", f"{idle:.3g}", listed])
    return _table(["Design", "Leakage, µW", "Every cycle, pJ", "Each event, pJ"], "lrrl", rows)


def _row(design: Design, one: Comparison) -> list[str]:
    workload = one.workload
    return [
        f"`{design.name}`",
        f"`{workload.program}`" + (" on `mcu`" if workload.platform == "mcu" else ""),
        f"`{workload.region}`" if workload.firmware and workload.region else "",
        f"{one.cycles:,}",
        f"{one.gate_level:.2f}",
        f"{one.estimate:.2f}",
        f"{one.error:+.1%}",
        f"{one.error_with_leakage:+.1%}",
    ]


def rewrite(home: Home, checkout: Path, designs: Sequence[Design]) -> None:
    records = validation.read_records(checkout)
    rows = [
        _row(design, one)
        for design in designs
        if design.name in records
        for one in validation.compare(Target.bundled(home, design), records[design.name])
    ]
    heads = ["Design", "Program", "Region", "Cycles", "Gates", "Estimate", "Error", "With leakage"]
    tables = {
        "energies": energy_table(designs, technology.read(technology.bundled_file(home))),
        "energy-validation": _table(heads, "lllrrrrr", rows),
    }
    pages.rewrite(Files(), [checkout / _PAGE], tables, {})
