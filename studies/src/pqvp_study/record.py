"""The outcome of one job."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass
class Record:
    # An error is the machine's fault and not the firmware's, so the job may pass another time.
    outcome: Literal["ended", "timeout", "error"]
    exit_code: int | None = None
    seconds: float = 0
    timeout: float = 0
    output_sha256: str = ""
    output_start: str = ""
    files: dict[str, str] = field(default_factory=dict)  # The digests of its working folder.
    messages: str = ""  # The end of standard error.
    stats: dict[str, Any] = field(default_factory=dict)

    def stands_for(self, timeout: float) -> bool:
        """Whether running the job again, with this timeout, could tell nothing new."""
        return self.outcome == "ended" or (self.outcome == "timeout" and timeout <= self.timeout)
