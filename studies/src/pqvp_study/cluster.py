"""Spreads jobs over Dask's workers. Files travel through the scheduler."""

import contextlib
import functools
import logging
import queue
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import dask.config
from distributed import Client, Future, KilledWorker, LocalCluster, get_worker, versions
from distributed.client import FutureCancelledError

from pqvp_study import interrupts
from pqvp_study.errors import StudyError
from pqvp_study.execution import execute
from pqvp_study.jobs import Job
from pqvp_study.record import Record

_SECONDS_TO_CONNECT = 15
_SECONDS_BETWEEN_TICKS = 0.5

_CONFIG = {
    "distributed.admin.large-graph-warning-threshold": "1 GiB",
    # Dask's self-monitoring would take a twentieth of a core from the simulators.
    "distributed.admin.tick.interval": "1s",
    "distributed.worker.profile.enabled": False,
}


@contextlib.contextmanager
def connect(scheduler: str | None, threads: int) -> Iterator[Client]:
    for library in ("distributed", "tornado"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    with contextlib.ExitStack() as stack:
        stack.enter_context(dask.config.set(_CONFIG))
        address: Any = _start_here(stack, threads) if scheduler is None else scheduler
        try:
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise StudyError(f"cannot reach the scheduler at {scheduler}: {error}") from None
        yield stack.enter_context(client)


def _start_here(stack: contextlib.ExitStack, threads: int) -> LocalCluster:
    # Dask would import pandas only to note its version, which takes longer than a short run.
    versions.optional_packages[:] = set(versions.optional_packages) - {"pandas"}
    try:
        scratch = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(interrupts.removing(lambda: _remove(scratch)))
        # Left alone, Dask's scheduler would make a folder of its own and never remove it.
        stack.enter_context(dask.config.set({"temporary-directory": scratch}))
        # Threads are enough to wait for simulators, and open no port that would take tasks.
        local: LocalCluster = stack.enter_context(
            LocalCluster(
                n_workers=1,
                threads_per_worker=threads,
                processes=False,
                memory_limit=None,
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                worker_dashboard_address="127.0.0.1:0",
                silence_logs=logging.CRITICAL,
            )
        )
    except (OSError, RuntimeError) as error:
        advice = "check that the temporary folder, which $TMPDIR names, has room"
        raise StudyError(f"cannot start the workers: {error}; {advice}") from None
    return local


def _remove(scratch: str) -> None:
    for _ in range(3):  # The workers' threads may still be adding to it.
        shutil.rmtree(scratch, ignore_errors=True)


def run_jobs(
    client: Client,
    jobs: Sequence[Job],
    packed: Callable[[str], bytes],
    on_tick: Callable[[int], None],
) -> Iterator[tuple[Job, Record]]:
    """Yields jobs as they end. `on_tick` gets the number of runs the cluster has room for."""

    @functools.cache
    def upload(digest: str) -> Future[Any]:
        # Dask recomputes a task's result if its worker dies, but loses scattered data.
        future: Future[Any] = client.submit(bytes, packed(digest), key=f"pqvp-file-{digest}")
        return future

    waiting = list(reversed(jobs))
    running: dict[Future[Any], Job] = {}
    ended: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
    threads = 0
    next_tick = 0.0
    try:
        while waiting or running:
            if time.monotonic() >= next_tick:
                threads = _threads_of(client)
                next_tick = time.monotonic() + _SECONDS_BETWEEN_TICKS
                on_tick(threads)
            # Submit few at a time, to save scheduler memory and leave work for late workers.
            while waiting and len(running) < 2 * threads + 2:
                job = waiting.pop()
                contents = {digest: upload(digest) for digest in job.files.values()}
                future = client.submit(_run_on_worker, job, contents, pure=False)
                running[future] = job
                future.add_done_callback(ended.put)
            with contextlib.suppress(queue.Empty):
                future = ended.get(timeout=_SECONDS_BETWEEN_TICKS)
                if (record := _record_of(future)) is not None:
                    yield running.pop(future), record
                    future.release()
                else:
                    future.add_done_callback(ended.put)
    finally:
        if running and client.status == "running":
            client.cancel(list(running))


def _threads_of(client: Client) -> int:
    try:
        if client.status == "running":
            return int(sum(client.nthreads().values()))
    except OSError:
        pass
    raise StudyError("the scheduler has gone; run the study again to resume it")


def _record_of(future: Future[Any]) -> Record | None:
    """Returns None if the result was lost with its worker, and is being computed again."""
    try:
        record: Record = future.result(timeout=_SECONDS_TO_CONNECT)
    except TimeoutError:
        return None
    except KilledWorker:
        return Record(outcome="error", messages="each worker that took this run died")
    except FutureCancelledError:
        raise StudyError("the scheduler dropped a run; run the study again to resume it") from None
    except Exception as error:  # Whatever a worker or the scheduler raised.
        advice = "each machine of the cluster needs the same pqvp-study, Dask and Python"
        raise StudyError(f"the cluster cannot take a run: {error!r}; {advice}") from None
    return record


def _run_on_worker(job: Job, contents: dict[str, bytes]) -> Record:
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def is_unwanted() -> bool:
        return task.state == "cancelled" or worker.status.name.startswith("clos")

    return execute(job, contents, Path(worker.local_directory, "pqvp-study"), is_unwanted)
