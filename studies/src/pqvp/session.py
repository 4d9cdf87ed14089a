"""The dialogue with a pqvp that a script controls. vp/tools/script/ is the other side."""

import contextlib
import json
import operator
import os
import socket
import threading
import weakref
from typing import Any

from pqvp.errors import BY_STOP, EarlyExit, Error, Findings, InputError, Timeout
from pqvp.options import File, Options
from pqvp.result import Result, Stats
from pqvp.runs import Run, Scratch, error_in, message_of, stats_from

Message = dict[str, Any]

_PROTOCOL = 1
_DEFAULT_LIMIT = 1_000_000_000
_CYCLES_OF_POLLING = 10_000_000  # Reaching the default limit by polling would take minutes.
_SECONDS_TO_WRITE_FILES = 60
_SECONDS_TO_END_UNCLOSED = 2


class Session:
    def __init__(self, firmware: File, options: Options, limit: int | None) -> None:
        self._limit = limit and count_of("limit", limit)
        self.state: Message = {}
        """The last message from pqvp."""
        self.exit_code: int | None = None
        self.result: Result | None = None
        self._owner = os.getpid()
        self._lock = threading.Lock()
        self._requests = 0
        self._received = bytearray()
        with contextlib.ExitStack() as stack:
            self._stats = stack.enter_context(contextlib.closing(Scratch()))
            self._socket, theirs = socket.socketpair()
            stack.enter_context(self._socket)
            self._socket.settimeout(None)  # The application may have set a default.
            with theirs:
                theirs.settimeout(None)
                descriptors = [theirs.fileno(), self._stats.descriptor]
                self.run = Run(firmware, options, ["--control", str(theirs.fileno())], descriptors)
            stack.callback(self.run.close)
            self._release = weakref.finalize(
                self, _release, self._owner, self._socket, self.run, stack.pop_all()
            )
        try:
            greeting = self._reply_to(None)
            if greeting.get("protocol") != _PROTOCOL:
                raise Error("this pqvp is of another version; install its own Python package")
        except BaseException:
            self._release()
            raise
        self.uarts: list[str] = greeting["uarts"]

    def ask(self, action: str, **fields: object) -> Message:
        self._check_owner()
        with self._lock:
            if not self._release.alive:
                raise Error("the machine is closed", self.result)
            try:
                reply = self._exchange(action, fields)
            except Error:
                raise
            except BaseException:
                # Ctrl-C, or a signal handler's exception, stops the firmware and keeps the machine.
                # The newline ends a request that was cut short.
                with contextlib.suppress(Error):
                    self._exchange("stop", {}, prefix=b"\n")
                raise
        if "error" in reply:
            raise InputError(reply["error"])
        return reply

    def advance(self, **goal: object) -> str:
        """Runs, and returns why it stopped. Raises if the run would have ended but for an exit."""
        reply = self.ask("run", **goal)
        why: str = reply["why"]
        if why == "exit":
            self.exit_code = reply["status"]
        elif why in BY_STOP:
            raise BY_STOP[why](reply["message"])
        elif why == "full":
            raise Error("a UART has 16 MiB of unread output; read() it to go on" + self.place())
        elif why == "interrupted":
            raise Error("the run was interrupted" + self.place())
        return why

    def wait_for(self, what: str, limit: int | None, **goal: object) -> None:
        """Runs to a goal. `what` names it for the user, and is "the exit" if there is no goal."""
        if (limit := self._limit if limit is None else limit) is None:
            cycles = _DEFAULT_LIMIT
            why = self.advance(cycles=cycles, patience=_CYCLES_OF_POLLING, **goal)
        else:
            cycles = count_of("limit", limit)
            why = self.advance(cycles=cycles, **goal)
        if why == "polling":
            raise Timeout(
                f"waited for {what}, but the firmware has polled for input for "
                f"{_CYCLES_OF_POLLING:,} cycles; send it some, or set limit= to wait longer"
                + self.place()
            )
        if why == "cycles":
            raise Timeout(
                f"waited {cycles:,} cycles for {what}; raise limit= if it needs more{self.place()}"
            )
        if why == "exit" and goal:
            raise self.early_exit(what)

    def early_exit(self, what: str) -> EarlyExit:
        cycles = self.state["cycles"]
        return EarlyExit(
            f"the firmware exited with status {self.exit_code} at cycle {cycles:,}, before {what}"
        )

    def place(self) -> str:
        """Lines that say where the firmware is, like those of pqvp's own messages."""
        state = self.ask("where")
        text = f"\n  at cycle {state['cycles']}, pc {state['pc']:#010x}\n  in {state['location']}"
        return text + (f"\n  in region {state['region']}" if state["region"] else "")

    def stats(self) -> Stats:
        if self.result is not None:
            return self.result.stats
        self._check_owner()
        self._stats.clear()
        self.ask("stats", path=self._stats.path)
        return stats_from(self._stats.read())

    def close(self) -> Result:
        """Raises only the first time, and only what no earlier call could have."""
        self._check_owner()
        if self.result is not None:
            return self.result
        result = self._end()
        # pqvp's status tells of findings only if the firmware has exited, but its stats always do.
        if any(isinstance(part, dict) and part.get("findings") for part in result.stats.values()):
            message = message_of(result)
            if BY_STOP.get(result.stats["stop"]) is not Findings:  # The script knows that ending.
                message = message.removesuffix(result.stats["message"]).rstrip()
            raise Findings(message, result)
        error = error_in(result)
        if error and (isinstance(error, InputError) or not result.stats):
            raise error
        return result

    def _end(self) -> Result:
        if self.result is None:
            if not self._release.alive:
                raise Error("the machine is closed")
            try:
                _hang_up(self._socket, self.run, _SECONDS_TO_WRITE_FILES)
                self.result = self.run.finish()
            finally:
                self._release()
        return self.result

    def _check_owner(self) -> None:
        if os.getpid() != self._owner:
            raise Error("the machine belongs to the process that made it; make one in each worker")

    def _exchange(self, action: str, fields: Message, prefix: bytes = b"") -> Message:
        self._requests += 1
        request = {"do": action, "id": self._requests, **fields}
        # pqvp could not parse an escaped lone surrogate, and so would not find the id to answer.
        line = json.dumps(request, ensure_ascii=False).encode(errors="replace")
        with contextlib.suppress(ConnectionError):  # The missing reply will tell why.
            self._socket.sendall(prefix + line + b"\n", socket.MSG_NOSIGNAL)
        return self._reply_to(self._requests)

    def _reply_to(self, request: int | None) -> Message:
        """Passes over the replies, and parts of replies, to requests that were interrupted."""
        while True:
            try:
                message: Message = json.loads(self._line())
            except (json.JSONDecodeError, UnicodeDecodeError):
                continue
            if isinstance(message, dict) and message.get("id") == request:
                self.state = message
                return message

    def _line(self) -> bytearray:
        searched = 0
        while (end := self._received.find(b"\n", searched)) < 0:
            searched = len(self._received)
            with contextlib.suppress(ConnectionError):
                self._received += self._socket.recv(1 << 16)
            if len(self._received) == searched:
                result = self._end()
                raise error_in(result) or Error("pqvp has ended", result)
        line = self._received[:end]
        del self._received[: end + 1]
        return line


def count_of(name: str, value: int, bits: int = 63) -> int:
    """Takes any kind of integer, such as NumPy's."""
    try:
        if 0 <= (count := operator.index(value)) < 1 << bits:
            return count
    except TypeError:
        pass
    raise InputError(f"{name} must be an integer from 0 to 2**{bits} - 1, not {value!r}")


def _hang_up(connection: socket.socket, run: Run, seconds: float) -> None:
    # Unlike close(), this reaches pqvp even if a forked child has a copy of the socket.
    connection.shutdown(socket.SHUT_RDWR)
    if not run.wait(seconds):
        run.stop()


def _release(owner: int, connection: socket.socket, run: Run, files: contextlib.ExitStack) -> None:
    if os.getpid() == owner:  # A forked child must leave its parent's machines alone.
        with files:
            _hang_up(connection, run, _SECONDS_TO_END_UNCLOSED)
