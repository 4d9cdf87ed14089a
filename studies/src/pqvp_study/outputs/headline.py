"""The answer in a sentence for each front."""

import collections
from collections.abc import Iterable

from pqvp_study.answer import Answer, Contest
from pqvp_study.designs import Design
from pqvp_study.metrics import Metric

_MOST_NAMED = 5


def headline_of(answer: Answer, contest: Contest) -> list[str]:
    """Plain text and the labels of designs by turns, so that a page can stress the labels."""
    count, front = len(contest.designs), contest.front
    if not front:
        if all(answer.standings[design].broken for design in contest.designs):
            return ["No design is within the limits."]
        return ["There is no front; the table says why for each design."]
    if count == 1:
        figures = _figures(answer, front[0], answer.goals)
        return ["", contest.labels[front[0]], f": {figures}.{_overclocked(answer, contest)}"]

    wins = collections.defaultdict(list)
    for goal in answer.goals:
        best = max if answer.is_higher_better(goal) else min
        means = {design: _mean(answer, design, goal) for design in front}
        wins[best(means, key=means.__getitem__)].append(goal)
    verb = "is" if len(front) == 1 else "are"
    tally = f"{len(front):,} {verb} on the Pareto front. " if len(answer.goals) > 1 else ""
    pieces = [f"Of {count:,} designs, {tally}"]
    for number, (design, goals) in enumerate(wins.items(), 1):
        start = " is best in " if number == 1 else " in "
        end = "." if number == len(wins) else ", and " if number == len(wins) - 1 else ", "
        pieces += [contest.labels[design], start + _figures(answer, design, goals) + end]
    if len(wins) == 1 and len(front) > 1:
        pieces[-1] += f" It ties with {len(front) - 1:,} more."
    elif 0 < len(others := [one for one in front if one not in wins]) <= _MOST_NAMED:
        pieces[-1] += " Also on it: "
        for design in others:
            pieces += [contest.labels[design], "." if design is others[-1] else "; "]
    pieces[-1] += _absentees(answer, contest) + _overclocked(answer, contest)
    return pieces


def listed(words: Iterable[str]) -> str:
    *firsts, last = words
    return f"{', '.join(firsts)} and {last}" if firsts else last


def _absentees(answer: Answer, contest: Contest) -> str:
    """One of these may be better than the winner."""
    standings = [answer.standings[design] for design in contest.designs]
    outside = sum(bool(one.broken) for one in standings)
    unknown = sum(bool(one.unfinished or one.lacks) and not one.broken for one in standings)
    counts = {"outside the limits": outside, "with figures missing": unknown}
    words = [f"{count:,} {why}" for why, count in counts.items() if count]
    return f" This leaves out {listed(words)}." if words else ""


def _overclocked(answer: Answer, contest: Contest) -> str:
    """A faster clock always wins, so the front must say when no chip could reach it."""
    count = sum(answer.runs[design][0].is_overclocked for design in contest.front)
    return f" The clock is too fast for the parts of {count:,} on the front." if count else ""


def _figures(answer: Answer, design: Design, goals: Iterable[Metric]) -> str:
    return listed(f"{goal.title} ({goal.text(_mean(answer, design, goal))})" for goal in goals)


def _mean(answer: Answer, design: Design, goal: Metric) -> float:
    found = answer.estimate(design, goal)
    assert found, "a design on the front has every goal"
    return found.mean
