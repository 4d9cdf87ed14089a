"""Runs what a study's folder lacks, and writes the outputs."""

import contextlib
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pqvp_study import console, interrupts, preflight
from pqvp_study.answer import answer_of
from pqvp_study.errors import StudyError
from pqvp_study.jobs import Plan, Planner
from pqvp_study.outputs import csv_table, designs_table, junit, report
from pqvp_study.outputs.plot_files import existing_plots, write_plots
from pqvp_study.outputs.plots import Plots
from pqvp_study.outputs.summary import summarise
from pqvp_study.progress import Progress
from pqvp_study.question import question_of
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

    @property
    def inputs(self) -> list[Path]:
        return [self._path, *self._planner.inputs]

    def check(self, plans: Sequence[Plan]) -> None:
        try:
            preflight.check(self._simulator, plans)
            preflight.check_samples(self.plans)
            metrics = question_of(self._study.question).metrics
            preflight.check_metrics(self._simulator, self.plans, metrics)
        except StudyError as error:
            raise StudyError(f"{self._path}: {error}") from None

    def run(self, store: Store, settings: Settings) -> Results:
        index = index_of(self._study, self.plans)
        stored = store.paths(entry["key"] for entry in index["runs"])
        reports = [
            store.folder / output.NAME for output in (csv_table, designs_table, junit, report)
        ]
        for path in (*stored, *reports, *existing_plots(store)):
            store.files.claim(path)  # Claimed first, so that a clash is found before any run.
        store.refuse_foreign_index()
        pending = self._pending(store, index, settings.retries_failed)
        self.check(pending)
        with store.locked():
            store.save_index(index)
            with interrupts.saving(lambda: _write_outputs(store, has_plots=False)):
                if not settings.is_quiet:
                    console.say(f"{len(self.plans):,} runs, {len(pending):,} to do")
                try:
                    self._dispatch(pending, store, settings)
                except StudyError:
                    with contextlib.suppress(StudyError):  # Report the first failure, not this one.
                        _write_outputs(store)
                    raise
                results = _write_outputs(store)
        summarise(results)
        return results

    def _pending(self, store: Store, index: Index, retries_failed: bool) -> list[Plan]:
        pending: dict[str, Plan] = {}
        damaged = set()
        # Runs that differ only in their timeouts share a key, and the longest timeout wins.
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
            console.say(f"Damaged results in {store.folder}, to run again: {len(damaged):,}")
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
                ended = cluster.run_jobs(client, jobs, self._planner.packed, progress.tick)
                for job, record in ended:
                    store.save(key := job.key, record)
                    expected = expected_digest(self._study, points[key])
                    progress.ended(label_of(points[key], axes), *verdict(record, expected))
        finally:
            progress.clear()


def _write_outputs(store: Store, has_plots: bool = True) -> Results:
    results = Results(store, is_mending=True)
    csv_table.write_csv(results)
    designs_table.write_designs(results)
    junit.write_junit(results)
    plots = None
    if has_plots:
        plots = Plots(answer_of(results))
        write_plots(store, _draw(plots))
    report.write_report(results, plots)
    return results


def _draw(plots: Plots) -> dict[str, str]:
    # Matplotlib is slow to load, and a plot needs regions, or two runs to set side by side.
    if len(plots.answer.results.timed) < 2 and not plots.by_region:
        return {}
    # It complains of a font cache that it cannot save, which does no harm.
    logging.getLogger("matplotlib").setLevel(logging.CRITICAL)
    from pqvp_study.outputs.svg_plots import draw_plots

    return draw_plots(plots)
