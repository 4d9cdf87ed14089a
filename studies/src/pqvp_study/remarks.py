"""Says in words what an answer lacks or rests on, so that nothing goes missing in silence."""

import collections
from collections.abc import Iterator, Sequence

from pqvp_study.answer import SPEEDUP, USUAL_GOALS, Answer
from pqvp_study.designs import Design
from pqvp_study.errors import suggest
from pqvp_study.figures import WHOLE_RUN, regions_of_total
from pqvp_study.metrics import Metric

_MOST_NAMED = 3


def remarks_on(answer: Answer) -> list[str]:
    """Whole sentences. Designs that share a remark share a sentence."""
    subjects: dict[str, list[Design]] = collections.defaultdict(list)
    for design in answer.designs:
        for remark in _on_design(answer, design):
            subjects[remark].append(design)
    shared = [f"{_named(answer, designs)}: {remark}." for remark, designs in subjects.items()]
    return [*_on_study(answer), *shared]


def standing_text(answer: Answer, design: Design) -> str:
    """A few words on why a design is on its front or not, such as "beaten by X"."""
    standing = answer.standings[design]
    if standing.is_on_front:
        return "on the front"
    if standing.broken:
        return f"outside the limits: {'; '.join(map(str, standing.broken))}"
    if standing.unfinished:
        counts = collections.Counter(run.status for run in standing.unfinished)
        tally = ", ".join(f"{count:,} {status}" for status, count in counts.items())
        total = len(answer.runs[design])
        return f"of {total:,} samples, {tally}" if total > 1 else standing.unfinished[0].status
    if standing.lacks:
        return f"has no {' or '.join(metric.title for metric in standing.lacks)}"
    doubt = ", but within the 95% interval" * answer.is_close(design)
    return f"beaten by {answer.contest_of[design].labels[standing.beaten_by[0]]}{doubt}"


def _named(answer: Answer, designs: Sequence[Design]) -> str:
    if len(designs) == len(answer.designs) > 1:
        return "Every design"
    more = len(designs) - _MOST_NAMED
    labels = "; ".join(design.label for design in designs[:_MOST_NAMED])
    return f"{labels}; and {more:,} more" if more > 0 else labels


def _on_study(answer: Answer) -> Iterator[str]:
    if not answer.results.timed:
        return
    question = answer.question
    for metric in question.metrics:
        if not any(answer.estimate(design, metric) for design in answer.designs):
            yield f"No run has {metric}; {_advice(answer, metric)}"
    left = [goal.title for goal in USUAL_GOALS if goal not in answer.goals]
    if left and not (question.minimize or question.maximize) and len(answer.designs) > 1:
        yield f"The front leaves out {' and '.join(left)}, which not every design has."
    for contest in answer.contests:
        if not contest.front:
            is_limited = all(answer.standings[design].broken for design in contest.designs)
            cause = "is within the limits" if is_limited else "has passed with all that it needs"
            whose = f" for {contest.name}" if contest.name else ""
            yield f"There is no front{whose}, since no design {cause}."


def _advice(answer: Answer, metric: Metric) -> str:
    if metric.region and metric.region not in (*answer.regions, WHOLE_RUN):
        known = "results.csv names the regions that ran."
        return (
            f"there is no region {metric.region!r}; {suggest(metric.region, answer.regions, known)}"
        )
    if metric.name in ("calls", "last_cycles"):
        return f"only a region has it, as in REGION.{metric.name}."
    names = [one.name for one in answer.metrics(metric.region)]
    return suggest(metric.name, names, "results.csv has the figures that were measured.")


def _on_design(answer: Answer, design: Design) -> Iterator[str]:
    standing, runs = answer.standings[design], answer.runs[design]
    passed = [run for run in runs if run.status == "passed"]
    if standing.unfinished:
        statuses = " or ".join(dict.fromkeys(run.status for run in standing.unfinished))
        rest = ", and its figures are of the other samples" * bool(passed)
        yield f"off the front, since {'a sample' if len(runs) > 1 else 'it'} is {statuses}{rest}"
    if not passed:
        return
    first = passed[0]
    if len(runs) > 1 and len({run.key for run in runs}) == 1:
        yield "all samples are one run, since nothing in it has {sample}, so there is no interval"
    if standing.lacks:
        yield f"off the front, for lack of {', '.join(map(str, standing.lacks))}"
    for part, reason in first.uncosted.items():
        yield f"the cost of {part} is missing: {reason}"
    if first.interpolated:
        yield f"the cost of {', '.join(first.interpolated)} is interpolated"
    if first.max_clock and first.is_overclocked:
        limit = Metric("max_clock_hz").text(first.max_clock)
        yield f"core.clock is above the highest clock of its parts, {limit}"
    if answer.is_close(design):
        yield "off the front by less than the 95% interval, so more samples may change that"

    chosen = answer.results.regions
    if lacking := [region for region in chosen if region not in first.cycles]:
        rest = "the total is of the others" if len(lacking) < len(chosen) else "there is no total"
        yield f"there is no region {' or '.join(map(repr, lacking))}, so {rest}"
    elif not chosen and answer.regions and regions_of_total(first.cycles, ()) == [WHOLE_RUN]:
        yield "there are no regions, so unlike the others' the total is the whole run"
    yield from _on_speedups(answer, design)


def _on_speedups(answer: Answer, design: Design) -> Iterator[str]:
    passed = [run for run in answer.runs[design] if run.status == "passed"]
    for baseline in answer.baselines:
        start = f"no speed-up over {baseline.name}"
        if design not in baseline.of:
            yield f"{start}, since {baseline.why_none(design)}"
            continue
        theirs = {run.sample for run in answer.runs[baseline.of[design]] if run.status == "passed"}
        paired = sum(run.sample in theirs for run in passed)
        if not paired:
            yield f"{start}, since {baseline.of[design].label} has not passed"
        elif not answer.values(design, SPEEDUP, baseline):
            yield f"{start}, since one of the two has no cycles in its total"
        elif paired < len(passed):
            yield f"the speed-up is of the {paired:,} samples that its baseline passed too"
