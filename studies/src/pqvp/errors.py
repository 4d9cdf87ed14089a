"""What can go wrong in a run. Each exception's text is pqvp's own message, if it gave one."""

from pqvp.result import Result


class Error(Exception):
    """The base of the others. By itself, it means that pqvp has ended or cannot be reached."""

    def __init__(self, message: str, result: Result | None = None) -> None:
        super().__init__(message)
        self.result = result
        """What the run left, if it has ended."""


class InputError(Error, ValueError):
    """An option, file, setting, name or address is bad."""


class Fault(Error):
    """The firmware trapped with no working handler, or waits for what cannot happen."""


class Mismatch(Error):
    """RTL differed from its model, broke a protocol or hung."""


class Findings(Error):
    """A check found something, such as a leak or a secret that was not wiped."""


class Timeout(Error):
    """A limit in cycles or seconds was reached."""


class EarlyExit(Error):
    """The firmware exited while the script waited for something else."""


# By the value of `stop` in the stats.
BY_STOP: dict[str, type[Error]] = {
    "fault": Fault,
    "leak": Findings,
    "limit": Timeout,
    "mismatch": Mismatch,
    "uninitialised": Findings,
}
