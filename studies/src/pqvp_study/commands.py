"""The command line, and what each command does."""

import argparse
import math
import os
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from pqvp_study import console
from pqvp_study.compare import Threshold, compare
from pqvp_study.errors import StudyError, suggest
from pqvp_study.files import STANDARD_ERROR, STANDARD_OUTPUT, Files
from pqvp_study.outputs.text import printable
from pqvp_study.results import Results
from pqvp_study.runner import Runner, Settings
from pqvp_study.simulator import Simulator
from pqvp_study.store import Store

_FAILED = 1

_BUNDLED = {path.stem: path for path in sorted(Path(__file__).parent.glob("bundled/*.toml"))}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise StudyError(f"{message}; see `{self.prog} --help`")

    def print_help(self, file: object = None) -> None:
        console.show(self.format_help().rstrip())


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="pqvp-study", description="Sweeps, regressions and reports for pqvp.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="run a study, or what is left of it")
    run.set_defaults(handler=_run)
    add = run.add_argument
    add("study", help=f"a TOML file, or one of: {', '.join(_BUNDLED)}")
    add("--out", type=Path, metavar="DIR", help="the folder for results; by default, STUDY-results")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead of here")
    add("-j", "--jobs", type=int, metavar="N", help="runs at a time here; by default, one a core")
    add("--retry-failed", action="store_true", help="also repeat the runs that failed")
    add("--dry-run", action="store_true", help="check the study and print each run's command")
    places = "$PQVP, the one beside pqvp-study, or that on PATH"
    add("--pqvp", metavar="PROGRAM", help=f"the simulator; by default, {places}")
    add("--manual", type=Path, metavar="DIR", help="the docs that a bundled study rewrites")
    add("--quiet", action="store_true", help="report only failures and the summary")

    diff = commands.add_parser("compare", help="list what changed between two studies' results")
    diff.set_defaults(handler=_compare)
    add = diff.add_argument
    add("old", type=Path, help="a study's folder")
    add("new", type=Path, help="another")
    add(
        "--threshold",
        default="0",
        metavar="PERCENT",
        help="allowed change in a region's cycles; by default, 0",
    )
    add("--allow-faster", action="store_true", help="never fail for fewer cycles")
    return parser


def _run(options: argparse.Namespace) -> int:
    if options.jobs is not None and (options.jobs < 1 or options.scheduler):
        raise StudyError("--jobs must be 1 or more, and is not for --scheduler, whose workers say")
    path = Path(options.study)
    is_bundled = options.study in _BUNDLED and not path.is_file()
    if not is_bundled and not path.exists():
        advice = suggest(options.study, _BUNDLED, f"the bundled ones are {', '.join(_BUNDLED)}")
        raise StudyError(f"there is no file or bundled study {options.study!r}; {advice}")
    simulator = Simulator(options.pqvp)
    runner = Runner(_BUNDLED[options.study] if is_bundled else path, simulator)
    files = Files()
    files.protect(runner.inputs)
    if options.dry_run:
        files.claim(STANDARD_OUTPUT)
        runner.check(runner.plans)
        for plan in runner.plans:
            console.show(shlex.join(plan.command))
        return 0

    files.protect([STANDARD_OUTPUT, STANDARD_ERROR], "output")
    threads = options.jobs or len(os.sched_getaffinity(0))
    settings = Settings(options.scheduler, threads, options.retry_failed, options.quiet)
    results = runner.run(Store(options.out or Path(f"{path.stem}-results"), files), settings)
    if len(results.passed) < len(results.runs):
        return _FAILED
    if is_bundled:
        from pqvp_study import manual  # It needs Matplotlib, which is slow to load.

        manual.publish(options.study, results, manual.pages.find(options.manual, simulator))
    return 0


def _compare(options: argparse.Namespace) -> int:
    try:
        percent = float(options.threshold.removesuffix("%"))
    except ValueError:
        percent = math.nan
    if not percent >= 0:
        raise StudyError(f"--threshold is a percentage such as 0.5, not {options.threshold!r}")
    files = Files()
    old, new = (Results(Store(folder, files)) for folder in (options.old, options.new))
    for results in (old, new):
        files.protect(results.store.paths(run.key for run in results.runs))
    files.claim(STANDARD_OUTPUT)
    pairs, changes = compare(old, new, Threshold(percent, options.allow_faster))
    for change in changes:
        console.show(printable(f"{'FAIL' if change.fails else '    '} {change.run}: {change.what}"))
    failures = sum(change.fails for change in changes)
    console.show(f"{pairs:,} runs compared: {len(changes):,} changes, of which {failures:,} fail")
    return _FAILED if failures else 0


def perform(arguments: Sequence[str] | None) -> int:
    """Returns the exit status."""
    options = _parser().parse_args(arguments)
    return int(options.handler(options))
