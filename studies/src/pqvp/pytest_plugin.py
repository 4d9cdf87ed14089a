"""The fixture `pqvp_machine`. pytest loads this wherever the package is installed."""

import contextlib
from collections.abc import Generator, Iterator
from typing import Any, Unpack

import pytest

from pqvp.errors import Error
from pqvp.machine import Machine
from pqvp.options import File, Options, split_words


class Machines:
    """Called like `pqvp.Machine`."""

    def __init__(self, closing: contextlib.ExitStack, extra: str) -> None:
        self._closing = closing
        self._extra = split_words(extra)
        self.started: list[Machine] = []

    def __call__(
        self, firmware: File, *, limit: int | None = None, **options: Unpack[Options]
    ) -> Machine:
        options["extra"] = [*split_words(options.get("extra")), *self._extra]
        machine = self._closing.enter_context(Machine(firmware, limit=limit, **options))
        self.started.append(machine)
        return machine


_MACHINES = pytest.StashKey[Machines]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("pqvp").addoption(
        "--pqvp-options",
        default="",
        metavar="WORDS",
        help="further options for each pqvp_machine, as in --pqvp-options='--lockstep tyrca'",
    )


@pytest.fixture
def pqvp_machine(request: pytest.FixtureRequest) -> Iterator[Machines]:
    """Starts machines as pqvp.Machine does, and closes them when the test ends."""
    with contextlib.ExitStack() as closing:
        machines = Machines(closing, request.config.getoption("--pqvp-options"))
        request.node.stash[_MACHINES] = machines
        yield machines


# With `wrapper=True`, an older pytest such as Debian 12's could not start, for any project.
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    report: pytest.TestReport = (yield).get_result()
    if report.failed and report.when == "call" and _MACHINES in item.stash:
        report.sections += [("pqvp", _describe(each)) for each in item.stash[_MACHINES].started]


def _describe(machine: Machine) -> str:
    lines = [repr(machine)]
    with contextlib.suppress(Error):  # It may be closed.
        lines.append(f"in {machine.location}")
        lines += [uart.describe_unread() for uart in machine.uarts.values()]
    return "\n".join([*lines, *(f"warning: {warning}" for warning in machine.warnings)])
