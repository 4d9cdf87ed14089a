"""report.html, which needs no other file."""

import base64
import collections
import hashlib
import importlib.metadata
import re
from pathlib import Path

import jinja2
from markupsafe import Markup

from pqvp_study.answer import Answer, answer_of
from pqvp_study.figures import WHOLE_RUN
from pqvp_study.outputs.headline import headline_of, listed
from pqvp_study.outputs.plots import Plots
from pqvp_study.outputs.report_data import ChartData
from pqvp_study.outputs.report_table import COLUMNS_IN_VIEW, Table
from pqvp_study.outputs.sheet import Sheet
from pqvp_study.outputs.text import point_names, printable
from pqvp_study.remarks import remarks_on
from pqvp_study.results import Results

NAME = "report.html"

_PAGE = Path(__file__).with_name("page")
_CHART_MODULES = ("figures", "widgets", "plotting", "rows", "curves", "front", "sections")


def write_report(results: Results, plots: Plots | None = None) -> None:
    """`plots` is None if there was no time for them."""
    answer = answer_of(results)
    sheet = plots.sheet if plots else Sheet(answer)
    charted = plots if results.timed else None
    scripts = [_read(_PAGE / "table.js")] if results.timed else []
    if charted:
        scripts += [_plotly(), _charts()]
    page = _TEMPLATE.generate(
        results=results,
        answer=answer,
        counts=collections.Counter(run.status for run in results.runs),
        versions=sorted({run.version for run in results.runs} - {""}),
        technologies=_technologies(answer),
        remarks=remarks_on(answer),
        table=Table(sheet),
        places={design: number for number, design in enumerate(sheet.designs)},
        is_interrupted=plots is None,
        plots=charted,
        data=charted and ChartData(charted).as_json(),
        style=Markup(_read(_PAGE / "report.css")),
        scripts=list(map(Markup, scripts)),
    )
    with results.store.files.replacing(results.store.folder / NAME) as file:
        file.writelines(page)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _plotly() -> str:
    package = importlib.metadata.distribution("plotly")  # Importing it would take longer.
    return _read(Path(str(package.locate_file("plotly/package_data/plotly.min.js"))))


def _charts() -> str:
    """One module, since those inside a page cannot import each other."""
    modules = "".join(_read(_PAGE / f"charts/{name}.js") for name in _CHART_MODULES)
    return re.sub(r"(?m)^import [^;]*;\n", "", modules)


def _technologies(answer: Answer) -> list[str]:
    """Only a platform or a setting chooses one, so a record for each choice tells them all."""
    runs = {
        (run.point.get("platform"), run.point.get("technology.file")): run
        for run in answer.results.timed
        if run.is_costed
    }
    costs = (answer.results.record(run).stats.get("cost", {}) for run in runs.values())
    return sorted({Path(str(cost.get("technology", ""))).name for cost in costs} - {""})


def _allowance(script: str) -> str:
    """The page's policy lets only scripts with these digests run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _as_text(value: object) -> object:
    is_plain = isinstance(value, str) and not isinstance(value, Markup)
    return printable(str(value), "\n") if is_plain else value


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "allowance": _allowance,
        "listed": listed,
        "number": lambda value: "" if value is None else f"{value:,}",
        "points": point_names,
    }
    shared = {"headline_of": headline_of, "whole_run": WHOLE_RUN, "in_view": COLUMNS_IN_VIEW}
    return environment.get_template("report.html.jinja", globals=shared)


_TEMPLATE = _template()  # It is compiled now, because there is little time after Ctrl-C.
