"""What a study's results say: each design's figures, its speed-up, and the Pareto fronts."""

import collections
import functools
from collections.abc import Sequence
from dataclasses import dataclass, field

from pqvp_study import pareto
from pqvp_study.baselines import Baseline, baselines_of
from pqvp_study.designs import Design, designs_of, identity_of, labels_among
from pqvp_study.estimates import Estimate, estimate
from pqvp_study.figures import GENERATOR, WHOLE_RUN, Figures, Tally
from pqvp_study.metrics import TOTAL, Metric, in_order
from pqvp_study.question import Limit
from pqvp_study.results import Results, Run

USUAL_GOALS = (Metric("seconds"), Metric("energy_j"), Metric("area_mm2"))
SPEEDUP = Metric("speedup")
_MOST_CACHED_RUNS = 1024  # All records together may not fit in memory.


@dataclass
class Standing:
    """Whether a design is on its front, and if not, why."""

    unfinished: list[Run] = field(default_factory=list)  # Its samples that have not passed.
    lacks: list[Metric] = field(default_factory=list)  # Goals and limits that it has no figure for.
    broken: list[Limit] = field(default_factory=list)  # By any of its samples.
    within_limits: bool | None = True  # None if that is not known.
    beaten_by: list[Design] = field(default_factory=list)  # Those on the front that dominate it.
    is_on_front: bool = False


@dataclass
class Contest:
    """Designs that do the same work, and so compete."""

    name: str  # Such as "hqc-128, platform=mcu". It is empty if the study has only one.
    designs: list[Design]
    labels: dict[Design, str]  # Shorter ones, which are unique only here.
    front: list[Design] = field(default_factory=list)  # The best by the first goal comes first.


class Answer:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.question = question = results.question
        self._designs = designs_of((run.point, run.group) for run in results.runs)
        self.designs = list(self._designs.values())
        self.runs: dict[Design, list[Run]] = {design: [] for design in self.designs}
        for run in results.runs:
            if design := self.design_of(run):
                self.runs[design].append(run)
        self._passed = {
            design: {run.sample: run for run in runs if run.status == "passed"}
            for design, runs in self.runs.items()
        }
        self.figures = functools.lru_cache(_MOST_CACHED_RUNS)(self._figures)
        self._tally = functools.lru_cache(_MOST_CACHED_RUNS)(self._tally_of)
        self.baselines = baselines_of(self.designs, question)

        # Each design's records are read once here, for all that the fronts need.
        named = [*question.minimize, *question.maximize]
        needed = [*(named or USUAL_GOALS), *(limit.metric for limit in question.limits)]
        self._estimates: dict[tuple[Design, Metric], Estimate | None] = {}
        for design in self.designs:
            self._estimates |= {(design, one): self.estimate(design, one) for one in needed}
        self.goals = named or self._usual_goals()
        self.standings = {design: self._standing(design) for design in self.designs}
        self.contests = self._contests()
        self.contest_of = {design: one for one in self.contests for design in one.designs}
        for contest in self.contests:
            self._find_front(contest)

    def design_of(self, run: Run) -> Design | None:
        """None for a run that verifies a block."""
        return self._designs.get(identity_of(run.point))

    @functools.cached_property
    def regions(self) -> list[str]:
        """The paths of all regions of the runs that passed."""
        paths = dict.fromkeys(path for run in self.results.timed for path in run.cycles)
        return [path for path in paths if path != WHOLE_RUN]

    @functools.cached_property
    def total_text(self) -> str:
        """What the total is, such as "keypair + encaps + decaps, without randombytes"."""
        terms = [term for run in self.results.timed for term in self._tally(run).terms(TOTAL)]
        added = dict.fromkeys(path for path, sign in terms if sign > 0)
        names = ["the whole run" if path == WHOLE_RUN else path for path in added]
        return " + ".join(names) + f", without {GENERATOR}" * any(sign < 0 for _, sign in terms)

    def metrics(self, region: str = TOTAL) -> list[Metric]:
        """Those that any design has, with the main ones first."""
        firsts = [next(iter(runs.values())) for runs in self._passed.values() if runs]
        names = {name for run in firsts for name in self.figures(run).of(region)}
        if any(self.speedup(run, region) is not None for run in firsts):
            names.add(SPEEDUP.name)
        return [Metric(name, region) for name in in_order(names)]

    def is_higher_better(self, metric: Metric) -> bool:
        if metric in self.question.minimize:
            return False
        return metric in self.question.maximize or metric.name.endswith(("speedup", "clock_hz"))

    def value(self, run: Run, metric: Metric) -> float | None:
        if metric.name == SPEEDUP.name:
            return self.speedup(run, metric.region)
        return self.figures(run).of(metric.region).get(metric.name)

    def speedup(self, run: Run, region: str = TOTAL, over: Baseline | None = None) -> float | None:
        """In time, against the same sample of its baseline. `over` is by default the first."""
        if run.status != "passed" or (partner := self._partner(run, over)) is None:
            return None
        theirs, ours = (self._net_cycles(one, region) for one in (partner, run))
        if not theirs or not ours:
            return None
        return theirs / ours * (run.clock / partner.clock if run.clock and partner.clock else 1)

    def values(
        self, design: Design, metric: Metric, over: Baseline | None = None
    ) -> dict[int, float]:
        """By sample, for those that passed. Samples that are the very same run count once."""
        values, seen = {}, set()
        for sample, run in self._passed[design].items():
            if metric.name == SPEEDUP.name:
                partner = self._partner(run, over)
                value, keys = self.speedup(run, metric.region, over), partner and partner.key
            else:
                value, keys = self.value(run, metric), None
            if value is not None and (run.key, keys) not in seen:
                seen.add((run.key, keys))
                values[sample] = value
        return values

    def estimate(
        self, design: Design, metric: Metric, over: Baseline | None = None
    ) -> Estimate | None:
        """The mean, its interval, the best and the worst. None if no sample has the metric."""
        if over is None and (design, metric) in self._estimates:
            return self._estimates[design, metric]
        values = list(self.values(design, metric, over).values())
        return estimate(values, self.is_higher_better(metric)) if values else None

    def is_close(self, design: Design) -> bool:
        """Whether it is beaten on the means, but by too little for these samples to be sure."""
        rivals = self.standings[design].beaten_by
        if not rivals or len(self.runs[design]) == 1:
            return False
        return not any(self._surely_beats(rival, design) for rival in rivals)

    def _surely_beats(self, rival: Design, design: Design) -> bool:
        for goal in self.goals:
            ours, theirs = self.values(design, goal), self.values(rival, goal)
            leads = [self._sign(goal) * (ours[n] - theirs[n]) for n in ours if n in theirs]
            if leads and (estimate(leads).low or 0) < 0:
                return False
        return True

    def _figures(self, run: Run) -> Figures:
        return Figures(self.results.record(run), run.code_bytes, self.results.regions)

    def _tally_of(self, run: Run) -> Tally:
        return Tally(run.cycles, self.results.regions)

    def _net_cycles(self, run: Run, region: str) -> int:
        return sum(sign * run.cycles[path] for path, sign in self._tally(run).terms(region))

    def _partner(self, run: Run, over: Baseline | None) -> Run | None:
        baseline, design = over or next(iter(self.baselines), None), self.design_of(run)
        if baseline is None or design is None or design not in baseline.of:
            return None
        return self._passed[baseline.of[design]].get(run.sample)

    def _sign(self, goal: Metric) -> int:
        return -1 if self.is_higher_better(goal) else 1

    def _usual_goals(self) -> list[Metric]:
        """Without `minimize`, a figure that some design lacks is left out, and not the design."""
        measured = [design for design in self.designs if self._passed[design]]
        goals = [
            goal for goal in USUAL_GOALS if all(self.estimate(design, goal) for design in measured)
        ]
        return goals or [Metric("net_cycles")]

    def _standing(self, design: Design) -> Standing:
        standing = Standing([run for run in self.runs[design] if run.status != "passed"])
        limits = self.question.limits
        for limit in limits:
            found = self.estimate(design, limit.metric)
            if found and not (limit.allows(found.worst) and limit.allows(found.best)):
                standing.broken.append(limit)
        limited = [limit.metric for limit in limits]
        if self._passed[design]:
            needed = dict.fromkeys([*self.goals, *limited])
            standing.lacks = [metric for metric in needed if not self.estimate(design, metric)]
        if standing.broken:
            standing.within_limits = False
        elif limits and (standing.unfinished or {*standing.lacks} & {*limited}):
            standing.within_limits = None
        return standing

    def _contests(self) -> list[Contest]:
        keys = [key for key in self.question.compete if key != "scheme"]
        has_schemes = len({design.scheme for design in self.designs} - {""}) > 1
        members = collections.defaultdict(list)
        for design in self.designs:
            words = [design.scheme or "other firmware"] if has_schemes else []
            for key in keys:
                choice = design.choice(key)
                is_plain = key in ("firmware", "group") and choice is not None
                words.append(f"{'' if is_plain else f'{key}='}{choice or '(default)'}")
            members[", ".join(words)].append(design)
        return [Contest(name, designs, labels_among(designs)) for name, designs in members.items()]

    def _find_front(self, contest: Contest) -> None:
        entrants: dict[pareto.Costs, list[Design]] = collections.defaultdict(list)
        for design in contest.designs:
            standing = self.standings[design]
            if not (standing.unfinished or standing.lacks or standing.broken):
                entrants[self._costs(design, self.goals)].append(design)
        front = pareto.front_of(entrants)
        contest.front = [design for costs in front for design in entrants[costs]]
        for design in contest.front:
            self.standings[design].is_on_front = True
        for costs in entrants.keys() - front:
            # Designs that tie on the front beat the same others, so the first stands for them.
            rivals = [entrants[other][0] for other in front if pareto.dominates(other, costs)]
            for design in entrants[costs]:
                self.standings[design].beaten_by = rivals

    def _costs(self, design: Design, goals: Sequence[Metric]) -> pareto.Costs:
        found = ((goal, self.estimate(design, goal)) for goal in goals)
        return tuple(self._sign(goal) * one.mean for goal, one in found if one)


@functools.lru_cache(maxsize=1)
def answer_of(results: Results) -> Answer:
    """The outputs share one answer."""
    return Answer(results)
