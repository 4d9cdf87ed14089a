"""The far end of a machine's UART."""

from pqvp.errors import EarlyExit, InputError, Timeout
from pqvp.session import Session, count_of

_SHOWN_BYTES = 200


class Uart:
    """Text is sent and expected as UTF-8. Output waits here until a call returns it."""

    def __init__(self, session: Session, name: str) -> None:
        self._session = session
        self.name = name

    def __repr__(self) -> str:
        return f"<pqvp.Uart {self.name}>"

    def send(self, data: bytes | str) -> None:
        """Queues bytes for the firmware, and runs nothing."""
        self._session.ask("send", uart=self.name, bytes=_bytes_of(data).hex())

    def peek(self) -> bytes:
        """The output that has not been taken. It stays there."""
        return bytes.fromhex(self._session.ask("peek", uart=self.name)["bytes"])

    def read(self, count: int | None = None, *, limit: int | None = None) -> bytes:
        """Runs until there are `count` bytes. Without a count, it takes what is there."""
        there = len(self.peek())
        if count is None:
            return self._take(there)
        if (count := count_of("count", count)) > there:
            self._wait_for(f"{count:,} bytes", limit, count=count)
        return self._take(count)

    def expect(self, text: bytes | str, *others: bytes | str, limit: int | None = None) -> bytes:
        """Runs until the output has one of the texts, and takes it up to the end of that."""
        texts = [_bytes_of(each) for each in (text, *others)]
        if not all(texts):
            raise InputError("expect() needs some text to wait for; read() takes what is there")
        if (end := self._end_of_first(texts)) is None:
            until = [each.hex() for each in texts]
            self._wait_for(" or ".join(map(repr, texts)), limit, until=until)
            end = self._end_of_first(texts)
            assert end is not None
        return self._take(end)

    def readline(self, *, limit: int | None = None) -> bytes:
        return self.expect(b"\n", limit=limit)

    def _end_of_first(self, texts: list[bytes]) -> int | None:
        there = self.peek()
        return min((there.find(text) + len(text) for text in texts if text in there), default=None)

    def _take(self, count: int) -> bytes:
        return bytes.fromhex(self._session.ask("take", uart=self.name, count=count)["bytes"])

    def _wait_for(self, what: str, limit: int | None, **goal: object) -> None:
        try:
            self._session.wait_for(f"{what} from {self.name}", limit, uart=self.name, **goal)
        except (Timeout, EarlyExit) as error:
            raise type(error)(f"{error}\n  {self.describe_unread()}") from None

    def describe_unread(self) -> str:
        if not (there := self.peek()):
            return f"{self.name} has no unread output."
        verb = "is" if len(there) <= _SHOWN_BYTES else f"has {len(there):,} bytes, and ends in"
        return f"The unread output of {self.name} {verb} {there[-_SHOWN_BYTES:]!r}."


def _bytes_of(data: bytes | str) -> bytes:
    # bytes() alone would turn a number into that many zeros.
    return data.encode() if isinstance(data, str) else bytes(memoryview(data))
