"""What the stored files must hold, so that no output meets a missing or mistyped field.

Each check raises ValueError with the reason. Fields that no output reads may be anything.
"""

import dataclasses
import shlex
from collections.abc import Mapping
from typing import Annotated, Any, NotRequired, TypedDict

import msgspec

from pqvp_study.errors import StudyError
from pqvp_study.jobs import STUDY_OPTIONS
from pqvp_study.question import question_of
from pqvp_study.record import Record
from pqvp_study.study import SAMPLE, SUBJECTS, Value

_Count = Annotated[int, msgspec.Meta(ge=0, le=(1 << 63) - 1)]
_Amount = Annotated[float, msgspec.Meta(ge=0, le=1e100)]
_Figures = dict[str, int | None]  # None is a figure that was not measured.


class Entry(TypedDict):
    """One run in `study.json`."""

    point: dict[str, Value]
    key: Annotated[str, msgspec.Meta(pattern=r"^\w+\Z")]
    command: str
    expected_sha256: str | None
    code_bytes: _Count | None
    firmware_sha256: NotRequired[str]  # Release 0.1.0 did not write it, nor does `verify`.
    group: NotRequired[str]  # The name of its [[group]].


class Index(TypedDict):
    """`study.json`."""

    title: str
    regions: list[str]
    runs: Annotated[list[Entry], msgspec.Meta(min_length=1)]
    question: NotRequired[dict[str, Any]]  # The keys of the study file that change no run.


class _Region(TypedDict):
    calls: _Count
    cycles: _Count
    last_cycles: _Count
    instructions: _Count
    counters: dict[str, _Figures]
    memory: NotRequired[_Figures]
    energy_j: NotRequired[_Amount]
    energies_j: NotRequired[dict[str, _Amount]]


class _Coverage(TypedDict):
    hit: _Count
    total: _Count
    missed: list[str]
    exercised: list[str]


class _Block(TypedDict):
    counters: NotRequired[_Figures]  # `pqvp verify` gives none.
    implementation: NotRequired[str]
    compared: NotRequired[_Count]
    coverage: NotRequired[_Coverage]


class _Verify(TypedDict):
    replay: NotRequired[str]


class _Firmware(TypedDict):
    sha256: str


class _Price(TypedDict, total=False):
    energy_j: _Amount
    area_mm2: _Amount
    max_clock_hz: _Amount


class _Part(_Price, total=False):
    why_missing: str


class _Cost(TypedDict, total=False):
    interpolated: list[str]
    parts: dict[str, _Part]


class _Core(TypedDict, total=False):
    clock: _Count


class _Settings(TypedDict, total=False):
    core: _Core


class _Stats(_Price):
    message: str
    cycles: _Count
    instructions: NotRequired[_Count]  # A core without RVFI shows none.
    regions: dict[str, _Region]
    blocks: dict[str, _Block]
    memory: NotRequired[_Figures]
    firmware: NotRequired[_Firmware]
    verify: NotRequired[_Verify]
    command: NotRequired[list[str]]
    version: NotRequired[str]
    settings: NotRequired[_Settings]
    cost: NotRequired[_Cost]


def index_from(fields: Mapping[str, Any]) -> Index:
    index = msgspec.convert(fields, Index)
    for entry in index["runs"]:
        if [type(entry["point"][key]) for key in SUBJECTS if key in entry["point"]] != [str]:
            raise ValueError("a run names no firmware, or no block to verify")
        if type(entry["point"].get(SAMPLE, 0)) is not int:
            raise ValueError("a sample is not a number")
    try:
        question_of(index.get("question", {}))
    except StudyError as error:
        raise ValueError(error) from None
    return index


def record_from(fields: Mapping[str, Any], entry: Entry) -> Record:
    for field in dataclasses.fields(Record):
        if field.name not in fields:
            raise ValueError(f"it lacks `{field.name}`")
    record = msgspec.convert(fields, Record)
    if record.outcome == "ended" and record.exit_code is None:
        raise ValueError("it lacks the exit status")
    if record.outcome == "ended" or record.stats:
        check_stats(record.stats)
    # Release 0.1.0 did not write the key, but the stats tell what ran.
    if not (fields["key"] == entry["key"] if "key" in fields else _are_of(record.stats, entry)):
        raise ValueError("it is the record of another run")
    return record


def check_stats(fields: Any) -> None:
    try:
        stats = msgspec.convert(fields, _Stats)
    except ValueError as error:
        raise ValueError(f"in the stats: {error}") from None
    blocks = stats["blocks"]
    if "verify" not in stats and not all("counters" in block for block in blocks.values()):
        raise ValueError("in the stats: a block lacks `counters`")
    clock = stats.get("settings", {}).get("core", {}).get("clock")
    if "firmware" in stats and not ("version" in stats and clock):
        raise ValueError("the stats lack pqvp's version or the core's clock")
    counters = {name: block.get("counters", {}).keys() for name, block in blocks.items()}
    if "instructions" not in stats and "loads" in counters.get("core", ()):
        raise ValueError("it counts loads but no instructions")
    memory = {name for region in stats["regions"].values() for name in region.get("memory", {})}
    for path, region in stats["regions"].items():
        if {name: figures.keys() for name, figures in region["counters"].items()} != counters:
            raise ValueError(f"the region {path!r} and the whole run have different counters")
        if not memory == region.get("memory", {}).keys() <= stats.get("memory", {}).keys():
            raise ValueError("some figures of memory are missing")


def _are_of(stats: Mapping[str, Any], entry: Entry) -> bool:
    if "firmware" not in stats or "command" not in stats:
        return True
    if entry.get("firmware_sha256") not in (None, stats["firmware"]["sha256"]):
        return False
    asked = shlex.split(entry["command"])
    options = asked[: asked.index("--")] if "--" in asked else asked
    wanted = [*options, *STUDY_OPTIONS, "--", *asked[len(options) + 1 :]]
    # A job has its own copies of the user's files, in the folder above the one it runs in.
    return len(wanted) == len(stats["command"]) and all(
        ran == word or (place < len(options) and "../" in ran)
        for place, (ran, word) in enumerate(zip(stats["command"], wanted, strict=True))
        if place > 0
    )
