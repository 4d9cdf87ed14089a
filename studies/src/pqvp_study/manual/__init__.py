"""The manual's tables and plots, which the bundled studies make."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from pqvp_study import console
from pqvp_study.errors import StudyError
from pqvp_study.files import Files
from pqvp_study.manual import (
    backends,
    cache_paper,
    csram_paper,
    mckeycutter_paper,
    small_cache,
    tyrca_paper,
    vector_slides,
)
from pqvp_study.manual.parts import Measured, Picture, Table
from pqvp_study.results import Results

_PAPERS = (cache_paper, csram_paper, mckeycutter_paper, tyrca_paper, vector_slides)
_MAKERS: Mapping[str, Iterable[Callable[[Measured], Iterable[Table | Picture]]]] = {
    "backends": [backends.speeds],
    "papers": [paper.parts for paper in _PAPERS],
    "per-lut": [backends.costs],
    "regression": [backends.models_against_rtl],
    "small-cache": [small_cache.parts],
}
_SLOT = re.compile(r"(<!-- table: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def publish(study: str, results: Results, docs: Path | None) -> None:
    """Writes tables.md and the plots beside the results, and wherever a page in `docs` has them."""
    try:
        parts = [part for make in _MAKERS[study] for part in make(Measured(results))]
    except KeyError as name:
        advice = f"delete {results.store.folder / 'runs'} and run the study again"
        raise StudyError(f"the tables need {name}, which a result lacks; {advice}") from None
    tables = {part.name: part for part in parts if isinstance(part, Table)}
    pictures = {f"plots/{part.name}.svg": part.svg for part in parts if isinstance(part, Picture)}

    sections = [f"## {table.title}\n\n{table.markdown()}" for table in tables.values()]
    sections += [f"![]({place})\n" for place in pictures]
    files, folder = results.store.files, results.store.folder
    _write(files, folder / "tables.md", "\n".join([f"# {results.title}\n", *sections]))
    for place, svg in pictures.items():
        _write(files, folder / place, svg)

    def filled(slot: re.Match[str]) -> str:
        return slot[1] + tables[slot[2]].markdown() + slot[3] if slot[2] in tables else slot[0]

    for page in sorted(docs.glob("*.md")) if docs else ():
        try:
            text = page.read_text(encoding="utf-8")
        except UnicodeDecodeError as error:
            raise StudyError(f"cannot read {page}, which is not UTF-8: {error}") from None
        if (new_text := _SLOT.sub(filled, text)) != text:
            _write(files, page, new_text)
        for place, svg in pictures.items():
            if f"({place})" in text:
                _write(files, page.parent / place, svg)


def _write(files: Files, path: Path, text: str) -> None:
    if path.is_file() and path.read_bytes() == text.encode():
        return
    with files.replacing(path) as file:
        file.write(text)
    console.say(f"Wrote {path}")
