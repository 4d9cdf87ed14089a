"""What the console says once a study's runs have ended."""

import collections
from collections.abc import Iterator

from pqvp_study import console
from pqvp_study.answer import SPEEDUP, USUAL_GOALS, Answer, answer_of
from pqvp_study.designs import Design
from pqvp_study.errors import suggest
from pqvp_study.metrics import Metric
from pqvp_study.outputs import report
from pqvp_study.outputs.text import point_names, printable
from pqvp_study.remarks import remarks_on, standing_text
from pqvp_study.results import Results, Run
from pqvp_study.study import Value

_MOST_FAILURES = 6
_MOST_POINTS = 20
_MOST_CONTESTS = 8
_MOST_DESIGNS = 8  # Of each contest.
_MOST_REMARKS = 8


def summarise(results: Results) -> None:
    _show_failed_blocks(results)
    _show_coverage(results)
    seen = {region for run in results.passed for region in run.cycles}
    for region in results.regions:
        if seen and region not in seen:
            advice = suggest(region, seen, "results.csv names those that ran")
            console.say(f"pqvp-study: warning: there is no region {region!r} to plot; {advice}")
    if results.asks and results.timed:
        for line in _answer_lines(answer_of(results)):
            console.say(printable(line))
    counts = collections.Counter(run.status for run in results.runs)
    tally = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    console.say(f"{tally}; see {results.store.folder / report.NAME}")


def _answer_lines(answer: Answer) -> Iterator[str]:
    goals = ", ".join(goal.title for goal in answer.goals)
    total = f", for {answer.total_text}" if answer.total_text else ""
    yield f"The Pareto front (*) by {goals}{total}:"
    for contest in answer.contests[:_MOST_CONTESTS]:
        if contest.name:
            yield f"{contest.name}:"
        for design in contest.front[:_MOST_DESIGNS]:
            yield f"  * {contest.labels[design]}: {_figures_text(answer, design)}"
        rest = [design for design in contest.designs if not answer.standings[design].is_on_front]
        if len(contest.designs) <= _MOST_DESIGNS:
            for design in rest:
                words = filter(None, (_figures_text(answer, design), standing_text(answer, design)))
                yield f"    {contest.labels[design]}: {'; '.join(words)}"
        else:
            more = len(contest.front) - _MOST_DESIGNS
            start = f"{more:,} more on the front, and " if more > 0 else ""
            yield f"    {start}{len(rest):,} off the front"
    if (more := len(answer.contests) - _MOST_CONTESTS) > 0:
        yield f"Further fronts, in the report: {more:,}"
    remarks = remarks_on(answer)
    yield from (f"Note: {remark}" for remark in remarks[:_MOST_REMARKS])
    if (more := len(remarks) - _MOST_REMARKS) > 0:
        yield f"Further notes, in the report: {more:,}"


def _figures_text(answer: Answer, design: Design) -> str:
    words = [_estimate_text(answer, design, goal) for goal in answer.goals if goal != SPEEDUP]
    if answer.baselines and answer.baselines[0].of.get(design) is design:
        words.append("the baseline")
    else:
        words.append(_estimate_text(answer, design, SPEEDUP))
    return ", ".join(filter(None, words))


def _estimate_text(answer: Answer, design: Design, metric: Metric) -> str:
    """Such as "speed-up 48.6× ± 5.12× (worst 31.0×)". A spread too small to show is left out."""
    if (found := answer.estimate(design, metric)) is None:
        return ""
    text = metric.text(found.mean)
    if found.high is not None and metric.text(found.best) != metric.text(found.worst):
        text += f" ± {metric.text(found.high - found.mean)} (worst {metric.text(found.worst)})"
    is_evident = metric in USUAL_GOALS
    return text if is_evident else f"{metric.title} {text}"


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
