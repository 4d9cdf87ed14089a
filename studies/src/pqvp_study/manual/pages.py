"""Puts generated tables and plots into the manual's pages.

A table belongs between `<!-- table: NAME -->` and `<!-- end -->`, on whichever page has those
marks. A plot belongs wherever a page links to `plots/NAME.svg`.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from pqvp_study import console
from pqvp_study.errors import StudyError
from pqvp_study.files import Files
from pqvp_study.simulator import Simulator

_MARKED = re.compile(r"(<!-- table: ([\w-]+) -->\n)(.*?)(<!-- end -->)", re.DOTALL)


def find(folder: Path | None, simulator: Simulator) -> list[Path]:
    """The pages under `folder`, or else those of the checkout in which pqvp was built, if any."""
    if folder:
        return sorted(folder.rglob("*.md"))
    if checkout := simulator.checkout():
        return [*checkout.glob("README.md"), *sorted(checkout.glob("docs/**/*.md"))]
    return []


def tables_in(page: Path) -> dict[str, str]:
    return {marked[2]: marked[3] for marked in _MARKED.finditer(_read(page))}


def rewrite(
    files: Files, pages: Iterable[Path], tables: Mapping[str, str], plots: Mapping[str, str]
) -> None:
    """`tables` has Markdown by name, and `plots` has SVG by `plots/NAME.svg`."""

    def filled(marked: re.Match[str]) -> str:
        return marked[1] + tables.get(marked[2], marked[3]) + marked[4]

    for page in pages:
        text = _read(page)
        if (new_text := _MARKED.sub(filled, text)) != text:
            write(files, page, new_text)
        for place, svg in plots.items():
            if f"({place})" in text:
                write(files, page.parent / place, svg)


def write(files: Files, path: Path, text: str) -> None:
    """Leaves a file alone if it has this text already."""
    if path.is_file() and path.read_bytes() == text.encode():
        return
    with files.replacing(path) as file:
        file.write(text)
    console.say(f"Wrote {path}")


def _read(page: Path) -> str:
    try:
        return page.read_text(encoding="utf-8")
    except UnicodeDecodeError as error:
        raise StudyError(f"cannot read {page}, which is not UTF-8: {error}") from None
    except OSError as error:
        raise StudyError(f"cannot read {page}: {error.strerror}") from None
