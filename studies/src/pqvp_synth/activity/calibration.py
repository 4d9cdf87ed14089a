"""Finds a design's energies: measures its programs at gate level, and fits them to its counters."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pqvp_synth.activity.gate_level import GateLevel, Measurement
from pqvp_synth.activity.workloads import Target, Workload, plan_of
from pqvp_synth.errors import SynthesisError
from pqvp_synth.expressions import evaluate


@dataclass(frozen=True)
class Calibration:
    energy_pj: dict[str, float]
    errors: list[float]  # Of the fit, for each program.


def fit(terms: Sequence[str], measurements: Sequence[Measurement]) -> dict[str, float]:
    """In pJ, and none is negative. The term `cycles` always has the energy of an idle one."""
    from scipy.optimize import nnls  # Only the extra `synth` installs it.

    counts = np.array([[evaluate(term, one.names) for term in terms] for one in measurements])
    idle = min(one.idle_pj for one in measurements)
    work = np.array([one.dynamic_pj - idle * one.names["cycles"] for one in measurements])
    # Each run's error counts relative to its energy, so that a long run does not outweigh the rest.
    scale = work + idle * np.array([one.clocked_cycles for one in measurements])
    solution, _ = nnls((counts.T / scale).T, work / scale)
    energies = {"cycles": 0.0} | dict(zip(terms, solution, strict=True))
    energies["cycles"] += idle
    return {term: float(f"{energy:.4g}") for term, energy in energies.items() if energy > 0}


def calibrate(target: Target, gates: GateLevel, workloads: Sequence[Workload]) -> Calibration:
    design = target.design
    measured = []
    for workload in workloads:
        measured.append(one := gates.measure(target.prepare(workload)))
        if one.clocked_cycles <= 0 or not any(one.counters.values()):
            raise SynthesisError(
                f"{workload.name} never uses {design.block}, so it measures nothing"
            )
    terms = plan_of(design).terms
    if not terms:
        terms = [
            name for name in measured[0].counters if any(one.counters[name] for one in measured)
        ]
        if len(measured) < len(terms):
            print(
                f"pqvp-synth: warning: with fewer programs than counters ({', '.join(terms)}), the "
                "energies hold only for firmware that uses the block in the same proportions",
                file=sys.stderr,
            )
    energies = fit(terms, measured)

    def error(one: Measurement) -> float:
        estimate = sum(energy * evaluate(term, one.names) for term, energy in energies.items())
        return estimate / one.dynamic_pj - 1

    return Calibration(energies, [error(one) for one in measured])
