"""Energies from the switching activity of netlists; see docs/results/energy.md."""
