"""Runs what a study's folder lacks, and writes the outputs."""

import collections
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pqvp_study import preflight
from pqvp_study.errors import StudyError
from pqvp_study.jobs import Plan, Planner
from pqvp_study.outputs.csv_table import write_csv
from pqvp_study.outputs.junit import write_junit
from pqvp_study.outputs.report import write_report
from pqvp_study.progress import Progress
from pqvp_study.results import Results, expected_digest, index_of, verdict
from pqvp_study.schema import Index
from pqvp_study.simulator import Simulator
from pqvp_study.store import DamagedError, Store
from pqvp_study.study import Study, axes_of, label_of
from pqvp_study.study_file import read_study


@dataclass(frozen=True)
class Settings:
    scheduler: str | None
    threads: int
    retries_failed: bool
    is_quiet: bool


class Runner:
    def __init__(self, path: Path, simulator: Simulator) -> None:
        self._path = path
        self._simulator = simulator
        self._study: Study = read_study(path, list(simulator.images))
        self._planner = Planner(simulator, self._study.folder)
        try:
            self.plans = [self._planner.plan(point) for point in self._study.points]
        except StudyError as error:
            raise StudyError(f"{path}: {error}") from None

    def check(self, plans: Sequence[Plan]) -> None:
        try:
            preflight.check(self._simulator, plans)
        except StudyError as error:
            raise StudyError(f"{self._path}: {error}") from None

    def run(self, store: Store, settings: Settings) -> Results:
        store.refuse_foreign_index()
        index = index_of(self._study, self.plans)
        pending = self._pending(store, index, settings.retries_failed)
        self.check(pending)
        with store.locked():
            store.save_index(index)
            if not settings.is_quiet:
                print(f"{len(self.plans):,} runs, {len(pending):,} to do", file=sys.stderr)
            try:
                self._dispatch(pending, store, settings)
            finally:
                results = Results(store, is_mending=True)
                write_csv(results)
                write_junit(results)
                write_report(results)
                _summarise(results)
        return results

    def _pending(self, store: Store, index: Index, retries_failed: bool) -> list[Plan]:
        pending: dict[str, Plan] = {}
        damaged = set()
        # Where runs differ only in their timeouts, the longest comes last and stays.
        runs = sorted(
            zip(self.plans, index["runs"], strict=True), key=lambda run: run[0].job.timeout
        )
        for plan, entry in runs:
            try:
                record = store.load(entry)
            except DamagedError:
                damaged.add(entry["key"])
                record = None
            is_kept = record is not None and record.stands_for(plan.job.timeout)
            if is_kept and retries_failed:
                is_kept = verdict(record, entry["expected_sha256"])[0] == "passed"
            if not is_kept:
                pending[entry["key"]] = plan
        if damaged:
            print(
                f"Damaged results in {store.folder}, to run again: {len(damaged):,}",
                file=sys.stderr,
            )
        return list(pending.values())

    def _dispatch(self, plans: Sequence[Plan], store: Store, settings: Settings) -> None:
        if not plans:
            return
        from pqvp_study import cluster  # Dask is slow to load.

        points = {plan.job.key: plan.point for plan in plans}
        axes = axes_of(self._study.points)
        jobs = [plan.job for plan in plans]
        progress = Progress(len(jobs), settings.is_quiet)
        try:
            with cluster.connect(settings.scheduler, settings.threads) as client:
                ended = cluster.run_jobs(client, jobs, self._planner.content_of, progress.tick)
                for job, record in ended:
                    store.save(key := job.key, record)
                    expected = expected_digest(self._study, points[key])
                    progress.ended(label_of(points[key], axes), *verdict(record, expected))
        finally:
            progress.clear()


def _summarise(results: Results) -> None:
    counts = collections.Counter(run.status for run in results.runs)
    tally = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    print(f"{tally}; see {results.store.folder / 'report.html'}", file=sys.stderr)
