"""Chooses the design that each design's speed-up is measured against."""

import collections
import fnmatch
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pqvp_study.designs import Design
from pqvp_study.errors import StudyError, suggest
from pqvp_study.question import Question
from pqvp_study.study import axes_of

_Rule = Mapping[str, Sequence[str]]  # Patterns, by key.
_MOST_VALUES = 12


@dataclass
class Baseline:
    name: str  # It completes "speed-up over".
    of: dict[Design, Design] = field(default_factory=dict)
    ties: dict[Design, list[Design]] = field(default_factory=dict)  # These have none.

    def why_none(self, design: Design) -> str:
        if design not in self.ties:
            return f"no design of the same scheme matches the baseline {self.name}"
        one, other = self.ties[design][:2]
        keys = " and ".join(axes_of([one.point, other.point]))
        advice = f"say which by adding {keys} to `baseline`"
        return f"the baseline could be {one.label!r} or {other.label!r}; {advice}"


def baselines_of(designs: Sequence[Design], question: Question) -> list[Baseline]:
    """The study's own baseline, or else the usual ones. The first gives the metric `speedup`."""
    if rule := question.baseline:
        words = (
            ("" if key in ("firmware", "group") else f"{key}=") + " or ".join(patterns)
            for key, patterns in rule.items()
        )
        matching = [design for design in designs if _matches(design, rule)]
        return [_most_alike(", ".join(words), designs, matching, question.compete)]
    if len(designs) < 2:
        return []
    first = designs[0]
    if all(design.firmware == first.firmware for design in designs):
        return [Baseline(first.label, dict.fromkeys(designs, first))]
    usual = [
        _most_alike(name, designs, matching, question.compete)
        for name in ("software", "reference")
        if (matching := [design for design in designs if design.firmware.endswith(f"-{name}")])
    ]
    matching = [design for design in designs if design.firmware == first.firmware]
    return usual or [_most_alike(first.firmware, designs, matching, (), is_by_scheme=False)]


def check(designs: Sequence[Design], question: Question) -> None:
    """Refuses a `baseline` or `compete` that does not fit the designs."""
    keys = {key for design in designs for key in design.point} | {"scheme", "group"}
    for name, named in (("baseline", question.baseline), ("compete", question.compete)):
        for key in named:
            if key not in keys:
                raise StudyError(f"{name} names {key!r}, which no run sets; {suggest(key, keys)}")
    if not (rule := question.baseline):
        return
    for key, patterns in rule.items():
        if not any(_matches(design, {key: patterns}) for design in designs):
            values = list(dict.fromkeys(filter(None, (design.choice(key) for design in designs))))
            listed = ", ".join(values[:_MOST_VALUES]) + ", ..." * (len(values) > _MOST_VALUES)
            advice = f"the runs have {listed}" if values else f"no run has a {key}"
            raise StudyError(f"the baseline's {key} {patterns[0]!r} matches no run; {advice}")
    if not any(_matches(design, rule) for design in designs):
        raise StudyError(f"no run has the baseline's {' and '.join(rule)} together; add one")
    (baseline,) = baselines_of(designs, question)
    for design in baseline.ties:
        raise StudyError(f"for {design.label!r}, {baseline.why_none(design)}")


def _matches(design: Design, rule: _Rule) -> bool:
    return all(
        (text := design.choice(key)) is not None
        and any(text == pattern or fnmatch.fnmatchcase(text, pattern) for pattern in patterns)
        for key, patterns in rule.items()
    )


def _most_alike(
    name: str,
    designs: Sequence[Design],
    candidates: Sequence[Design],
    compete: Sequence[str],
    is_by_scheme: bool = True,
) -> Baseline:
    schemes = collections.defaultdict(list)
    for candidate in candidates:
        schemes[candidate.scheme if is_by_scheme else ""].append(candidate)
    baseline = Baseline(name)
    by_scheme = collections.defaultdict(list)
    for design in designs:
        by_scheme[design.scheme if is_by_scheme else ""].append(design)
    for scheme, members in by_scheme.items():
        # A user's own firmware has no scheme, so it can go with any.
        pool = _Pool((schemes[scheme] or schemes[""]) if scheme else candidates, compete)
        for design in members:
            nearest = pool.nearest(design)
            if len(nearest) == 1:
                baseline.of[design] = nearest[0]
            elif nearest:
                baseline.ties[design] = nearest
    return baseline


class _Pool:
    def __init__(self, candidates: Sequence[Design], compete: Sequence[str]) -> None:
        self._candidates = candidates
        self._compete = compete
        # Only the keys on which the candidates differ can decide between them.
        self._keys = [*compete, *axes_of([candidate.point for candidate in candidates])]
        self._found = {self._choices(candidate): [candidate] for candidate in candidates}

    def nearest(self, design: Design) -> list[Design]:
        if (choices := self._choices(design)) not in self._found:
            distances = [self._distance(choices, self._choices(one)) for one in self._candidates]
            least = min(distances, default=None)
            pairs = zip(self._candidates, distances, strict=True)
            self._found[choices] = [one for one, distance in pairs if distance == least]
        return self._found[choices]

    def _choices(self, design: Design) -> tuple[str | None, ...]:
        return tuple(map(design.choice, self._keys))

    def _distance(self, ours: Sequence[str | None], theirs: Sequence[str | None]) -> list[int]:
        """Another contest is worst, then a changed value, then a key that only one of them sets."""
        differs = [one != other for one, other in zip(ours, theirs, strict=True)]
        pairs = [(one, other) for one, other in zip(ours, theirs, strict=True) if one != other]
        return [
            sum(differs[: len(self._compete)]),
            sum(None not in pair for pair in pairs),
            sum(one is None for one, _ in pairs),
            len(pairs),
        ]
