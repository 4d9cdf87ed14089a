"""What the runs of a study together exercised of each block that was in lockstep."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass
class BlockCoverage:
    name: str
    runs: int = 0
    # Whether any run exercised each point. Settings can add points, so this is their union.
    points: dict[str, bool] = field(default_factory=dict)

    @property
    def exercised(self) -> list[str]:
        return [point for point, is_hit in self.points.items() if is_hit]

    @property
    def missed(self) -> list[str]:
        return [point for point, is_hit in self.points.items() if not is_hit]

    @property
    def tally(self) -> str:
        share = f"{len(self.exercised):,} of {len(self.points):,} coverage points"
        return f"exercised {share} in {self.runs:,} run{'s' * (self.runs != 1)}"


class Coverage:
    def __init__(self) -> None:
        self._blocks: dict[str, BlockCoverage] = {}
        self._compared: dict[str, int] = {}

    def add(self, blocks: Mapping[str, Mapping[str, Any]]) -> None:
        """Merges the `blocks` of one run's stats."""
        for name, stats in blocks.items():
            if stats.get("implementation") == "lockstep" and "compared" in stats:
                self._compared[name] = self._compared.get(name, 0) + stats["compared"]
            if "coverage" in stats:
                block = self._blocks.setdefault(name, BlockCoverage(name))
                block.runs += 1
                block.points |= dict.fromkeys(stats["coverage"]["exercised"], True)
                for point in stats["coverage"]["missed"]:
                    block.points.setdefault(point, False)

    @property
    def blocks(self) -> list[BlockCoverage]:
        """Those that have coverage points. Release 0.1.0 measured none."""
        return [block for block in self._blocks.values() if block.points]

    @property
    def idle(self) -> list[str]:
        """The blocks that were in lockstep, but that no run compared with their models."""
        return [name for name, count in self._compared.items() if count == 0]

    @property
    def warning(self) -> str:
        """One sentence for all idle blocks, since `lockstep = "all"` often has several."""
        if not (idle := self.idle):
            return ""
        verb, whose = ("was", "its") if len(idle) == 1 else ("were", "their")
        return (
            f"{', '.join(idle)} {verb} in lockstep but compared nothing in any run, "
            f"so the study says nothing about {whose} RTL"
        )
