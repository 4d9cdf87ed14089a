"""The manual's tables and plots, which the bundled studies make."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from pqvp_study.errors import StudyError
from pqvp_study.manual import (
    assumptions,
    backends,
    cache_paper,
    coverage,
    csram_paper,
    headlines,
    mckeycutter_paper,
    pages,
    real_core,
    small_cache,
    tyrca_paper,
    vector_slides,
    which_block,
)
from pqvp_study.manual.parts import Measured, Picture, Table
from pqvp_study.results import Results

_PAPERS = (cache_paper, csram_paper, mckeycutter_paper, tyrca_paper, vector_slides)
_MAKERS: Mapping[str, Iterable[Callable[[Measured], Iterable[Table | Picture]]]] = {
    "assumptions": [assumptions.parts, tyrca_paper.slower_offloads],
    "backends": [backends.speeds, backends.published_hqc],
    "headlines": [headlines.parts],
    "papers": [paper.parts for paper in _PAPERS],
    "per-lut": [backends.costs],
    "real-core": [real_core.parts],
    "regression": [backends.models_against_rtl],
    "small-cache": [small_cache.parts],
    "small-forms": [backends.small_forms],
    "verify": [],  # Its result is its coverage.
    "which-block": [which_block.parts],
}


def publish(study: str, results: Results, manual: Iterable[Path]) -> None:
    """Writes tables.md and the plots beside the results, and into the manual's pages."""
    try:
        parts = [part for make in _MAKERS[study] for part in make(Measured(results))]
    except KeyError as name:
        advice = f"delete {results.store.folder / 'runs'} and run the study again"
        raise StudyError(f"the tables need {name}, which a result lacks; {advice}") from None
    tables = {part.name: part for part in parts if isinstance(part, Table)}
    pictures = {f"plots/{part.name}.svg": part.svg for part in parts if isinstance(part, Picture)}

    sections = [f"## {table.title}\n\n{table.markdown()}" for table in tables.values()]
    sections += [f"![]({place})\n" for place in pictures]
    sections += coverage.paragraphs(results.coverage)
    files, folder = results.store.files, results.store.folder
    pages.write(files, folder / "tables.md", "\n".join([f"# {results.title}\n", *sections]))
    for place, svg in pictures.items():
        pages.write(files, folder / place, svg)
    markdown = {name: table.markdown() for name, table in tables.items()}
    pages.rewrite(files, manual, markdown, pictures)
