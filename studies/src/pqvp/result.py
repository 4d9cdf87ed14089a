"""What a run leaves: its status, output, messages and stats."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

Stats = dict[str, Any]
"""The fields of docs/reference/command-line.md#the-stats-file."""

BAD_INPUT = 125

_STATS_FORMAT = 1
_WARNING = re.compile(r"^pqvp: warning: (.*(?:\n  .*)*)\n?", re.MULTILINE)


@dataclass(frozen=True)
class Result:
    exit_code: int
    """pqvp's exit status, which is the firmware's if all went well."""
    stdout: bytes = field(repr=False)
    stderr: str = field(repr=False)
    stats: Stats = field(repr=False)

    @property
    def warnings(self) -> list[str]:
        return split_messages(self.stderr)[0]


def split_messages(text: str) -> tuple[list[str], str]:
    """The warnings in pqvp's standard error, and the rest of it."""
    return _WARNING.findall(text), _WARNING.sub("", text).strip()


def parse_stats(text: bytes) -> Stats:
    """Raises ValueError with the reason, unless this is a stats file of the format that we know."""
    stats = json.loads(text)
    if not isinstance(stats, dict) or stats.get("format") != _STATS_FORMAT:
        raise ValueError(f"their format is not {_STATS_FORMAT}; install pqvp's own Python package")
    return stats
