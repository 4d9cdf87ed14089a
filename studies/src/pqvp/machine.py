"""A board that runs only when a script tells it to."""

import contextlib
from collections.abc import Mapping
from typing import NamedTuple, NoReturn, Self, Unpack, overload

from pqvp.errors import EarlyExit, Error, InputError, Timeout
from pqvp.options import File, Options
from pqvp.registers import Registers, little_endian
from pqvp.result import Result, Stats, split_messages
from pqvp.session import Session, count_of
from pqvp.uart import Uart

_ADDRESS_BITS = 32
_WORD_BYTES = 4


class Symbol(NamedTuple):
    address: int
    size: int


class _Uarts(dict[str, Uart]):
    def __missing__(self, name: str) -> NoReturn:
        raise InputError(f"the script has no UART {name!r}; it has {', '.join(self) or 'none'}")


class Machine:
    """Starts pqvp, stopped before the firmware's first instruction.

    A call that waits for something raises Timeout after `limit` cycles, unless it is given a limit
    of its own. With neither, it does so after a billion cycles, or once the firmware has done
    nothing but poll for input for ten million. The options are those of `pqvp.run`.
    """

    def __init__(
        self, firmware: File, *, limit: int | None = None, **options: Unpack[Options]
    ) -> None:
        self._firmware = firmware
        self._session = session = Session(firmware, options, limit)
        self.registers = Registers(session)
        self.uarts: Mapping[str, Uart] = _Uarts(
            (name, Uart(session, name)) for name in session.uarts
        )
        """By their names in the platform, without those that the option `uart` has joined."""

    def __repr__(self) -> str:
        state = "closed" if self.closed else "stopped"
        return f"<pqvp.Machine {self._firmware}, {state} at cycle {self.cycles:,}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self.close()
        else:
            with contextlib.suppress(Error):  # The first exception is the one that explains.
                self.close()

    def close(self) -> Result:
        """Ends pqvp, which writes the files of its options. Raises Findings if a check had any."""
        return self._session.close()

    @property
    def closed(self) -> bool:
        return self._session.result is not None

    # Running

    @overload
    def run(self, *, limit: int | None = None) -> int: ...
    @overload
    def run(self, cycles: int) -> None: ...
    def run(self, cycles: int | None = None, *, limit: int | None = None) -> int | None:
        """Runs for at least `cycles`. Without them, it runs to the exit and returns its status."""
        if cycles is None:
            if self.exit_code is None:
                self._session.wait_for("the exit", limit)
            return self.exit_code
        if limit is not None:
            raise InputError("run() takes cycles or a limit, but not both")
        self.run_to_cycle(self.cycles + count_of("cycles", cycles))
        return None

    def run_to_cycle(self, cycle: int) -> None:
        """Stops at the first instruction boundary at or after it, which may be the present one."""
        cycles = count_of("cycle", cycle) - self.cycles
        if cycles > 0 and self._session.advance(cycles=cycles) == "exit":
            raise self._session.early_exit(f"cycle {cycle:,}")

    def run_to(self, where: str | int, *, limit: int | None = None) -> None:
        """Stops before the instruction at an address or a symbol. Any other name is a region's."""
        try:
            if isinstance(where, str):
                addresses = [each.address for each in self._symbols(where)]
            else:
                addresses = [self._address_of(where)]
        except InputError as no_symbol:
            if not isinstance(where, str):
                raise
            remark = f"It was taken for a region, because {no_symbol}"
        else:
            what = where if isinstance(where, str) else f"{addresses[0]:#010x}"
            self._session.wait_for(what, limit, addresses=addresses)
            return
        try:
            self.run_to_region(where, limit=limit)
        except (Timeout, EarlyExit) as error:
            raise type(error)(f"{error}\n  {remark}") from None

    def run_to_region(self, name: str, *, limit: int | None = None) -> None:
        """Stops when a region has begun. `name` may also be the end of its path."""
        if not name:
            raise InputError("give the name of the region to run to")
        self._session.wait_for(f"the region {name}", limit, begin=name)

    def run_to_region_end(self, name: str | None = None, *, limit: int | None = None) -> None:
        """Stops when a region has ended: by default, the innermost one that is open."""
        innermost = not name
        if not (name := name or self.region):
            raise InputError("no region is open; name the one whose end to run to")
        self._session.wait_for(
            f"the end of the region {name}", limit, end=name, innermost=innermost
        )

    def step(self, count: int = 1, *, limit: int | None = None) -> None:
        if (count := count_of("count", count)) > 0:
            what = "a step" if count == 1 else f"{count:,} steps"
            self._session.wait_for(what, limit, steps=count)

    def skip(self) -> None:
        """Moves the pc past the next instruction without running it."""
        self._session.ask("skip")

    def interrupt(self, source: int, level: bool | None = None) -> None:
        """Pulses a source of the PLIC, or with `level` holds it high or lets it go."""
        held = {} if level is None else {"level": bool(level)}
        self._session.ask("interrupt", source=count_of("source", source), **held)

    def reset(self) -> None:
        """Resets the platform, as firmware can. It is the only way on after an exit."""
        self._session.ask("reset")
        self._session.exit_code = None

    # Memory

    def symbol(self, name: str) -> Symbol:
        found = self._symbols(name)
        if len(found) > 1:
            places = ", ".join(f"{each.address:#010x}" for each in found)
            raise InputError(f"{len(found)} symbols are named {name!r}; give one of {places}")
        return found[0]

    def _symbols(self, name: str) -> list[Symbol]:
        return [Symbol(*each) for each in self._session.ask("symbol", name=name)["symbols"]]

    def read(self, where: str | int, size: int | None = None) -> bytes:
        """By default, the whole of a symbol."""
        if size is None and not (isinstance(where, str) and (size := self.symbol(where).size)):
            raise InputError(f"the size of {_name_of(where)} is not known; give read() one")
        address, size = self._address_of(where), count_of("size", size, _ADDRESS_BITS)
        return bytes.fromhex(self._session.ask("read", address=address, size=size)["bytes"])

    def write(self, where: str | int, data: bytes | bytearray | memoryview) -> None:
        view = memoryview(data)
        if isinstance(where, str) and 0 < (size := self.symbol(where).size) < view.nbytes:
            advice = "give its address to write past its end"
            raise InputError(f"{view.nbytes} bytes do not fit in the {size} of {where}; {advice}")
        self._session.ask("write", address=self._address_of(where), bytes=view.hex())

    def read_word(self, where: str | int) -> int:
        """32 bits, unsigned."""
        return int.from_bytes(self.read(where, _WORD_BYTES), "little")

    def write_word(self, where: str | int, value: int) -> None:
        self.write(where, little_endian(value, _WORD_BYTES, "a word"))

    def _address_of(self, where: str | int) -> int:
        if isinstance(where, str):
            return self.symbol(where).address
        return count_of("address", where, _ADDRESS_BITS)

    # State

    @property
    def uart(self) -> Uart:
        """The first of `uarts`."""
        for uart in self.uarts.values():
            return uart
        raise InputError("the script has no UART: the platform has none, or uart= has taken them")

    @property
    def cycles(self) -> int:
        return int(self._session.state["cycles"])

    @property
    def instructions(self) -> int:
        """Those that have retired."""
        return int(self._session.state["instructions"])

    @property
    def exit_code(self) -> int | None:
        """The firmware's status, once it has exited."""
        return self._session.exit_code

    @property
    def pc(self) -> int:
        """The address of the next instruction."""
        return int(self._session.state["pc"])

    @property
    def location(self) -> str:
        """The function, file and line of the pc."""
        return str(self._session.ask("where")["location"])

    @property
    def region(self) -> str:
        """The path of the innermost open region, or ""."""
        return str(self._session.state["region"])

    @property
    def stats(self) -> Stats:
        """The stats so far. After close(), they are the final ones."""
        return self._session.stats()

    @property
    def stdout(self) -> bytes:
        """What the firmware has written through host calls. The UARTs' output is not in it."""
        result = self._session.result
        return result.stdout if result else self._session.run.stdout.read()

    @property
    def stderr(self) -> str:
        return (self._session.result or self._session.run).stderr

    @property
    def warnings(self) -> list[str]:
        return split_messages(self.stderr)[0]

    @property
    def pid(self) -> int:
        return self._session.run.pid


def _name_of(where: str | int) -> str:
    return where if isinstance(where, str) else f"what is at {where:#010x}"
