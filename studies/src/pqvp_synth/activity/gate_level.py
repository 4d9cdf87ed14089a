"""Runs firmware with a block's netlist beside its RTL, and adds up the energy of the toggles."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

import pqvp
from pqvp_synth import tools
from pqvp_synth.activity.cells import cells_of
from pqvp_synth.activity.circuit import circuit_of
from pqvp_synth.activity.netlist import Netlist
from pqvp_synth.activity.toggle_energy import toggle_energy
from pqvp_synth.activity.workloads import Run, plan_of
from pqvp_synth.designs import Design
from pqvp_synth.errors import SynthesisError
from pqvp_synth.folders import Home
from pqvp_synth.liberty import read_library

_FJ_IN_PJ = 1000
_CIRCUIT_MODULES = ("liberty", "cells", "netlist", "circuit", "toggle_energy")


class Activity(msgspec.Struct):
    """As in rtl-cosim/activity/circuit.hpp."""

    cycles: int
    toggles: list[int]
    reads: list[int]
    writes: list[int]


class _Probed(msgspec.Struct):
    """What is kept of one run with the probe."""

    edges: int
    energy_pj: float
    idle_pj: float
    reads: list[int]
    writes: list[int]


class _Weights(msgspec.Struct):
    toggle_fj: list[float]
    memories: list[str]


@dataclass(frozen=True)
class Measurement:
    counters: dict[str, int]  # From a run without the probe.
    names: dict[str, float]  # Those, and all else that an expression may use.
    dynamic_pj: float  # Of the whole window.
    idle_pj: float  # Of one cycle after it, when the block's inputs rest.
    clocked_cycles: int
    reads: dict[str, int]  # Of each SRAM array.
    writes: dict[str, int]


class GateLevel:
    """One design's netlist. The results stay in its folder until an input changes."""

    def __init__(self, home: Home, design: Design, netlist: Path, liberty: Path) -> None:
        self._home, self._design = home, design
        self._folder = design.folder.absolute() / "activity"
        self._folder.mkdir(exist_ok=True)
        self._circuit = self._folder / "circuit.json"
        self._probe = home.rtl.with_name("plugins") / "activity-probe.so"
        if not self._probe.is_file():
            raise SynthesisError(f"there is no {self._probe}; build the target activity-probe")

        registers = self._registers()
        code = [Path(__file__).with_name(f"{name}.py").read_bytes() for name in _CIRCUIT_MODULES]
        inputs = [netlist.read_bytes(), liberty.read_bytes(), repr(registers).encode(), *code]
        stamp = tools.Stamp(self._folder / "circuit.stamp", *inputs)
        weights = self._folder / "weights.json"
        if not stamp.is_fresh:
            for old in self._folder.glob("*.json"):
                old.unlink()
            library = read_library(liberty)
            gates = Netlist(netlist, design.top, cells_of(library))
            energy = toggle_energy(gates, library)
            memories = [memory.name for memory in gates.memories]
            total = (energy.switching + energy.internal).round(4).tolist()
            weights.write_bytes(msgspec.json.encode(_Weights(total, memories)))
            circuit = circuit_of(gates, registers)
            self._circuit.write_bytes(msgspec.json.encode(circuit))
            stamp.renew()
        self._weights = msgspec.json.decode(weights.read_bytes(), type=_Weights)

    def _registers(self) -> dict[str, int]:
        """Those of STATE, if the recipe says how to find them in the netlist."""
        arrays = plan_of(self._design).state_arrays
        if arrays is None:
            return {}
        file_list = (self._home.rtl / f"{self._design.block}.f").read_text()
        return {name: arrays.get(name, 0) for name in re.findall(r"// state: (\S+)", file_list)}

    def measure(self, run: Run) -> Measurement:
        stats = run.stats()
        inputs = f"{stats['firmware']['sha256']} {stats['settings']}"
        whole = self._probed(run, f"{inputs} {stats['cycles']}", {"rtl_from": run.region or None})
        # Reset, and whatever a block clears after it, take none of the platform's time.
        start = self._probed(run, inputs, {"max_cycles": 1, "args": ""})
        edges = whole.edges - start.edges
        # It is negative if pqvp has taken two edges for transactions that would overlap.
        unclocked = run.window(stats)["cycles"] - edges

        def accesses(counts: list[int], at_start: list[int]) -> dict[str, int]:
            rows = zip(self._weights.memories, counts, at_start, strict=True)
            return {name: count - first for name, count, first in rows}

        return Measurement(
            run.counters(stats, run.block),
            run.names(stats),
            whole.energy_pj - start.energy_pj + whole.idle_pj * unclocked,
            whole.idle_pj,
            edges,
            accesses(whole.reads, start.reads),
            accesses(whole.writes, start.writes),
        )

    def activity(self, run: Run, changes: pqvp.Options) -> dict[str, Activity]:
        """That of the `run`, and that of some `idle` cycles after it."""
        has_state = bool(changes.get("rtl_from") and self._registers())
        with tempfile.NamedTemporaryFile() as file:
            plusargs = [
                f"+probe_rtl={self._plugin(run)}",
                f"+probe_circuit={self._circuit}",
                f"+probe_activity={file.name}",
                f"+probe_state={int(has_state)}",
                "+verilator+rand+reset+0",  # The netlist starts as zero, so the RTL must too.
            ]
            run.stats(changes | {"rtl": {run.block: self._probe}, "extra": plusargs})
            return msgspec.json.decode(file.read(), type=dict[str, Activity])

    def _probed(self, run: Run, inputs: str, changes: pqvp.Options) -> _Probed:
        """`inputs` stands for all that matters beside the options."""
        options = run.options | changes | {"program": None}
        kept = self._folder / f"{tools.fingerprint(inputs, repr(options))[:16]}.json"
        if not kept.is_file():
            activity = self.activity(run, changes)
            whole, idle = activity["run"], activity["idle"]
            energy, idle_energy = (
                float(np.dot(part.toggles, self._weights.toggle_fj)) / _FJ_IN_PJ
                for part in (whole, idle)
            )
            probed = _Probed(
                whole.cycles, energy, idle_energy / idle.cycles, whole.reads, whole.writes
            )
            kept.write_bytes(msgspec.json.encode(probed))
        return msgspec.json.decode(kept.read_bytes(), type=_Probed)

    def _plugin(self, run: Run) -> str:
        """The block's RTL, which pqvp builds if the settings are not the bundled ones."""
        command = [str(self._home.program), "build", "--quiet", "--rtl", run.block]
        command += ["--platform", str(run.options["platform"])]
        for key, value in (run.options["set"] or {}).items():
            command += ["--set", f"{key}={value}"]
        worked, output = tools.run(command, Path.cwd())
        if not worked:
            raise SynthesisError(f"cannot build the RTL of {run.block}:\n{output.strip()}")
        return str(re.findall(rf"(?m)^{re.escape(run.block)}\.rtl=(.*)", output)[0])
