"""The command line of pqvp-synth, which scripts/synth runs."""

import argparse
import copy
import os
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from pqvp_study.errors import StudyError
from pqvp_synth import cells, designs, folders, fpga, report, route, targets, technology, yosys
from pqvp_synth.activity import manual, step
from pqvp_synth.designs import Design, Flow
from pqvp_synth.errors import LatchError, SynthesisError
from pqvp_synth.folders import Home


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pqvp-synth",
        description="Finds the area and least clock period of RTL in Nangate45, and its LUTs.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "names",
        nargs="*",
        metavar="DESIGN",
        help="a bundled design, a table of the platform, TABLE=FILE[,FILE...], or .sv and .f "
        "files; default: every bundled design",
    )
    add("--platform", metavar="NAME|FILE.toml", help="where sources and settings come from")
    add("--set", action="append", default=[], metavar="BLOCK.KEY=VALUE", help="override a setting")
    add("--top", metavar="MODULE", help="the top module")
    add("--recipe", type=Path, metavar="FILE.toml", help="straps, unused outputs and memories")
    add("--out", type=Path, metavar="FILE.toml", help="add the figures to this technology file")
    add("--only", choices=["cells", "fpga"], help="run one flow instead of both")
    add("--energy", action="store_true", help="measure energies instead of LUTs")
    add("--firmware", action="append", default=[], help="measure energies on this; repeatable")
    add("--pqvp", metavar="PROGRAM", help="the pqvp whose RTL and platforms to use")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--check", action="store_true", help="only elaborate, and look for latches")
    instead("--place", action="store_true", help="place the SoC in an ECP5 instead")
    instead("--route", action="store_true", help="place and route the SoC instead")
    # scripts/synth gives this, since it can run before pqvp is built.
    add("--build-folder", type=Path, help=argparse.SUPPRESS)
    return parser


def _check(home: Home, chosen: Sequence[Design]) -> None:
    try:
        yosys.check(designs.planted_latch(home))
    except LatchError as error:
        print(f"As it must, {error}", flush=True)
    else:
        raise SynthesisError("the check misses the planted latch")
    for design in chosen:
        with folders.locked(design.folder):
            yosys.check(design)
        print(f"{design.name} elaborates, with no latch", flush=True)


def _place(home: Home, routes: bool) -> None:
    rows = route.place(home, routes)
    if home.checkout:
        report.replace_table(home.checkout, "ecp5", rows)
    print(rows)


class _Run:
    """Measures designs, and saves each figure as soon as it is known."""

    def __init__(self, home: Home, bundled: Mapping[str, Design], out: Path | None) -> None:
        self._home = home
        self._bundled = list(bundled.values())
        self._out = out
        self.measured: technology.Table = {}
        self.areas: dict[str, fpga.Area] = {}

    def _checkout_for(self, design: Design) -> Path | None:
        """The checkout whose own files get this design's figures, if any."""
        is_bundled = any(design is each for each in self._bundled)
        return self._home.checkout if is_bundled and not self._out else None

    def measure(self, design: Design, flow: Flow) -> None:
        start = time.monotonic()
        bundled_file = technology.bundled_file(self._home)
        checkout = self._checkout_for(design)
        if flow == "fpga":
            self.areas[design.name] = fpga.measure(design)
        else:
            figures = cells.measure(design)
            technology.record(self.measured, design, figures)
            if checkout:
                with technology.updating(bundled_file) as contents:
                    technology.record(contents, design, figures)
                    technology.refresh_bundled(contents, self._bundled)
            elif self._out:
                with technology.updating(self._out) as contents:
                    self._inherit(contents, design)
                    technology.record(contents, design, figures)
        if checkout:
            report.update_checkout(self._home, checkout, self._bundled, self.areas)
        what = "LUTs" if flow == "fpga" else "standard cells"
        seconds = time.monotonic() - start
        print(f"{design.name}: {what} took {seconds:.0f} s; see {design.folder}", file=sys.stderr)

    def set_energies(self, design: Design, energy_pj: Mapping[str, float]) -> None:
        is_bundled = self._checkout_for(design)
        if path := technology.bundled_file(self._home) if is_bundled else self._out:
            with technology.updating(path) as contents:
                technology.record(contents, design, cells.measure(design))["energy_pj"] = energy_pj

    def _inherit(self, contents: technology.Table, design: Design) -> None:
        """A block replaces the base's whole, so a new design of our RTL brings the others along."""
        is_ours = any(design.sources == each.sources for each in self._bundled)
        if is_ours and contents.get("base") == technology.BUNDLED:
            blocks = technology.read(technology.bundled_file(self._home)).get("block", {})
            ours = copy.deepcopy(blocks.get(design.block, {}))
            contents.setdefault("block", {}).setdefault(design.block, ours)


def _energy(
    home: Home,
    options: argparse.Namespace,
    bundled: Mapping[str, Design],
    request: targets.Request,
    chosen: Sequence[Design],
) -> None:
    if not (mapped := [design for design in chosen if design.takes("cells")]):
        raise SynthesisError(f"{', '.join(options.names)} is only mapped to an FPGA")
    steps = [
        step.EnergyStep(home, design, bundled, request, options.names, options.firmware)
        for design in mapped
    ]
    is_ours = not options.out and all(design is bundled.get(design.name) for design in mapped)
    checkout = home.checkout if is_ours else None
    if checkout and options.firmware:
        raise SynthesisError("with --firmware, name a technology file for the energies with --out")
    for design in mapped if options.out else ():
        technology.check_settings(technology.read(options.out), design, options.out)
    run = _Run(home, bundled, options.out)
    for design, energy in zip(mapped, steps, strict=True):
        run.measure(design, "cells")
        run.set_energies(design, energy.run(validates=checkout is not None))
    if checkout:
        manual.rewrite(home, checkout, list(bundled.values()))
    print(report.table(mapped, run.measured, run.areas))


def _run(options: argparse.Namespace) -> None:
    is_built = options.build_folder and not options.pqvp
    home = Home(options.build_folder) if is_built else Home.find(options.pqvp)
    if options.place or options.route:
        return _place(home, options.route)
    bundled = designs.bundled_designs(home)
    request = targets.Request(options.platform, tuple(options.set), options.top, options.recipe)
    chosen = targets.resolve(home, options.names, bundled, request)
    if options.check:
        blocks = [design for design in chosen if design.name == design.block]
        return _check(home, chosen if options.names else [*blocks, designs.soc(home)])

    if options.energy or options.firmware:
        return _energy(home, options, bundled, request, chosen)

    flows: list[Flow] = [options.only] if options.only else ["cells", "fpga"]
    # A design that is named gets the flow that is named, even if a whole run would skip it.
    is_forced = bool(options.names) and options.only == "fpga"
    steps = [(each, flow) for flow in flows for each in chosen if is_forced or each.takes(flow)]
    if not steps:
        raise SynthesisError(f"{', '.join(options.names)} is only mapped to an FPGA")
    if options.out:
        for design in chosen:
            technology.check_settings(technology.read(options.out), design, options.out)
    run = _Run(home, bundled, options.out)
    try:
        for design, flow in steps:
            run.measure(design, flow)
    finally:
        if run.measured or run.areas:
            print(report.table(chosen, run.measured, run.areas))
    return None


def main() -> None:
    parser = _parser()
    options = parser.parse_intermixed_args()
    others = [options.names, options.platform, options.set, options.top, options.recipe]
    if (options.place or options.route) and any([*others, options.out, options.only]):
        parser.error("--place and --route take no other argument")
    if (options.energy or options.firmware) and any(
        [options.check, options.place, options.route, options.only == "fpga"]
    ):
        parser.error("energy needs the standard cells' netlist, which that option does not make")
    if options.firmware and len(options.names) == 0:
        parser.error("with --firmware, name the block whose energy is to be measured")
    if options.out and (options.check or options.only == "fpga"):
        parser.error("a technology file needs the standard cells' figures; leave out --out")
    try:
        _run(options)
    except (SynthesisError, StudyError) as error:
        sys.exit(f"pqvp-synth: {error}")
    except OSError as error:
        sys.exit(f"pqvp-synth: {os.fsdecode(error.filename or 'error')}: {error.strerror}")
    except KeyboardInterrupt:
        sys.exit(130)
