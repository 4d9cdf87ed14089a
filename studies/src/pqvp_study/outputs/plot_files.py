"""plots/: each of the report's plots as a file."""

import contextlib
import re
from collections.abc import Mapping
from pathlib import Path

from pqvp_study.store import Store

_OURS = re.compile(r"(sweep-[\w.]+|pareto|speed-ups|(regions|metric)-\d+|energy|area)\.svg")


def existing_plots(store: Store) -> list[Path]:
    return [path for path in store.folder.glob("plots/*.svg") if _OURS.fullmatch(path.name)]


def write_plots(store: Store, svgs: Mapping[str, str]) -> None:
    by_path = {store.folder / f"plots/{name}.svg": svg for name, svg in svgs.items()}
    for path, svg in by_path.items():
        with store.files.replacing(path) as file:
            file.write(svg)
    for stale in existing_plots(store) - by_path.keys():
        with contextlib.suppress(OSError):
            stale.unlink()
