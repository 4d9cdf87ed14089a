"""Reads a study's TOML file, and expands it into every combination."""

import fnmatch
import itertools
import json
import math
import re
import shlex
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pqvp_study import baselines, question
from pqvp_study.designs import designs_of
from pqvp_study.errors import StudyError, nearest, suggest
from pqvp_study.study import SAMPLE, SUBJECTS, Point, Study, Value, text_of

FORMAT = 1
MAX_FILE_BYTES = 4 << 20
MAX_RUNS = 100_000

Table = dict[str, Any]
Choices = dict[str, list[Value]]

_TEXTS = (*SUBJECTS, "platform", "rtl", "lockstep", "rtl_from", "engine", "check_wiping")
_NUMBERS = ("max_cycles", "stalls", "timeout", "seed", "steps", "samples")
_SWITCHES = ("check_leaks", "ignore_cycles")
_WORD_LISTS = ("args", "inputs")
_KEYS = (*_TEXTS, *_NUMBERS, *_SWITCHES, *_WORD_LISTS)
_TABLES = ("expect", "group", "exclude", "set", "sweep")
_STRUCTURE = ("format", "title", "regions", *_TABLES, *question.KEYS)
_IMPLEMENTATIONS = ("model", "rtl", "lockstep")
# Those of `seed` and `steps` are the bounds of `pqvp verify`.
_BOUNDS = {"seed": (0, (1 << 32) - 1), "steps": (1, 10**10), "samples": (1, MAX_RUNS)}
_ONLY_FOR = {
    "firmware": (
        "args",
        "samples",
        "rtl",
        "lockstep",
        "rtl_from",
        "stalls",
        "engine",
        "max_cycles",
        "check_leaks",
        "check_wiping",
    ),
    "verify": ("seed", "steps"),
}


def read_study(path: Path, images: Sequence[str]) -> Study:
    """`images` are the bundled ones, which patterns in `firmware` choose from."""
    try:
        return _study_of(_read_table(path), path, images)
    except StudyError as error:
        raise StudyError(f"{path}: {error}") from None


def read_text(path: Path) -> str:
    """A TOML file, however it was saved."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise StudyError(f"cannot read it: {error.strerror}") from None
    if len(raw) > MAX_FILE_BYTES:
        raise StudyError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", text)


def _read_table(path: Path) -> Table:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise StudyError(f"it is not valid TOML: {error}") from None


def _study_of(table: Table, path: Path, images: Sequence[str]) -> Study:
    if not table:
        raise StudyError('it is empty; a study needs firmware = ["NAME", ...] or verify = "BLOCK"')
    if (version := table.pop("format", FORMAT)) != FORMAT:
        _checked(version, int, "format", "a number without quotes")
        raise StudyError(f"format {version!r} is unknown; this pqvp-study reads format {FORMAT}")
    title = _checked(table.pop("title", path.stem), str, "title", "text")
    regions = _words("regions", table.pop("regions", []))
    digests = _digests(table.pop("expect", {}))
    groups = _tables("group", table.pop("group", [{}]))
    names = [_checked(group.pop("name", ""), str, "a group's name", "text") for group in groups]
    asked = {key: table.pop(key) for key in question.KEYS if key in table}
    exclusions = [
        {key: set(values) for key, values in _choices(rule, images).items()}
        for rule in _tables("exclude", table.pop("exclude", []))
    ]
    shared = _choices(table, images)
    named = _expand([shared | _choices(group, images) for group in groups], names)
    points = [point for point, _ in named]
    for rule in exclusions:
        if "samples" in rule:
            raise StudyError("samples is under [[exclude]]; plain keys go before any [table]")
        if not any(_matches(point, rule) for point in points):
            raise StudyError(f"the [[exclude]] for {', '.join(rule)} matches no run")
    kept = [run for run in named if not any(_matches(run[0], rule) for rule in exclusions)]
    if not kept:
        raise StudyError("no run is left")
    firmware = {text_of(point["firmware"]) for point, _ in kept if "firmware" in point}
    for pattern in digests:
        if not fnmatch.filter(firmware, pattern):
            raise StudyError(f"[expect] names {pattern!r}, which matches no firmware of the study")
    if asked and not firmware:
        raise StudyError(f"{next(iter(asked))} does not apply to runs with verify; remove it")
    if asked:
        baselines.check(list(designs_of(kept).values()), question.question_of(asked))
    points, names = [point for point, _ in kept], [name for _, name in kept]
    return Study(title, path.parent, points, names, regions, digests, asked)


def _checked(value: Any, kind: type, key: str, wanted: str) -> Any:
    if type(value) is not kind:
        raise StudyError(f"{key} must be {wanted}, not {value!r:.60}")
    return value


def _tables(key: str, value: Any) -> list[Table]:
    tables = value if isinstance(value, list) else [value]
    return [_checked(table, dict, key, f"a table, [[{key}]]") for table in tables]


def _digests(value: Any) -> dict[str, list[str]]:
    digests = {}
    for pattern, given in _flattened(_checked(value, dict, "expect", "a table")):
        texts = [str(item).lower() for item in (given if isinstance(given, list) else [given])]
        if not texts or not all(re.fullmatch("[0-9a-f]{64}", text) for text in texts):
            wanted = "a SHA-256 digest of 64 hex digits, or a list with one for each sample"
            raise StudyError(f"[expect] {pattern!r} must be {wanted}")
        digests[pattern] = texts
    return digests


def _flattened(table: Table, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _choices(table: Table, images: Sequence[str]) -> Choices:
    choices: Choices = {}
    for written, value in _flattened(table):
        key = re.sub(r"^(set|sweep)\.", "", written)
        key = key if "." in key else key.replace("-", "_")
        _check_key(key)
        if key in choices:
            raise StudyError(f"{key} is given twice")
        is_axis = isinstance(value, list) and (
            key not in _WORD_LISTS
            or written.startswith("sweep.")
            or any(isinstance(item, list) for item in value)
        )
        if is_axis and key == "samples":
            raise StudyError(f"samples must be one number, such as 16, not {value!r:.60}")
        items = value if is_axis else [value]
        values = [_value(key, item) for item in (_seeds(items) if key == "seed" else items)]
        if key == "firmware":
            values = [name for item in values for name in _firmware(text_of(item), images)]
        if not values:
            raise StudyError(f"{key} has no values")
        choices[key] = list({text_of(item): item for item in values}.values())
    return choices


def _check_key(key: str) -> None:
    first, _, rest = key.partition(".")
    is_setting = (
        re.fullmatch(r"((parameters|ports|csrs_from_rtl)\.)?\w+", rest) and first.isidentifier()
    )
    # A user's block may have any name, but "swep.args" is a misspelt table. Blocks have seeds too.
    is_misspelt = rest in _KEYS and rest != "seed" and nearest(first, _STRUCTURE)
    if key in _KEYS or (is_setting and not is_misspelt and first not in question.KEYS):
        return
    if key in _STRUCTURE or first in question.KEYS:
        raise StudyError(
            f"{first} is misplaced, or is not a table; plain keys go before any [table]"
        )
    advice = suggest(first, (*_KEYS, *_STRUCTURE), 'a setting is written "BLOCK.KEY"')
    raise StudyError(f"there is no key {key!r}; {advice}")


def _value(key: str, value: Any) -> Value:
    if key in _WORD_LISTS:
        return _words(key, value)
    if key in _TEXTS:
        _checked(value, str, key, "text")
        if key == "verify" and not re.fullmatch(r"\s*\w+\s*(=[^,]+)?", value):
            wanted = 'BLOCK or BLOCK=RTL, or a list such as ["cache", "tyrca"]'
            raise StudyError(f"verify must be {wanted}, not {value!r:.60}")
    elif key in _SWITCHES:
        _checked(value, bool, key, "true or false")
    elif key == "timeout" and not (type(value) in (int, float) and 0 < value < math.inf):
        raise StudyError(f"timeout must be a positive number of seconds, not {value!r:.60}")
    elif key == "max_cycles":
        value = int(value) if type(value) is float and value.is_integer() else value
        if type(value) is not int or not 0 < value < 1 << 64:
            raise StudyError(f"max_cycles must be a positive whole number, not {value!r:.60}")
    elif key in _BOUNDS:
        value = int(value) if type(value) is float and value.is_integer() else value
        least, most = _BOUNDS[key]
        if type(value) is not int or not least <= value <= most:
            wanted = f"a whole number from {least} to {most:,}"
            wanted += ", without quotes" if isinstance(value, str) else ""
            raise StudyError(f"{key} must be {wanted}, not {value!r:.60}")
    elif key.endswith(".implementation") and value not in _IMPLEMENTATIONS:
        raise StudyError(f"{key} cannot be {value!r:.60}; {suggest(str(value), _IMPLEMENTATIONS)}")
    if not isinstance(value, str | int | float) or "\0" in str(value):
        raise StudyError(f"{key} cannot be {value!r:.60}")
    return value


def _seeds(items: Sequence[Any]) -> list[Any]:
    """Expands each "FIRST..LAST", which includes both ends."""
    seeds: list[Any] = []
    for item in items:
        if not isinstance(item, str):
            seeds.append(item)
            continue
        ends = re.fullmatch(r"\s*(\d{1,20})\s*\.\.\s*(\d{1,20})\s*", item)
        if not ends or (first := int(ends[1])) > (last := int(ends[2])):
            wanted = 'a number without quotes, or a rising range such as "1..100"'
            raise StudyError(f"seed must be {wanted}, not {item!r:.60}")
        if len(seeds) + last - first >= MAX_RUNS:
            raise StudyError(f"it has more seeds than the limit of {MAX_RUNS:,} runs; split it")
        seeds += range(first, last + 1)
    return seeds


def _words(key: str, value: Any) -> tuple[str, ...]:
    if isinstance(value, str):
        try:
            value = shlex.split(value) if key == "args" else [value]
        except ValueError as error:
            raise StudyError(f"args {value!r:.60}: {error}") from None
    words = _checked(value, list, key, "a list")
    if any(type(word) not in (str, int) or "\0" in str(word) for word in words):
        raise StudyError(f"{key} must be a list of words, not {value!r:.60}")
    return tuple(map(str, words))


def _firmware(name: str, images: Sequence[str]) -> list[str]:
    if "*" not in name and "?" not in name:
        return [name]
    if matching := fnmatch.filter(images, name):
        return matching
    raise StudyError(f"no bundled image matches {name!r}; `pqvp list` names them")


def _check_subject(group: Choices) -> None:
    subjects = [key for key in SUBJECTS if key in group]
    if not subjects:
        wanted = 'firmware = ["NAME", ...] or verify = "BLOCK"'
        raise StudyError(f"it names no firmware; add, before any [table], {wanted}")
    if len(subjects) > 1:
        raise StudyError("a run has firmware or verify, not both; give each a [[group]] of its own")
    other = "firmware" if "verify" in group else "verify"
    for key in group:
        if key in _ONLY_FOR[other] or (other == "firmware" and key.endswith(".implementation")):
            advice = f"remove it, or move it to a [[group]] that has {other}"
            raise StudyError(f"{key} does not apply to a run with {subjects[0]}; {advice}")


def _expand(groups: Sequence[Choices], names: Sequence[str]) -> list[tuple[Point, str]]:
    """Each point, with the name of the first group that has it."""
    for group in groups:
        _check_subject(group)
        if "samples" in group:
            group[SAMPLE] = list(range(int(text_of(group.pop("samples")[0]))))
    count = sum(math.prod(map(len, group.values())) for group in groups)
    if count > MAX_RUNS:
        raise StudyError(f"it has {count:,} runs, and the limit is {MAX_RUNS:,}; split it")
    points: dict[frozenset[object], tuple[Point, str]] = {}
    for group, name in zip(groups, names, strict=True):
        for values in itertools.product(*group.values()):
            point = dict(zip(group, values, strict=True))
            # A run without `samples` is sample 0 of its design.
            points.setdefault(frozenset({SAMPLE: 0, **point}.items()), (point, name))
    return list(points.values())


def _matches(point: Point, rule: Mapping[str, set[Value]]) -> bool:
    return all(point.get(key) in values for key, values in rule.items())
