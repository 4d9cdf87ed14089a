"""A study's results in pandas."""

import os
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas


def load_results(folder: str | os.PathLike[str]) -> "pandas.DataFrame":
    """The table of results.csv, made from the records in a study's folder.

    Integers stay integers, and what was not measured is `pandas.NA`.
    """
    from pqvp_study.outputs import csv_table

    return _frame(folder, csv_table)


def load_designs(folder: str | os.PathLike[str]) -> "pandas.DataFrame":
    """The table of designs.csv, made likewise."""
    from pqvp_study.outputs import designs_table

    return _frame(folder, designs_table)


def _frame(folder: str | os.PathLike[str], output: ModuleType) -> "pandas.DataFrame":
    # pqvp-study imports this module before it can handle Ctrl-C, and these are slow to load.
    import pandas

    from pqvp_study.files import Files
    from pqvp_study.results import Results
    from pqvp_study.store import Store

    columns = zip(*output.table_of(Results(Store(Path(folder), Files()))), strict=True)
    return pandas.DataFrame({name: pandas.array(values) for name, *values in columns})
