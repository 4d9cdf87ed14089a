"""Runs one job, on whichever machine has it."""

import hashlib
import os
import selectors
import shutil
import subprocess
import tempfile
import threading
import time
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from pqvp import processes
from pqvp.result import parse_stats
from pqvp_study.jobs import STUDY_OPTIONS, Job
from pqvp_study.record import Record
from pqvp_study.schema import check_stats

_KEPT_BYTES = 4096
_POLL_SECONDS = 0.1
_SECONDS_TO_STOP = 5

# Avoids ETXTBSY: a program cannot start while another thread's forked child has it open to write.
_writing_or_forking = threading.Lock()


def execute(
    job: Job, contents: Mapping[str, bytes], folder: Path, is_unwanted: Callable[[], bool]
) -> Record:
    """`contents` are the job's files, compressed, by digest. `folder` keeps them for later jobs."""
    try:
        folder.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            _lay_out(job, contents, folder, Path(scratch))
            return _run(job, Path(scratch), is_unwanted)
    except (OSError, UnicodeError) as error:  # The worker's locale may lack an argument's letters.
        reason = getattr(error, "strerror", None) or error
        return Record(outcome="error", messages=f"the worker cannot run pqvp in {folder}: {reason}")


def _lay_out(job: Job, contents: Mapping[str, bytes], folder: Path, scratch: Path) -> None:
    (scratch / "work").mkdir()
    for place, digest in job.files.items():
        kept = folder / digest
        with _writing_or_forking:
            if not kept.exists():
                (scratch / "draft").write_bytes(zlib.decompress(contents[digest]))
                (scratch / "draft").chmod(0o755)
                (scratch / "draft").rename(kept)
        (scratch / place).parent.mkdir(exist_ok=True)
        if place.startswith("work/"):
            shutil.copyfile(kept, scratch / place)  # The firmware may change it.
        else:
            (scratch / place).hardlink_to(kept)


class _Streams:
    """Keeps the digest and the start of the output, and the end of the messages."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout and process.stderr
        self.digest = hashlib.sha256()
        self.output = self.messages = b""
        self._stdout = process.stdout
        self._open = selectors.PollSelector()
        for stream in (process.stdout, process.stderr):
            self._open.register(stream, selectors.EVENT_READ)

    def read_until(self, deadline: float, is_unwanted: Callable[[], bool]) -> bool:
        """Returns whether both streams have ended."""
        while self._open.get_map() and time.monotonic() < deadline and not is_unwanted():
            for ready, _ in self._open.select(_POLL_SECONDS):
                if not (piece := os.read(ready.fd, 1 << 16)):
                    self._open.unregister(ready.fileobj)
                elif ready.fileobj is self._stdout:
                    self.digest.update(piece)
                    self.output += piece[: _KEPT_BYTES - len(self.output)]
                else:
                    self.messages = (self.messages + piece)[-_KEPT_BYTES:]
        return not self._open.get_map()


def _run(job: Job, scratch: Path, is_unwanted: Callable[[], bool]) -> Record:
    started = time.monotonic()
    command = [str(scratch / "bin/pqvp"), job.subcommand, *job.options, *STUDY_OPTIONS]
    if job.subcommand == "run":
        command += ["--", *job.args]
    environment = {name: text for name, text in os.environ.items() if name != "PQVP_PLUGIN_PATH"}
    with _writing_or_forking:
        process = processes.start(command, cwd=scratch / "work", env=environment)
    with process:
        streams = _Streams(process)
        has_ended = streams.read_until(started + job.timeout, is_unwanted)
        if not has_ended:
            process.terminate()  # On SIGTERM, pqvp still writes its stats.
            if not streams.read_until(time.monotonic() + _SECONDS_TO_STOP, lambda: False):
                process.kill()

    stats_file = scratch / "stats.json"
    stats = {}
    if stats_file.exists():
        try:
            check_stats(stats := parse_stats(stats_file.read_bytes()))
        except ValueError as error:
            return Record(outcome="error", messages=f"pqvp's stats cannot be used: {error}")
    record = Record(
        outcome="ended",
        exit_code=process.returncode,
        seconds=time.monotonic() - started,
        timeout=job.timeout,
        output_sha256=streams.digest.hexdigest(),
        output_start=streams.output.decode(errors="replace"),
        files=_digests_in(scratch / "work"),
        messages=streams.messages.decode(errors="replace"),
        stats=stats,
    )
    if not has_ended and not is_unwanted():
        record.outcome = "timeout"
    elif stats.get("stop", "interrupted") == "interrupted":
        record.outcome = "error"
    return record


def _digests_in(folder: Path) -> dict[str, str]:
    digests = {}
    for path in sorted(folder.iterdir()):
        with path.open("rb") as file:
            digests[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests
