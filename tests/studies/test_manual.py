import os
import re
import shutil
import subprocess
import sys

import pytest

from conftest import BIN, CHECKOUT
from manual_pages import PAGES, emptied_copy
from pqvp_study.manual.pages import tables_in

SOURCES = "cmake encodings examples firmware models platforms rtl-cosim scripts studies tests vp"
# What a release wrote never changes, so it may name that release's pages.
RELEASED = CHECKOUT / "tests/released"


def regenerate(folder, *options):
    command = [sys.executable, "-m", "pqvp_study.manual", "--pqvp", BIN / "pqvp"]
    return subprocess.run([*command, "--manual", folder, *options], capture_output=True, text=True)


def tables_of(pages):
    return {name: rows for page in pages for name, rows in tables_in(page).items() if rows}


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """Those within the checkout."""
    links = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose_of(page)))
    return [link for link in links if "://" not in link]


def target_of(page, link):
    path = link.partition("#")[0]
    return page.parent / path if path else page


def leads_somewhere(page, link):
    target, anchor = target_of(page, link), link.partition("#")[2]
    return target.exists() and (not anchor or anchor in anchors_of(target))


def test_the_tables_of_options_and_settings_are_todays(tmp_path):
    """If this fails after a change that is meant, run scripts/manual."""
    copies = emptied_copy(tmp_path)
    ended = regenerate(tmp_path)
    assert ended.returncode == 0, ended.stderr
    todays, printed = tables_of(copies), tables_of(PAGES)
    assert todays == {name: printed.get(name) for name in todays}
    assert {name for name in printed if name.startswith(("options-", "settings-"))} <= set(todays)


def test_the_tables_have_every_option_and_setting():
    def printed(*arguments):
        return subprocess.check_output([BIN / "pqvp", *arguments], text=True)

    options = set(re.findall(r"--[\w-]+", printed("run", "--help"))) - {"--help"}
    settings = set(re.findall(r"(\w+\.(?!enabled)\w+) = ", printed("describe")))
    listed = set(re.findall(r"(?m)^\| `([\w.-]+)", "".join(tables_of(PAGES).values())))
    assert "--lockstep" in options and "cache.banks" in settings
    assert options <= listed
    assert {key for key in settings if "NAME." + key.partition(".")[2] not in listed} <= listed


def test_a_table_that_no_page_has_is_named(tmp_path):
    for copy in emptied_copy(tmp_path):
        copy.write_text(copy.read_text().replace("<!-- table: settings-tyrca -->", ""))
    ended = regenerate(tmp_path)
    assert ended.returncode == 1
    assert "no page has settings-tyrca;" in ended.stderr


def test_the_tables_of_a_file_replace_only_their_namesakes(tmp_path):
    def marked(name, row):
        return f"<!-- table: {name} -->\n| {row} |\n<!-- end -->\n"

    page = tmp_path / "manual/results/page.md"
    page.parent.mkdir(parents=True)
    page.write_text(marked("speed", "old") + "Text\n" + marked("area", "old"))
    (tmp_path / "tables.md").write_text(marked("speed", "new"))
    assert regenerate(tmp_path / "manual", "--tables", tmp_path / "tables.md").returncode == 0
    assert page.read_text() == marked("speed", "new") + "Text\n" + marked("area", "old")


def test_every_link_leads_to_a_file_and_a_heading():
    links = [(page, link) for page in PAGES for link in links_of(page)]
    assert links
    broken = [
        f"{page.relative_to(CHECKOUT)}: {link}"
        for page, link in links
        if not leads_somewhere(page, link)
    ]
    assert not broken, "\n".join(broken)


def test_every_page_is_in_an_index():
    indexes = [page for page in PAGES if page.name == "README.md"]
    listed = {target_of(index, link).resolve() for index in indexes for link in links_of(index)}
    assert [page for page in PAGES[1:] if page.resolve() not in listed] == []


def source_files():
    for top in SOURCES.split():
        for folder, subfolders, names in os.walk(CHECKOUT / top):
            subfolders[:] = [name for name in subfolders if name not in ("build", "__pycache__")]
            yield from (CHECKOUT / folder / name for name in names)


def test_every_page_that_a_source_file_names_exists():
    named = [
        (path, link)
        for path in source_files()
        if not path.is_relative_to(RELEASED)
        for link in re.findall(r"\bdocs/[\w/-]+\.md(?:#[\w-]+)?", path.read_text(errors="replace"))
    ]
    assert named
    missing = [
        f"{path.relative_to(CHECKOUT)}: {link}"
        for path, link in named
        if not leads_somewhere(CHECKOUT / "README.md", link)
    ]
    assert not missing, "\n".join(missing)


@pytest.mark.full
def test_a_block_is_its_own_folder_and_one_line(tmp_path):
    """Follows the page on adding a block up to its first run, in a copy of the sources."""
    for top in SOURCES.split():
        # vp/build/ holds sources, unlike the other folders of that name.
        ignored = None if top == "vp" else shutil.ignore_patterns("build", "__pycache__")
        shutil.copytree(CHECKOUT / top, tmp_path / top, ignore=ignored)
    shutil.copy(CHECKOUT / "CMakePresets.json", tmp_path)

    page = (CHECKOUT / "docs/contributing/adding-a-block.md").read_text().split("## The RTL")[0]
    blocks = re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", page)
    line, commands = (text for _, name, text in blocks if not name)
    project = (CHECKOUT / "CMakeLists.txt").read_text()
    (tmp_path / "CMakeLists.txt").write_text(re.sub(r"set\(PQVP_BLOCKS .*\n", line, project))
    for _, name, text in blocks:
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)

    ended = subprocess.run(["bash", "-ec", commands], cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode == 5, ended.stdout + ended.stderr  # 0xff and 0x0e differ in 5 bits.
