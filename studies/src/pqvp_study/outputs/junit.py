"""junit.xml: a test case for each run."""

import collections
from xml.etree import ElementTree

from pqvp_study.outputs.text import printable
from pqvp_study.results import Results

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
            classname=printable(run.firmware),
            name=printable(results.label(run)),
            time=f"{run.seconds:.3f}",
        )
        if run.status in _TAGS:
            problem = ElementTree.SubElement(
                case, _TAGS[run.status], type=run.status, message=printable(run.message)
            )
            problem.text = printable(f"{run.command}\n{results.record(run).messages}", keep="\n")
    ElementTree.indent(root)
    with results.store.files.replacing(results.store.folder / NAME) as file:
        ElementTree.ElementTree(root).write(file, encoding="unicode", xml_declaration=True)
