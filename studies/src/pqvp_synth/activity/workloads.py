"""The runs on which energy is measured, as the table [energy] of a recipe lists them."""

import json
import shlex
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

import pqvp
from pqvp_synth import tools
from pqvp_synth.designs import Design
from pqvp_synth.errors import SynthesisError
from pqvp_synth.expressions import Expression, evaluate
from pqvp_synth.folders import Home, locked
from pqvp_synth.targets import overrides_for

PROGRAMS = Path(__file__).with_name("programs")

_MAKEFILE = """include pqvp.mk
%.elf: $(PQVP_OBJECTS) $(SOURCES) $(HEADERS)
\t$(PQVP_CC) $(PQVP_CFLAGS) -O2 $(patsubst %,-I%..,$(dir $(SOURCES))) -c $(SOURCES)
\t$(PQVP_CC) $(notdir $(SOURCES:.c=.o)) $(PQVP_OBJECTS) $(PQVP_LDFLAGS) -o $@
"""


class Workload(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    firmware: str = ""  # A bundled image or a file.
    sources: list[str] = []  # Or else C files, in PROGRAMS or from the top of the checkout.
    isa: str = ""  # What those are compiled for, if not for all that the core has.
    args: str | list[str] = ""  # With a list, there is a run for each.
    platform: str = "pqc"
    set: dict[str, int | str] = {}
    region: str = ""  # Only the calls of this region count.
    cycles: int = 0  # The run is cut this long after its start, or the region's first.
    when: Expression = 1  # It is for those designs whose settings make this other than 0.

    @property
    def program(self) -> str:
        return self.firmware or Path(self.sources[-1]).name

    @property
    def name(self) -> str:
        return " ".join(filter(None, [self.program, str(self.args), self.region, self.isa]))

    def __post_init__(self) -> None:
        if bool(self.firmware) == bool(self.sources):
            raise ValueError("a run needs either `firmware` or `sources`")


class Accesses(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    reads: Expression = 0
    writes: Expression = 0


class Plan(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """The table [energy]. The keys down to `memory` go into the technology file as they are."""

    busy: Expression | None = None
    reads: Expression | None = None
    writes: Expression | None = None
    fetches: Expression | None = None
    memory: dict[str, Accesses] = {}
    terms: list[str] = []  # What gets an energy.
    # The arrays in STATE, and the bits of their elements. With it, the netlist gets STATE too.
    state_arrays: dict[str, int] | None = None
    calibration: list[Workload] = []
    validation: list[Workload] = []
    record_accesses: bool = False  # Whether a test checks `memory` on the calibration's runs.


def plan_of(design: Design) -> Plan:
    try:
        return msgspec.convert(design.recipe.energy, Plan)
    except msgspec.ValidationError as error:
        raise SynthesisError(f"the table [energy] of {design.name}: {error}") from None


@dataclass(frozen=True)
class Run:
    """A workload that is ready to run on one design's platform."""

    block: str
    firmware: str
    region: str
    options: pqvp.Options

    def stats(self, changes: pqvp.Options | None = None) -> dict[str, Any]:
        try:
            result = pqvp.run(self.firmware, check=False, **(self.options | (changes or {})))
        except pqvp.Error as error:
            raise SynthesisError(f"cannot run {self.firmware}: {error}") from None
        if result.exit_code != 0 and result.stats["stop"] != "limit":
            reason = result.stderr.strip() or f"its exit status is {result.exit_code}"
            raise SynthesisError(f"{self.firmware} fails: {reason}")
        return result.stats

    def window(self, stats: Mapping[str, Any]) -> Mapping[str, Any]:
        """The stats of the region, or of the whole run."""
        if self.region and self.region not in stats["regions"]:
            raise SynthesisError(f"{self.firmware} never begins the region {self.region}")
        window: Mapping[str, Any] = stats["regions"][self.region] if self.region else stats
        return window

    def counters(self, stats: Mapping[str, Any], block: str) -> dict[str, int]:
        """In the window."""
        window = self.window(stats)
        counters = window["counters"][block] if self.region else stats["blocks"][block]["counters"]
        if block == "core" and "instructions" in window:
            return {**counters, "instructions": window["instructions"]}
        return dict(counters)

    def names(self, stats: Mapping[str, Any]) -> dict[str, float]:
        """What the block's expressions may use."""
        settings = stats["settings"][self.block]
        numbers = {key: value for key, value in settings.items() if isinstance(value, int | float)}
        # A data cache sees these, as long as no other block reaches memory.
        core = self.counters(stats, "core")
        served = {"served_reads": core.get("loads", 0), "served_writes": core.get("stores", 0)}
        cycles = {"cycles": self.window(stats)["cycles"]}
        return served | self.counters(stats, self.block) | numbers | cycles

    def first_cycle(self) -> int:
        if not self.region:
            return 0
        with tempfile.NamedTemporaryFile() as file:
            self.window(self.stats({"timeline": file.name}))
            events = json.loads(Path(file.name).read_text())["traceEvents"]
        path = []
        for event in events:
            if event["ph"] == "B" and event["tid"] == 1:
                path.append(event["name"])
                if "/".join(path) == self.region:
                    return int(event["args"]["begin_cycle"])
            elif event["ph"] == "E" and event["tid"] == 1:
                path.pop()
        raise SynthesisError(f"the timeline of {self.firmware} lacks the region {self.region}")


@dataclass(frozen=True)
class Target:
    """A design, and the platform that has it."""

    home: Home
    design: Design
    overrides: Sequence[str]  # Values of --set.
    platform: str | None = None  # It replaces each workload's own.

    @staticmethod
    def bundled(home: Home, design: Design) -> "Target":
        return Target(home, design, overrides_for(design))

    def runs_among(self, workloads: Sequence[Workload]) -> Iterator[Workload]:
        for workload in workloads:
            if evaluate(workload.when, self.design.recipe.settings):
                each = workload.args if isinstance(workload.args, list) else [workload.args]
                yield from (msgspec.structs.replace(workload, args=args) for args in each)

    def prepare(self, workload: Workload) -> Run:
        if workload.region and not (self.home.rtl / f"{self.design.block}.f").is_file():
            raise SynthesisError("only a bundled block's energy can be measured in a `region`")
        pairs = (override.partition("=") for override in self.overrides)
        settings = {key: value for key, _, value in pairs} | workload.set
        firmware = workload.firmware or str(_compile(self.home, workload, settings))
        options = pqvp.Options(
            program=self.home.program,
            platform=self.platform or workload.platform,
            set=settings,
            args=workload.args,
        )
        run = Run(self.design.block, firmware, workload.region, options)
        if workload.cycles:
            options["max_cycles"] = run.first_cycle() + workload.cycles
        return run


def _compile(home: Home, workload: Workload, settings: Mapping[str, int | str]) -> Path:
    # Of the settings, only the ISA matters to the compiler, so the designs can share programs.
    isa = workload.isa or settings.get("core.isa", "rv32imac")
    folder = home.work / "programs" / f"{workload.platform}-{isa}"
    top = home.checkout or PROGRAMS
    sources = [PROGRAMS / name if "/" not in name else top / name for name in workload.sources]
    program = folder / sources[-1].with_suffix(".elf").name
    sdk = ["sdk", "--platform", workload.platform, "--set", f"core.isa={isa}", "--out", "."]
    make = [
        tools.system_program("make", "make"),
        f"SOURCES={shlex.join(map(str, sources))}",
        f"HEADERS={shlex.join(map(str, PROGRAMS.glob('*.h')))}",
        program.name,
    ]
    with locked(folder):
        (folder / "Makefile").write_text(_MAKEFILE)
        for command in ([str(home.program), *sdk], make):
            worked, output = tools.run(command, folder)
            if not worked:
                raise SynthesisError(f"cannot build {program.name}:\n{tools.last_lines(output)}")
    return program
