"""Standard streams that are closed or full."""

import os

import pytest

from conftest import RELEASES

CLOSED = (">&-", "Bad file descriptor")
FULL = (">/dev/full", "No space left on device")
UNREAD = ("", "Broken pipe")


@pytest.mark.parametrize(
    ("command", "redirection", "reason"),
    [
        ("--help", *CLOSED),
        ("run --help", *FULL),
        ("run study.toml --dry-run", *CLOSED),
        ("run study.toml --dry-run", *UNREAD),
        ("compare results results", *FULL),
        ("compare results results", *UNREAD),
    ],
)
def test_a_lost_standard_output_gets_one_message(desk, command, redirection, reason):
    desk.write('firmware = "guest.elf"')
    (desk.folder / "results").symlink_to(RELEASES[0] / "results")
    reader, writer = os.pipe()
    os.close(reader)
    ended = desk.shell(f"{command} {redirection}", stdout=writer)
    os.close(writer)
    assert ended.stderr == f"pqvp-study: cannot write to standard output: {reason}\n"
    assert ended.returncode == 130


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_lost_message_changes_no_status_and_goes_nowhere_else(desk, redirection):
    ended = desk.shell(f"run absent.toml {redirection}")
    assert (ended.returncode, ended.stdout) == (125, "")
    assert desk.shell(f"--help >/dev/full {redirection}").returncode == 130


@pytest.mark.parametrize("redirection", ["<&- >&- 2>&-", ">/dev/full 2>&1"])
def test_a_study_needs_no_stream(desk, redirection):
    desk.write('firmware = "guest.elf"\nargs = "say hello"')
    assert desk.shell(f"run study.toml --out out {redirection}").returncode == 0
    assert [row["status"] for row in desk.rows()] == ["passed"]
    assert (desk.folder / "out/.lock").read_text() == ""
    assert not [path for path in desk.folder.rglob("*.*") if b" to do" in path.read_bytes()]
