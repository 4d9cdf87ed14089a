"""Our core's cycles beside those of the real CV32E40P."""

from collections.abc import Iterator

from pqvp_study.manual.parts import Cell, Measured, Table


def parts(measured: Measured) -> Iterator[Table]:
    rows: list[list[Cell]] = []
    for run in measured.results.runs:
        if run.point["rtl"] == "none":
            continue
        platform = str(run.point["platform"])
        model = measured.run(run.firmware, platform=platform, rtl="none")
        real, ours = (measured.results.record(each).stats["cycles"] for each in (run, model))
        share = f"{(ours - real) / real:+.4%}".replace("-", "−")
        gap = f"{ours - real:+,}".replace("-", "−")
        rows.append([f"`{run.firmware}`", f"`{platform}`", real, ours, gap, share])
    head = ["Image", "Platform", "CV32E40P", "Our model", "Difference", "As a share"]
    yield Table("real-core", "Cycles of whole runs", head, rows)
