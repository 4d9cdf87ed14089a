"""A study's results in pandas."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas


def load_results(folder: str | os.PathLike[str]) -> "pandas.DataFrame":
    """The table of results.csv, made from the records in a study's folder.

    Integers stay integers, and what was not measured is `pandas.NA`.
    """
    # pqvp-study imports this module before it can handle Ctrl-C, and these are slow to load.
    import pandas

    from pqvp_study.files import Files
    from pqvp_study.outputs.csv_table import table_of
    from pqvp_study.results import Results
    from pqvp_study.store import Store

    names, *rows = table_of(Results(Store(Path(folder), Files())))
    columns = zip(names, zip(*rows, strict=True), strict=True)
    return pandas.DataFrame({name: pandas.array(list(values)) for name, values in columns})
