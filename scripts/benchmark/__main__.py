"""The command line of scripts/bench."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmark import cliffs, coverage, details, leaks, own_rtl, rtl, scaling, speed
from benchmark.bench import Bench, Section
from benchmark.building import OWN_PQVP, Builder
from benchmark.tables import Table
from benchmark.timing import BenchError, output_of

SECTIONS = [
    speed.IMAGES,
    speed.KERNELS,
    speed.MODES,
    leaks.SECTION,
    cliffs.SECTION,
    coverage.SECTION,
    rtl.SWITCHING,
    rtl.WHOLE,
    own_rtl.SECTION,
    scaling.SECTION,
    details.SECTION,
]


def program(text: str) -> Path:
    path = Path(os.environ["PQVP_BENCH_CALLER"], text)
    if not path.is_file() or not os.access(path, os.X_OK):
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return path


def parse_options() -> argparse.Namespace:
    listing = "\n".join(f"  {section.name}: {' '.join(section.rows)}" for section in SECTIONS)
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        epilog=f"sections, and their rows:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("rounds", nargs="?", type=int, default=3, help="take the least time of this many runs (3)")
    add("--record", action="store_true", help="rewrite the tables in docs/results/simulator.md")
    add("--only", metavar="NAME,...", help="only these sections and rows")
    add("--pqvp", type=program, metavar="PROGRAM", help="measure this build, as it is")
    add("--against", type=program, metavar="PROGRAM", help="compare --rtl all with this build")
    options = parser.parse_args()

    sections = [section.name for section in SECTIONS]
    options.only = options.only.split(",") if options.only else sections
    if options.rounds < 1:
        parser.error("there must be at least one round")
    for name in options.only:
        if name in sections:
            continue
        if not any(name in section.rows for section in SECTIONS):
            parser.error(f"there is no section or row '{name}'; --help lists them")
        if options.record:
            parser.error(f"--record writes whole sections, and '{name}' is a row")
    return options


def record(bench: Bench, tables: dict[str, Table]) -> None:
    page = bench.scratch / "tables.md"
    page.write_text(
        "".join(
            f"<!-- table: speed-{name} -->\n{table.markdown()}<!-- end -->\n"
            for name, table in tables.items()
        )
    )
    manual = ["build/venv/bin/python", "-m", "pqvp_study.manual", "--manual", "docs"]
    print(output_of([*manual, "--pqvp", bench.program, "--tables", page]), end="")


def chosen_rows(section: Section, names: list[str]) -> list[str]:
    return [row for row in section.rows if section.name in names or row in names]


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        pqvp = options.pqvp or OWN_PQVP
        builder = Builder(pqvp, builds_pqvp=options.pqvp is None)
        bench = Bench(pqvp, options.against, options.rounds, builder, Path(scratch))
        tables = {}
        for section in SECTIONS:
            if rows := chosen_rows(section, options.only):
                tables[section.name] = section.measure(bench, rows)
                print(tables[section.name].text(), flush=True)
        if options.record:
            record(bench, tables)


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"bench: {error}")
