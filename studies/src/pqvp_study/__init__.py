"""Sweeps, regressions and reports for the pqvp virtual platform."""

from pqvp_study.errors import StudyError
from pqvp_study.frames import load_designs, load_results

__all__ = ["StudyError", "load_designs", "load_results"]
