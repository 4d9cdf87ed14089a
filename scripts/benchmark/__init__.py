"""The simulator's benchmark, which scripts/bench runs from the top of the checkout."""
