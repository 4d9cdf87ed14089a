"""What the console says once a study's runs have ended."""

import collections

from pqvp_study import console
from pqvp_study.errors import suggest
from pqvp_study.outputs import report
from pqvp_study.outputs.text import point_names, printable
from pqvp_study.results import Results, Run
from pqvp_study.study import Value

_MOST_FAILURES = 6
_MOST_POINTS = 20


def summarise(results: Results) -> None:
    _show_failed_blocks(results)
    _show_coverage(results)
    seen = {region for run in results.passed for region in run.cycles}
    for region in results.regions:
        if seen and region not in seen:
            advice = suggest(region, seen, "results.csv names those that ran")
            console.say(f"pqvp-study: warning: there is no region {region!r} to plot; {advice}")
    counts = collections.Counter(run.status for run in results.runs)
    tally = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    console.say(f"{tally}; see {results.store.folder / report.NAME}")


def _show_failed_blocks(results: Results) -> None:
    """One bug often fails every seed, so only the first failure of each block is shown."""
    firsts: dict[Value, Run] = {}
    for run in results.runs:
        if run.status == "failed" and "verify" in run.point:
            firsts.setdefault(run.point["verify"], run)
    for run in list(firsts.values())[:_MOST_FAILURES]:
        console.say(f"{printable(results.label(run))}: {results.messages(run).strip()}")


def _show_coverage(results: Results) -> None:
    coverage = results.coverage
    for block in coverage.blocks:
        if block.name in coverage.idle:
            continue
        console.say(printable(f"{block.name}: {block.tally}"))
        if missed := block.missed:
            more = len(missed) - _MOST_POINTS
            rest = f"; and {more:,} more, which the report names" if more > 0 else ""
            console.say(f"  never exercised: {point_names(missed[:_MOST_POINTS])}{rest}")
    if coverage.warning:
        console.say(printable(f"pqvp-study: warning: {coverage.warning}"))
