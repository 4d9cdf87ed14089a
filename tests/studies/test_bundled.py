import json
import re
import tomllib

import pytest
from elftools.elf.elffile import ELFFile

from conftest import BIN, CHECKOUT
from manual_pages import PAGES, emptied_copy

BUNDLED = CHECKOUT / "studies/src/pqvp_study/bundled"


def compiler_of_the_images():
    with (BIN.parent / "firmware/hqc-128-reference.elf").open("rb") as file:
        comment = ELFFile(file).get_section_by_name(".comment").data().decode()
    # Our own objects come first. The C library's may be from another version.
    return re.search(r"GCC: \(.*?\) (\d+\.\d+)", comment)[1]


def missing_from(pages, tables):
    manual = "".join(page.read_text() for page in pages)
    return [table for table in tables if table not in manual]


@pytest.mark.parametrize("name", [path.stem for path in sorted(BUNDLED.glob("*.toml"))])
def test_a_bundled_study_is_valid(desk, name):
    ended = desk.command("run", name, "--dry-run")
    assert ended.returncode == 0, ended.stderr


def test_the_regression_expects_the_published_digest_of_every_scheme():
    published = {
        f"{scheme.lower()}-*": answers["record_sha256"]
        for path in (CHECKOUT / "tests/firmware/vectors").glob("*.json")
        for scheme, answers in json.loads(path.read_text())["sets"].items()
    }
    assert tomllib.loads((BUNDLED / "regression.toml").read_text())["expect"] == published


@pytest.mark.full
def test_the_verify_study_passes_and_covers_every_bundled_block(desk):
    ended = desk.command("run", "verify", "--out", "out", "--manual", "manual")
    assert ended.returncode == 0, ended.stderr
    tables = (desk.folder / "out/tables.md").read_text()
    blocks = {path.stem for path in (BIN.parent / "plugins").glob("*.so")}
    assert set(re.findall(r"\*\*(\w+)\*\*: exercised [1-9]", tables)) == blocks


@pytest.mark.parametrize(
    "name",
    [
        "per-lut",
        "backends",
        "small-forms",
        pytest.param("assumptions", marks=pytest.mark.full),
        pytest.param("headlines", marks=pytest.mark.full),
        pytest.param("papers", marks=pytest.mark.full),
        pytest.param("real-core", marks=pytest.mark.full),
        pytest.param("small-cache", marks=pytest.mark.full),
        pytest.param("which-block", marks=pytest.mark.full),
    ],
)
def test_the_manual_has_todays_tables(desk, name):
    """If this fails after a change that is meant, run the study in the checkout."""
    pages = emptied_copy(desk.folder / "manual")
    assert desk.command("run", name, "--out", "out", "--manual", "manual").returncode == 0
    tables = re.findall(r"(?m)(?:^\|.*\n)+", (desk.folder / "out/tables.md").read_text())
    assert tables
    assert not missing_from(pages, tables)
    for plot in re.findall(r"\(plots/(.*)\)", (desk.folder / "out/tables.md").read_text()):
        assert (desk.folder / "manual/docs/results/plots" / plot).is_file()
    if (version := compiler_of_the_images()) != "12.2":
        pytest.skip(f"the manual's figures are for images built by GCC 12.2, not {version}")
    assert not missing_from(PAGES, tables)
