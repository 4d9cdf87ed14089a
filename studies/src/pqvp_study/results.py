"""A study's runs, with their verdicts and main figures."""

import fnmatch
import functools
import shlex
import signal
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from pqvp.result import split_messages
from pqvp_study.coverage import Coverage
from pqvp_study.figures import GENERATOR, clock_of
from pqvp_study.figures import WHOLE_RUN as WHOLE_RUN
from pqvp_study.figures import figures_of as figures_of
from pqvp_study.jobs import Plan
from pqvp_study.question import question_of
from pqvp_study.record import Record
from pqvp_study.schema import Entry, Index
from pqvp_study.store import DamagedError, Store
from pqvp_study.study import SAMPLE, SUBJECTS, Point, Study, axes_of, is_sampled, label_of, text_of

_TO_REPLAY = "\n  To replay it, run\n"


def index_of(study: Study, plans: Sequence[Plan]) -> Index:
    code_bytes = functools.cache(_code_bytes)
    runs: list[Entry] = []
    for plan, group in zip(plans, study.groups, strict=True):
        entry: Entry = {
            "point": dict(plan.point),
            "key": plan.job.key,
            "command": shlex.join(plan.command),
            "expected_sha256": expected_digest(study, plan.point),
            "code_bytes": code_bytes(plan.firmware) if plan.firmware else None,
        }
        if plan.firmware:
            entry["firmware_sha256"] = plan.job.files["firmware.elf"]
        if group:
            entry["group"] = group
        runs.append(entry)
    index: Index = {"title": study.title, "regions": list(study.regions), "runs": runs}
    if study.question:
        index["question"] = study.question
    return index


def expected_digest(study: Study, point: Point) -> str | None:
    if "firmware" not in point:
        return None
    name = text_of(point["firmware"])
    matching = (shas for names, shas in study.digests.items() if fnmatch.fnmatch(name, names))
    sample = int(text_of(point.get(SAMPLE, 0))) if is_sampled(point) else 0
    return next(iter(next(matching, ())[sample:]), None)


def _code_bytes(path: Path) -> int | None:
    """Code and constants, as `size` counts them."""
    kinds = SH_FLAGS.SHF_ALLOC | SH_FLAGS.SHF_WRITE
    try:
        with path.open("rb") as file:
            return sum(
                section["sh_size"]
                for section in ELFFile(file).iter_sections()
                if section["sh_flags"] & kinds == SH_FLAGS.SHF_ALLOC
                or section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR
            )
    except Exception:  # pqvp needs only the segments, so the sections may be anything.
        return None


def verdict(record: Record | None, expected_sha256: str | None) -> tuple[str, str]:
    """The status, and what went wrong."""
    if record is None:
        return "pending", "it has not run yet"
    last_words = split_messages(record.messages)[1].rpartition("\n")[2]
    if record.outcome == "timeout":
        return "timeout", f"it was stopped after {record.timeout:g} s"
    if record.outcome == "error":
        if (number := -(record.exit_code or 0)) in signal.valid_signals():
            return "error", last_words or f"pqvp was killed: {signal.strsignal(number)}"
        return "error", last_words or f"pqvp ended with status {record.exit_code}"
    if record.exit_code != 0:
        reason = record.stats.get("message", "").partition("\n")[0] or last_words
        return "failed", f"exit status {record.exit_code}" + (f": {reason}" if reason else "")
    if expected_sha256 not in (None, record.output_sha256):
        return "failed", f"its output has the digest {record.output_sha256}, not the expected one"
    return "passed", ""


@dataclass(eq=False)
class Run:
    point: Point
    key: str
    command: str
    code_bytes: int | None
    status: str
    message: str
    group: str = ""
    seconds: float = 0  # On the host.
    ram_bytes: int | None = None
    cycles: dict[str, int] = field(default_factory=dict)  # By region, and for WHOLE_RUN.
    version: str = ""  # pqvp's.
    clock: int | None = None
    max_clock: float | None = None
    is_costed: bool = False  # Release 0.1.0 estimated no cost.
    interpolated: Sequence[str] = ()  # The parts whose cost is.
    uncosted: dict[str, str] = field(default_factory=dict)  # Why a part lacks a figure.

    @property
    def sample(self) -> int:
        return int(text_of(self.point.get(SAMPLE, 0)))

    @property
    def is_overclocked(self) -> bool:
        return bool(self.clock and self.max_clock and self.clock > self.max_clock)

    @property
    def firmware(self) -> str:
        """Empty for a run that verifies a block."""
        return text_of(self.point.get("firmware", ""))

    def children(self, parent: str = WHOLE_RUN) -> dict[str, int]:
        stem = "" if parent == WHOLE_RUN else parent
        return {
            path: cycles
            for path, cycles in self.cycles.items()
            if path != WHOLE_RUN and path.rpartition("/")[0] == stem
        }

    def net(self, region: str) -> int:
        """The region's cycles, without those of the tests' random number generator."""
        return self.cycles[region] - self.cycles.get(f"{region}/{GENERATOR}", 0)


class Results:
    def __init__(self, store: Store, is_mending: bool = False) -> None:
        """A damaged record is an error, unless `is_mending`: then its run counts as pending."""
        self.store = store
        self._is_mending = is_mending
        index = store.load_index()
        self._entries = {entry["key"]: entry for entry in index["runs"]}
        self.title = index["title"]
        self.regions = index["regions"]
        self.question = question_of(index.get("question", {}))
        self.coverage = Coverage()
        self.runs = [self._run_of(entry) for entry in index["runs"]]
        self.passed = [run for run in self.runs if run.status == "passed"]
        # The cycles of random stimulus say nothing of speed, so plots and speed-ups omit them.
        self.timed = [run for run in self.passed if run.firmware]
        self.axes = axes_of([run.point for run in self.runs])
        subjects = [key for key in SUBJECTS if any(key in run.point for run in self.runs)]
        self.columns = list(dict.fromkeys([*subjects, *self.axes]))
        # Whether the study file asks for more than the runs.
        self.asks = "question" in index or any(SAMPLE in run.point for run in self.runs)

    def label(self, run: Run) -> str:
        return label_of(run.point, self.axes)

    def record(self, run: Run) -> Record:
        """Reads the record again each time, because all records together may be large."""
        return self._load(self._entries[run.key]) or Record(outcome="error")

    def messages(self, run: Run) -> str:
        """What pqvp said. A worker's replay commands name its own files, so ours replace them."""
        record = self.record(run)
        if (steps := record.stats.get("verify", {}).get("replay")) is None:
            return record.messages
        failure = record.stats["message"].rsplit(_TO_REPLAY, 1)[0]
        command = run.command.removesuffix(f" --steps {run.point.get('steps')}")
        replay = f"    {command} --replay {shlex.quote(steps)}"
        return f"{failure}{_TO_REPLAY}{replay}\n  For its waves, run\n{replay} --waves mismatch.fst"

    def _load(self, entry: Entry) -> Record | None:
        try:
            return self.store.load(entry)
        except DamagedError:
            if self._is_mending:
                return None
            raise

    def _run_of(self, entry: Entry) -> Run:
        point = {sys.intern(key): value for key, value in entry["point"].items()}
        record = self._load(entry)
        status, message = verdict(record, entry["expected_sha256"])
        run = Run(point, entry["key"], entry["command"], entry["code_bytes"], status, message)
        run.group = entry.get("group", "")
        if record is not None:
            self.coverage.add(record.stats.get("blocks", {}))
            run.seconds = record.seconds
            run.ram_bytes = record.stats.get("memory", {}).get("ram_bytes")
            run.version = sys.intern(record.stats.get("version", ""))
            run.clock, run.max_clock = clock_of(record.stats), record.stats.get("max_clock_hz")
            cost = record.stats.get("cost", {})
            run.is_costed = bool(cost)
            run.interpolated = cost.get("interpolated", ())
            parts = cost.get("parts", {}).items()
            run.uncosted = {name: why for name, part in parts if (why := part.get("why_missing"))}
            for path, figures in figures_of(record).items():
                run.cycles[sys.intern(path)] = figures["cycles"]
        return run
