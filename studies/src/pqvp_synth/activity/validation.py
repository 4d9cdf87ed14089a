"""Compares what pqvp reports with the gate level, on programs that no energy was fitted to."""

import fnmatch
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec
import tomli_w

from pqvp_study.files import Files
from pqvp_synth import folders, technology
from pqvp_synth.activity.gate_level import GateLevel
from pqvp_synth.activity.workloads import Run, Target, Workload, plan_of
from pqvp_synth.errors import SynthesisError

RECORDS = "tests/studies/gate_level.json"  # In the checkout.

_PJ_IN_J = 1e12


class Record(msgspec.Struct, omit_defaults=True):
    """What the netlist did in one program."""

    cycles: int
    dynamic_pj: float
    accesses: dict[str, tuple[int, int]] = {}  # The reads and writes of each memory of the recipe.


Records = dict[str, dict[str, Record]]
"""By design, and then by program."""


@dataclass(frozen=True)
class Comparison:
    """For the block's logic, in pJ a cycle."""

    workload: Workload
    cycles: int
    gate_level: float  # Without leakage, which is the library's figure on both sides.
    estimate: float
    leakage: float

    @property
    def error(self) -> float:
        return self.estimate / self.gate_level - 1

    @property
    def error_with_leakage(self) -> float:
        return (self.estimate + self.leakage) / (self.gate_level + self.leakage) - 1


def read_records(checkout: Path) -> Records:
    return msgspec.json.decode((checkout / RECORDS).read_bytes(), type=Records)


def record(checkout: Path, target: Target, gates: GateLevel) -> None:
    """Measures the design's programs, and replaces its records."""
    design, plan = target.design, plan_of(target.design)
    records = {}
    # Expressions for the accesses are not fitted, so the calibration's programs can check them.
    checked = plan.calibration if plan.record_accesses else []
    for workload in target.runs_among([*checked, *plan.validation]):
        one = gates.measure(target.prepare(workload))

        def total(counts: Mapping[str, int], pattern: str) -> int:
            return sum(counts[name] for name in fnmatch.filter(counts, pattern))

        accesses = {
            memory.name: (total(one.reads, memory.arrays), total(one.writes, memory.arrays))
            for memory in design.recipe.memory
        }
        records[workload.name] = Record(int(one.names["cycles"]), round(one.dynamic_pj), accesses)
    if not records:
        return
    path = checkout / RECORDS
    with folders.locked(path.parent):
        merged = dict(sorted((read_records(checkout) | {design.name: records}).items()))
        with Files().replacing(path) as file:
            file.write(msgspec.json.format(msgspec.json.encode(merged)).decode() + "\n")


def _reported(run: Run, file: Path) -> tuple[int, float, float]:
    """The window's cycles, and the block's dynamic energy and leakage in pJ a cycle."""
    stats = run.stats({"set": {**(run.options["set"] or {}), "technology.file": file}})
    part, window = stats["cost"]["parts"].get(run.block, {}), run.window(stats)
    if "energy_j" not in part:
        raise SynthesisError(f"pqvp finds no energy for {run.block} in {file}")
    joules = window["energies_j"][run.block] if run.region else part["energy_j"]
    leakage = _PJ_IN_J * part["leakage_j"] / stats["cycles"]
    return window["cycles"], _PJ_IN_J * joules / window["cycles"] - leakage, leakage


def compare(target: Target, records: Mapping[str, Record]) -> Iterator[Comparison]:
    """Runs only pqvp's models."""
    file = technology.bundled_file(target.home)
    with tempfile.TemporaryDirectory() as scratch:
        if target.design.recipe.memory:
            # The netlist has no energy for SRAM, so the estimate must leave it out too.
            contents = technology.read(file)
            del contents["block"][target.design.block]["memory"]
            file = Path(scratch, "logic.toml")
            file.write_text(tomli_w.dumps(contents))
        for workload in target.runs_among(plan_of(target.design).validation):
            measured = records[workload.name]
            cycles, estimate, leakage = _reported(target.prepare(workload), file)
            gate_level = measured.dynamic_pj / measured.cycles
            yield Comparison(workload, cycles, gate_level, estimate, leakage)
