"""report.html, which needs no other file."""

import base64
import collections
from collections.abc import Sequence

import jinja2

from pqvp_study.outputs.plot_files import Plot
from pqvp_study.outputs.speedups import speedups
from pqvp_study.outputs.text import point_names, printable, ratio_text
from pqvp_study.results import WHOLE_RUN, Results
from pqvp_study.study import text_of

NAME = "report.html"


def write_report(results: Results, plots: Sequence[Plot] | None = None) -> None:
    """`plots` is None if there was no time to draw them."""
    page = _TEMPLATE.generate(
        results=results,
        axes=results.columns,
        counts=collections.Counter(run.status for run in results.runs),
        plots=plots,
        speedups=speedups(results),
        whole_run=WHOLE_RUN,
        id=id,
    )
    with results.store.files.replacing(results.store.folder / NAME) as file:
        file.writelines(page)


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("pqvp_study.outputs", "."),
        autoescape=True,
        finalize=lambda value: printable(value, "\n") if isinstance(value, str) else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "base64": lambda text: base64.b64encode(text.encode()).decode(),
        "number": lambda value: "" if value is None else f"{value:,}",
        "points": point_names,
        "ratio": lambda value: "" if value is None else ratio_text(value),
        "text": text_of,
    }
    return environment.get_template("report.html.jinja")


_TEMPLATE = _template()  # It is compiled now, because there is little time after Ctrl-C.
