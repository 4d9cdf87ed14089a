"""plots/: each of the report's plots as a file."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pqvp_study.store import Store

_OURS = re.compile(r"(sweep-[\w.]+|speed-ups|regions-\d+)\.svg")


@dataclass(frozen=True)
class Plot:
    name: str  # The name of its file, without the suffix.
    title: str
    svg: str
    note: str = ""


def existing_plots(store: Store) -> list[Path]:
    return [path for path in store.folder.glob("plots/*.svg") if _OURS.fullmatch(path.name)]


def write_plots(store: Store, plots: Sequence[Plot]) -> None:
    by_path = {store.folder / f"plots/{plot.name}.svg": plot for plot in plots}
    for path, plot in by_path.items():
        with store.files.replacing(path) as file:
            file.write(plot.svg)
    for stale in existing_plots(store) - by_path.keys():
        with contextlib.suppress(OSError):
            stale.unlink()
