"""report.html, which needs no other file, and its plots in plots/."""

import base64
import collections
import contextlib
import re

import jinja2

from pqvp_study.outputs import plots
from pqvp_study.outputs.charts import ratio_text
from pqvp_study.outputs.speedups import speedups
from pqvp_study.outputs.text import printable
from pqvp_study.results import WHOLE_RUN, Results
from pqvp_study.store import replacing
from pqvp_study.study import text_of

_OUR_PLOTS = re.compile(r"(sweep-[\w.]+|speed-ups|regions-\d+)\.svg")


def write_report(results: Results) -> None:
    ratios = speedups(results)
    drawn = [
        *plots.sweep_plots(results),
        *plots.speedup_plots(results, ratios),
        *plots.breakdown_plots(results),
    ]
    folder = results.store.folder
    for stale in (folder / "plots").glob("*.svg"):
        if _OUR_PLOTS.fullmatch(stale.name):
            with contextlib.suppress(OSError):
                stale.unlink()
    for plot in drawn:
        with replacing(folder / "plots" / f"{plot.name}.svg") as file:
            file.write(plot.svg)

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
        "ratio": lambda value: "" if value is None else ratio_text(value),
        "text": text_of,
    }
    page = environment.get_template("report.html.jinja").generate(
        results=results,
        axes=list(dict.fromkeys(["firmware", *results.axes])),
        counts=collections.Counter(run.status for run in results.runs),
        plots=drawn,
        speedups=ratios,
        whole_run=WHOLE_RUN,
        id=id,
    )
    with replacing(folder / "report.html") as file:
        file.writelines(page)
