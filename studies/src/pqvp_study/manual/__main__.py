"""Rewrites the manual's tables that no study makes. scripts/manual and scripts/bench run this."""

import argparse
import sys
from pathlib import Path

from pqvp_study.errors import StudyError
from pqvp_study.files import Files
from pqvp_study.manual import pages, reference
from pqvp_study.simulator import Simulator


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pqvp_study.manual", description=__doc__)
    add = parser.add_argument
    add("--pqvp", metavar="PROGRAM", help="the program whose options and settings to list")
    add("--manual", type=Path, metavar="DIR", help="by default, the pages of pqvp's checkout")
    add("--tables", type=Path, metavar="FILE", help="copy the marked tables of this file instead")
    options = parser.parse_args()

    simulator = Simulator(options.pqvp)
    if options.tables:
        tables = pages.tables_in(options.tables)
    else:
        tables = {table.name: table.markdown() for table in reference.tables(simulator.program)}
    manual = pages.find(options.manual, simulator)
    pages.rewrite(Files(), manual, tables, plots={})
    placed = {name for page in manual for name in pages.tables_in(page)}
    if missing := [name for name in tables if name not in placed]:
        marks = f"`<!-- table: {missing[0]} -->` and `<!-- end -->`"
        raise StudyError(f"no page has {', '.join(missing)}; add the lines {marks} to one")


if __name__ == "__main__":
    try:
        main()
    except StudyError as error:
        sys.exit(f"manual: {error}")
