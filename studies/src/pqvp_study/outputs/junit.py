"""junit.xml: a test case for each run, and the coverage of them all."""

import collections
from xml.etree import ElementTree

from pqvp_study.coverage import Coverage
from pqvp_study.outputs.text import point_names, printable
from pqvp_study.results import Results
from pqvp_study.study import subject_of

NAME = "junit.xml"

_TAGS = {"failed": "failure", "timeout": "failure", "error": "error", "pending": "skipped"}


def write_junit(results: Results) -> None:
    counts = collections.Counter(_TAGS.get(run.status) for run in results.runs)
    totals = {
        "name": printable(results.title),
        "tests": str(len(results.runs)),
        "failures": str(counts["failure"]),
        "errors": str(counts["error"]),
        "skipped": str(counts["skipped"]),
        "time": f"{sum(run.seconds for run in results.runs):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals)
    for run in results.runs:
        case = ElementTree.SubElement(
            suite,
            "testcase",
            classname=printable(subject_of(run.point)),
            name=printable(results.label(run)),
            time=f"{run.seconds:.3f}",
        )
        if run.status in _TAGS:
            problem = ElementTree.SubElement(
                case, _TAGS[run.status], type=run.status, message=printable(run.message)
            )
            problem.text = printable(f"{run.command}\n{results.messages(run)}", keep="\n")
    if results.coverage.blocks:
        ElementTree.SubElement(suite, "system-out").text = _coverage_text(results.coverage)
    if warning := printable(results.coverage.warning):
        ElementTree.SubElement(suite, "system-err").text = f"warning: {warning}"
        _add_skipped_case(root, warning)
    ElementTree.indent(root)
    with results.store.files.replacing(results.store.folder / NAME) as file:
        ElementTree.ElementTree(root).write(file, encoding="unicode", xml_declaration=True)


def _coverage_text(coverage: Coverage) -> str:
    lines = []
    for block in coverage.blocks:
        lines.append(printable(f"{block.name}: {block.tally}"))
        for heading, points in (("exercised", block.exercised), ("never exercised", block.missed)):
            if points:
                lines.append(f"  {heading}: {point_names(points)}")
    return "\n".join(lines)


def _add_skipped_case(root: ElementTree.Element, warning: str) -> None:
    """Many viewers show only test cases. In a suite of its own, it is not taken for a run."""
    counts = {"tests": "1", "failures": "0", "errors": "0", "skipped": "1"}
    suite = ElementTree.SubElement(root, "testsuite", counts, name="coverage", time="0")
    case = ElementTree.SubElement(
        suite, "testcase", classname="coverage", name="every block in lockstep is compared"
    )
    ElementTree.SubElement(case, "skipped", message=warning)
    for name, count in counts.items():
        root.set(name, str(int(root.attrib[name]) + int(count)))
