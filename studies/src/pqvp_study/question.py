"""What a study file asks of its results: a baseline, goals and limits. None of it changes a run."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pqvp_study.errors import StudyError, suggest
from pqvp_study.metrics import Metric, metric_of

KEYS = ("baseline", "minimize", "maximize", "limits", "plot", "compete")
_ENDS = ("min", "max")


@dataclass(frozen=True)
class Limit:
    metric: Metric
    min: float | None = None
    max: float | None = None

    def __str__(self) -> str:
        ends = (("at least", self.min), ("at most", self.max))
        words = [f"{word} {self.metric.text(end)}" for word, end in ends if end is not None]
        return f"{self.metric.title} {' and '.join(words)}"

    def allows(self, value: float) -> bool:
        return (self.min is None or value >= self.min) and (self.max is None or value <= self.max)


@dataclass(frozen=True)
class Question:
    baseline: dict[str, list[str]] = field(default_factory=dict)  # Patterns, by key.
    minimize: list[Metric] = field(default_factory=list)
    maximize: list[Metric] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    plot: list[Metric] = field(default_factory=list)
    compete: list[str] = field(default_factory=list)

    @property
    def metrics(self) -> list[Metric]:
        """Every metric that it names."""
        limited = [limit.metric for limit in self.limits]
        return list(dict.fromkeys([*self.minimize, *self.maximize, *limited, *self.plot]))


def question_of(table: dict[str, Any]) -> Question:
    """`table` has some of KEYS, as a study file or `study.json` gives them."""
    minimize, maximize, plot = (
        [_metric(key, name) for name in _names(key, table.get(key))]
        for key in ("minimize", "maximize", "plot")
    )
    for metric in minimize:
        if metric in maximize:
            raise StudyError(f"{metric} is in both minimize and maximize; take it out of one")
        if metric.name == "speedup":
            raise StudyError(f"a higher {metric} is better; move it from minimize to maximize")
    return Question(
        baseline=_baseline(table["baseline"]) if "baseline" in table else {},
        minimize=list(dict.fromkeys(minimize)),
        maximize=list(dict.fromkeys(maximize)),
        limits=list(_limits(table.get("limits", {}))),
        plot=list(dict.fromkeys(plot)),
        compete=_names("compete", table.get("compete")),
    )


def _metric(key: str, name: str) -> Metric:
    try:
        return metric_of(name.strip())
    except StudyError as error:
        raise StudyError(f"{key}: {error}") from None


def _names(key: str, value: Any) -> list[str]:
    names = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) for name in names):
        raise StudyError(f"{key} must be a list of names in quotes, not {value!r:.60}")
    return names


def _baseline(value: Any, prefix: str = "") -> dict[str, list[str]]:
    table = {"firmware": value} if isinstance(value, str) else value
    if not isinstance(table, dict) or not table:
        wanted = 'a table such as { firmware = "*-software" }'
        raise StudyError(f"baseline must be {wanted}, not {value!r:.60}")
    patterns: dict[str, list[str]] = {}
    for name, given in table.items():
        key = prefix + name
        if isinstance(given, dict):
            patterns |= _baseline(given, f"{key}.")
            continue
        items = given if isinstance(given, list) else [given]
        if not items or not all(isinstance(item, str | int | float) for item in items):
            raise StudyError(f"baseline: {key} cannot be {given!r:.60}")
        texts = [str(item).lower() if isinstance(item, bool) else str(item) for item in items]
        # As everywhere in the file, a list of arguments is one value.
        patterns[key] = [" ".join(texts)] if key in ("args", "inputs") else texts
    return patterns


def _limits(table: Any, name: str = "") -> Iterator[Limit]:
    """TOML reads a dotted name without quotes as nested tables."""
    if not isinstance(table, dict) or (name and not table):
        if name.partition(".")[0] in (*KEYS, "samples", "firmware", "platform", "args"):
            raise StudyError(f"{name} is under [limits]; plain keys go before any [table]")
        example = f"{name or 'area_mm2'} = {{ max = 4 }}"
        raise StudyError(f"[limits] needs lines such as {example}, not {table!r:.60}")
    ends = {key: value for key, value in table.items() if name and not isinstance(value, dict)}
    if ends.keys() & {*_ENDS} or (ends and _is_metric(name)):
        metric = _metric("limits", name)
        for key in table:
            if key not in _ENDS:
                raise StudyError(f"a limit on {name} has no key {key!r}; {suggest(key, _ENDS)}")
        limit = Limit(metric, **{key: metric.value_of(value) for key, value in table.items()})
        if limit.min is not None and not limit.allows(limit.min):
            raise StudyError(f"the limit on {name} has its min above its max")
        yield limit
    else:
        for key, value in table.items():
            yield from _limits(value, f"{name}.{key}" if name else key)


def _is_metric(name: str) -> bool:
    try:
        metric_of(name)
    except StudyError:
        return False
    return True
