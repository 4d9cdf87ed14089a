"""A machine's registers, by name."""

import operator

from pqvp.errors import InputError
from pqvp.session import Session


class Registers:
    """x0 to x31 or their ABI names, pc, the CSRs, and the blocks' state as gdb names it.

    Each is an unsigned integer. In an array, element 0 has the lowest bits.
    """

    __iter__ = None  # Python would otherwise iterate by asking for the registers 0, 1 and so on.

    def __init__(self, session: Session) -> None:
        self._session = session

    def __getitem__(self, name: str) -> int:
        return int.from_bytes(self._bytes(name), "little")

    def __setitem__(self, name: str, value: int) -> None:
        """A negative value is stored in two's complement."""
        data = little_endian(value, len(self._bytes(name)), name)
        self._session.ask("set", name=name, bytes=data.hex())

    def _bytes(self, name: str) -> bytes:
        return bytes.fromhex(self._session.ask("get", name=str(name))["bytes"])


def little_endian(value: int, size: int, what: str) -> bytes:
    number = operator.index(value)
    try:
        return number.to_bytes(size, "little", signed=number < 0)
    except OverflowError:
        raise InputError(f"{number:#x} does not fit in the {8 * size} bits of {what}") from None
