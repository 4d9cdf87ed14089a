"""Associativity and replacement in a small compute cache."""

from collections.abc import Iterator

from pqvp_study.manual.parts import Cell, Measured, Table

_SIZES = (16, 64, 256, 512, 1024)
_WAYS = [(1, "lru"), *((ways, policy) for ways in (4, 16) for policy in ("lru", "fifo", "random"))]


def parts(measured: Measured) -> Iterator[Table]:
    head = ["Lines", "Direct", *(f"{ways} ways, `{policy}`" for ways, policy in _WAYS[1:])]
    for backend in ("cache-paper", "cache"):
        rows: list[list[Cell]] = [[lines] for lines in _SIZES]
        for row in rows:
            for ways, policy in _WAYS:
                run = measured.run(
                    f"mceliece348864-{backend}",
                    lines_per_partition=row[0],
                    associativity=ways,
                    replacement=policy,
                )
                row.append(measured.regions(run)["keypair/pk_gen"]["last_cycles"] / 1e6)
        title = f"Millions of cycles for the public key, with `{backend}`"
        yield Table(f"small-{backend}", title, head, rows)
