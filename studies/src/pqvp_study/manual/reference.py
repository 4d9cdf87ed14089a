"""The tables of options, settings, platforms and addresses, from what the programs print."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from pqvp_study.errors import StudyError
from pqvp_study.manual.parts import Table

_SETTING = re.compile(r"  (\w+)\.(\w+) = (.*)\n +(.*) \[\w+: (.*)\]")
_WINDOW = re.compile(r"^  (0x\w+)-(0x\w+)  (.*)", re.MULTILINE)
_OPTION = re.compile(r"^ {2,10}(-.*(?:\n {11,}.*)*)", re.MULTILINE)
_DEVICES = ("finisher", "mailbox", "clint", "plic", "uart", "trng")  # They share a table.
_OF_ANY_RTL = ("implementation", "ignore_cycles", "watchdog")
_QUIRKS = ("csrs", "misaligned", "boot_offset", "mtvec_alignment", "mtvec_mode")


def tables(pqvp: Path) -> Iterator[Table]:
    study = [sys.executable, "-m", "pqvp_study"]
    yield _options("options-run", _output(pqvp, "run", "--help"))
    yield _options("options-verify", _output(pqvp, "verify", "--help"))
    yield _options("options-study-run", _output(*study, "run", "--help"))
    yield _options("options-study-compare", _output(*study, "compare", "--help"))
    yield _platforms(_output(pqvp, "list"))
    yield _memory_map(_output(pqvp, "describe", "--platform", "pqc"))
    # A platform file starts from the settings of bare, so those are the defaults.
    yield from _settings(_output(pqvp, "describe", "--platform", "bare"))


def _output(*command: str | Path) -> str:
    unwrapped = os.environ | {"COLUMNS": "1000"}
    ended = subprocess.run(command, capture_output=True, text=True, env=unwrapped, check=False)
    if ended.returncode != 0:
        raise StudyError(f"`{' '.join(map(str, command))}` failed: {ended.stderr.strip()}")
    return ended.stdout


def _table(name: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    if not rows:
        raise StudyError(f"found no row for the table {name}; update the patterns in {__file__}")
    return Table(name, name, head, rows, has_figures=False)


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def _options(name: str, help_text: str) -> Table:
    """Reads the help of both CLI11 and argparse."""
    rows = []
    for entry in _OPTION.findall(help_text):
        usage, _, meaning = re.sub(r"\s{2,}", "\t", entry).partition("\t")
        if not meaning:
            raise StudyError(f"cannot tell the option from its help in {entry!r}")
        usage, _, excluded = usage.partition(" Excludes:")
        usage, _, needed = usage.replace("{false}", "").partition(" Needs: ")
        # Before Python 3.13, argparse repeats the value after the short name.
        usage = re.sub(r"^(-\w) \S+,", r"\1,", usage).removesuffix(" ...")
        meaning = _capitalized(" ".join(meaning.split()))
        if excluded:
            meaning += "; not with " + " or ".join(f"`{name}`" for name in excluded.split())
        if not usage.startswith("-h,"):
            rows.append([f"`{usage}`", f"{meaning}; needs `{needed}`" if needed else meaning])
    return _table(name, ["Option", "Meaning"], rows)


def _platforms(listing: str) -> Table:
    found = re.findall(r"  (\S+) +(.*)", listing.partition("\nPlatforms\n")[2])
    return _table("platforms", ["Name", "Has"], [[f"`{name}`", what] for name, what in found])


def _memory_map(description: str) -> Table:
    windows = _WINDOW.findall(description)
    rows = [[f"`{first}`", f"`{last}`", _capitalized(what)] for first, last, what in windows]
    return _table("memory-map", ["From", "To", "Holds"], rows)


def _settings(description: str) -> Iterator[Table]:
    sections: dict[str, list[list[str]]] = {}
    for section, key, default, meaning, values in _SETTING.findall(description):
        table, name = "devices" if section in _DEVICES else section, section
        if key in _OF_ANY_RTL:
            table, name = "rtl", "NAME"
        elif section == "core" and key in _QUIRKS:
            table = "quirks"
        row = [f"`{name}.{key}`", default, values, meaning]
        # The page on platforms explains `enabled` once for all blocks.
        if key != "enabled" and row not in sections.setdefault(table, []):
            sections[table].append(row)
    for section, rows in sections.items():
        yield _table(f"settings-{section}", ["Setting", "Default", "Range", "Meaning"], rows)
