"""Sweeps, regressions and reports for the pqvp virtual platform."""
