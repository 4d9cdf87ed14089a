"""The command line of scripts/synth, which runs this from the top of the checkout."""

import argparse
import sys
import time

import report
import route
import yosys
from area import area_of
from designs import PLANTED_LATCH, SOC, all_designs


def expect_planted_latch() -> None:
    try:
        yosys.check(PLANTED_LATCH)
    except yosys.LatchError as error:
        print(f"As it must, {error}", flush=True)
    else:
        raise yosys.SynthesisError("the check misses the planted latch")


def main() -> None:
    designs = all_designs()
    by_name = {design.name: design for design in designs}
    parser = argparse.ArgumentParser(prog="scripts/synth")
    parser.add_argument("--check", action="store_true", help="only elaborate and look for latches")
    parser.add_argument("--place", action="store_true", help="place the SoC instead")
    parser.add_argument("--route", action="store_true", help="place and route the SoC instead")
    parser.add_argument("blocks", nargs="*", metavar="BLOCK", help=", ".join(by_name))
    arguments = parser.parse_args()
    for name in arguments.blocks:
        if name not in by_name:
            parser.error(f"unknown block '{name}'; there are {', '.join(by_name)}")
    chosen = [by_name[name] for name in arguments.blocks]

    if arguments.place or arguments.route:
        if len(sys.argv) > 2:
            parser.error("--place and --route take no other argument")
        rows = route.place(routes=arguments.route)
        report.replace_table("ecp5", rows)
        print(rows)
        return

    if arguments.check:
        expect_planted_latch()
        blocks = [design for design in designs if design.name == design.block]
        for design in chosen or [*blocks, SOC]:
            yosys.check(design)
            print(f"{design.name} elaborates, with no latch", flush=True)
        return

    tool = yosys.tool()
    areas = {}
    for design in chosen or designs:
        start = time.monotonic()
        areas[design.name] = area_of(design.name, yosys.synthesize(design))
        report.record(designs, tool, design.name, areas[design.name])
        print(f"{design.name} took {time.monotonic() - start:.0f} s", file=sys.stderr)
    print(report.table(designs, areas))


if __name__ == "__main__":
    try:
        main()
    except yosys.SynthesisError as error:
        sys.exit(f"synth: {error}")
