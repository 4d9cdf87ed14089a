"""One `pqvp run`, from its start to its result."""

import contextlib
import os
import select
import signal
import tempfile
from collections.abc import Sequence
from typing import Unpack

from pqvp import processes
from pqvp.errors import BY_STOP, Error, InputError, Mismatch, Timeout
from pqvp.options import File, Options, command_words
from pqvp.program import find_program
from pqvp.result import BAD_INPUT, Result, Stats, parse_stats, split_messages

_MISMATCH = 122
_PREFIX = "pqvp: "
_SECONDS_TO_STOP = 5


def run(
    firmware: File, *, check: bool = True, timeout: float | None = None, **options: Unpack[Options]
) -> Result:
    """Runs a file or a bundled image to its end.

    The firmware's own exit status is no error. With `check=False`, nor is any other end of a run
    that has stats. `timeout` is in seconds of the host's time.
    """
    with contextlib.closing(Run(firmware, options)) as started:
        is_late = not started.wait(timeout)
        if is_late:
            started.stop()
        result = started.finish()
    if is_late and (check or not result.stats):
        raise Timeout(f"the run was stopped after {timeout:g} s; raise timeout= to go on", result)
    if (error := error_in(result)) and (check or not result.stats):
        raise error
    return result


class Scratch:
    """A file without a name, so that nothing is left behind however Python ends."""

    def __init__(self, content: bytes = b"") -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - close() does it.
        self._file.write(content)
        self._file.flush()
        self.descriptor = self._file.fileno()
        self.path = f"/dev/fd/{self.descriptor}"
        """Its name in a child that has inherited the descriptor."""

    def read(self) -> bytes:
        """Leaves the position alone, since the child shares it."""
        pieces: list[bytes] = []
        while piece := os.pread(self.descriptor, 1 << 24, sum(map(len, pieces))):
            pieces.append(piece)
        return b"".join(pieces)

    def clear(self) -> None:
        self._file.truncate(0)

    def close(self) -> None:
        self._file.close()


class Run:
    """A running pqvp. Its output goes to files, so it never waits for us to read."""

    def __init__(
        self,
        firmware: File,
        options: Options,
        words: Sequence[str] = (),
        descriptors: Sequence[int] = (),
    ) -> None:
        program = find_program(options.get("program"))
        with contextlib.ExitStack() as files:

            def scratch(content: bytes = b"") -> Scratch:
                return files.enter_context(contextlib.closing(Scratch(content)))

            self.stdout, self._stderr, self._stats = scratch(), scratch(), scratch()
            inherited = [self._stats.descriptor, *descriptors]
            if isinstance(data := options.get("uart_input"), bytes | bytearray):
                uart_input = scratch(data)
                options = {**options, "uart_input": uart_input.path}
                inherited.append(uart_input.descriptor)
            ours = [*words, "--quiet", "--stats", self._stats.path]
            self._process = processes.start(
                [str(program), *command_words(firmware, options, ours)],
                stdout=self.stdout.descriptor,
                stderr=self._stderr.descriptor,
                pass_fds=inherited,
            )
            self._files = files.pop_all()
        self.pid = self._process.pid

    @property
    def stderr(self) -> str:
        return self._stderr.read().decode(errors="replace")

    def wait(self, seconds: float | None) -> bool:
        """Returns whether pqvp has ended."""
        if seconds is not None and self._process.poll() is None:
            # With a timeout, Popen.wait() sleeps between polls for longer than a short run takes.
            ending = os.pidfd_open(self.pid)
            try:
                poll = select.poll()
                poll.register(ending, select.POLLIN)
                if not poll.poll(1000 * max(seconds, 0)):
                    return False
            finally:
                os.close(ending)
        self._process.wait()
        return True

    def stop(self) -> None:
        """Asks pqvp to write its files and end, and kills it if it does not."""
        self._process.terminate()
        self.wait(_SECONDS_TO_STOP)
        processes.kill(self._process)

    def finish(self) -> Result:
        status = self._process.wait()
        text = self._stats.read()
        stats = stats_from(text) if text and status >= 0 else {}
        return Result(status, self.stdout.read(), self.stderr, stats)

    def close(self) -> None:
        with self._files:
            try:
                if self._process.poll() is None:
                    self.stop()
            finally:
                processes.kill(self._process)  # In case a second Ctrl-C has cut that short.


def stats_from(text: bytes) -> Stats:
    try:
        return parse_stats(text)
    except ValueError as error:
        raise Error(f"pqvp's stats cannot be used: {error}") from None


def error_in(result: Result) -> Error | None:
    """Why a run has not simply ended with the firmware's exit."""
    stop, status = result.stats.get("stop"), result.exit_code
    if stop in BY_STOP:
        return BY_STOP[stop](message_of(result), result)
    if status < 0:
        return Error(f"pqvp was killed: {signal.strsignal(-status)}", result)
    # Firmware may exit with 125 too, but pqvp always says why it does.
    if status == BAD_INPUT and _PREFIX in result.stderr:
        return InputError(message_of(result), result)
    if stop == "exit":
        return None
    return (Mismatch if status == _MISMATCH else Error)(message_of(result), result)


def message_of(result: Result) -> str:
    """What pqvp said, without what the firmware wrote to standard error before it."""
    warnings, rest = split_messages(result.stderr)
    said = rest.partition(_PREFIX)[2].replace(f"\n{_PREFIX}", "\n")
    return said or "\n".join(warnings) or rest or f"pqvp ended with status {result.exit_code}"
