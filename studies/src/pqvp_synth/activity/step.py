"""What `pqvp-synth --energy` does for each design, once it has a netlist."""

from collections.abc import Mapping, Sequence

from pqvp_synth import cells, liberty
from pqvp_synth.activity import validation
from pqvp_synth.activity.calibration import calibrate
from pqvp_synth.activity.gate_level import GateLevel
from pqvp_synth.activity.workloads import Target, Workload, plan_of
from pqvp_synth.designs import Design
from pqvp_synth.errors import SynthesisError
from pqvp_synth.folders import Home
from pqvp_synth.targets import Request, overrides_for


class EnergyStep:
    """It checks the request at once, so that a mistake shows before the long steps."""

    def __init__(
        self,
        home: Home,
        design: Design,
        bundled: Mapping[str, Design],
        request: Request,
        words: Sequence[str],
        firmware: Sequence[str],
    ) -> None:
        """`words` name the designs on the command line."""
        if any(design.sources == each.sources for each in bundled.values()):
            platform = request.platform if firmware else None
            self._target = Target(home, design, overrides_for(design), platform)
        elif request.platform or design.block in bundled:
            named = [word.replace("=", ".rtl=", 1) for word in words if "=" in word]
            self._target = Target(home, design, [*request.overrides, *named], request.platform)
        else:
            raise SynthesisError(
                f"energy is measured by running firmware, so {design.block} must be a table of "
                "a --platform"
            )
        self._workloads = [Workload(firmware=name) for name in firmware] or list(
            self._target.runs_among(plan_of(design).calibration)
        )
        if not self._workloads:
            raise SynthesisError(
                f"the energy of {design.block} is measured on firmware that uses it; give that "
                "with --firmware, once for each program"
            )
        for name in firmware:
            self._target.prepare(Workload(firmware=name)).stats({"max_cycles": 1})

    def run(self, validates: bool) -> dict[str, float]:
        """Returns the design's energy_pj, and prints it."""
        home, design = self._target.home, self._target.design
        gates = GateLevel(home, design, cells.netlist(design), liberty.path())
        fitted = calibrate(self._target, gates, self._workloads)
        if validates and home.checkout:
            validation.record(home.checkout, self._target, gates)
        worst = max(map(abs, fitted.errors))
        print(f"{design.name}: pJ for each of these, fitted to its programs within {worst:.0%}")
        for term, energy in fitted.energy_pj.items():
            print(f"  {energy:10,.4g}  {term}", flush=True)
        return fitted.energy_pj
