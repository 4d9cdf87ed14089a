"""An output is whole or absent, replaces nothing else, and keeps its permissions."""

import os
import resource
import shutil
import stat

import pytest

from conftest import BIN, RELEASES, Desk
from pqvp_study.errors import StudyError
from pqvp_study.files import Files

GUEST = 'firmware = "guest.elf"\n'
STUDY = GUEST + 'sweep.args = ["count 1", "count 2"]'


@pytest.fixture(scope="module")
def finished(guest, tmp_path_factory):
    """The results of STUDY, made with a umask of 027."""
    desk = Desk(tmp_path_factory.mktemp("finished"))
    shutil.copy(guest, desk.folder)
    desk.write(STUDY)
    assert desk.shell("run study.toml --out out", before="umask 027").returncode == 0
    return desk.folder / "out"


def write(files, path, text):
    with files.replacing(path) as file:
        file.write(text)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("role", ["input", "output"])
@pytest.mark.parametrize("name", ["folder/../file", "soft", "hard", "here/file"])
def test_a_file_is_known_under_any_name(tmp_path, role, name):
    files, path = Files(), tmp_path / "file"
    write(files if role == "output" else Files(), path, "first")
    if role == "input":
        files.protect([path])
    (tmp_path / "folder").mkdir()
    (tmp_path / "soft").symlink_to("file")
    (tmp_path / "hard").hardlink_to(path)
    (tmp_path / "here").symlink_to(".")
    with pytest.raises(StudyError, match=f"{name} is also the {role} {path};"):
        write(files, tmp_path / name, "second")
    assert path.read_text() == "first"


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    write(Files(), path := tmp_path / "file", "old")
    with pytest.raises(ZeroDivisionError), Files().replacing(path) as file:
        file.writelines(str(1 / number) for number in (1, 0))
    assert contents(tmp_path) == {path: b"old"}


@pytest.mark.parametrize(
    ("output", "victim"),
    [
        ("results.csv", "study.toml"),
        ("junit.xml", "guest.elf"),
        ("report.html", "mine.toml"),
        ("study.json", "mine.so"),
        ("plots/speed-ups.svg", "data"),
        ("report.html", "out/results.csv"),
    ],
)
def test_a_clash_is_refused_before_anything_is_written(desk, output, victim):
    study = GUEST + 'platform = "mine.toml"\nrtl = "tyrca=mine.so"\ninputs = "data"'
    desk.write(study)
    (desk.folder / "mine.toml").write_text('base = "tyrca"')
    (desk.folder / "data").write_text("data")
    shutil.copy(BIN.parent / "plugins/tyrca.so", desk.folder / "mine.so")
    (desk.folder / "out/plots").mkdir(parents=True)
    (desk.folder / "out" / output).symlink_to(desk.folder / victim)
    before = contents(desk.folder)
    (message,) = desk.run(study, status=125).stderr.splitlines()
    assert f"the output out/{output} is also the" in message
    assert victim in message
    assert contents(desk.folder) == before


def test_the_standard_streams_count_as_outputs(desk):
    out = shutil.copytree(RELEASES[0] / "results", desk.folder / "out")
    before = contents(out)
    ended = desk.shell("compare out out >>out/study.json")
    assert (ended.returncode, "is also the input out/study.json" in ended.stderr) == (125, True)
    assert contents(out) == before
    desk.write(GUEST)
    assert desk.shell("run study.toml --out out 2>out/junit.xml").returncode == 125
    assert "out/junit.xml is also the output" in (out / "junit.xml").read_text()


def test_permissions_and_links_stay(desk, finished):
    shutil.copytree(finished, desk.folder / "out")
    outputs = [path for path in contents(desk.folder / "out") if path.name != ".lock"]
    assert {path.suffix for path in outputs} == {".json", ".csv", ".xml", ".html", ".svg"}
    assert {stat.S_IMODE(path.stat().st_mode) for path in outputs} == {0o640}
    for path in outputs:
        path.write_text("")
        path.chmod(0o604)
    link = desk.folder / "out/results.csv"
    link.symlink_to(link.rename(desk.folder / "elsewhere.csv"))
    desk.run(STUDY)
    assert link.is_symlink()
    assert all(contents(desk.folder / "out")[path] for path in outputs)
    assert {stat.S_IMODE(path.stat().st_mode) for path in outputs} == {0o604}


def test_a_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write(Files(), pipe, "text")
        assert reader.read() == "text"
    assert pipe.is_fifo()


def test_an_output_that_cannot_be_written_is_named(desk, finished):
    """A folder in a file's place refuses root too."""
    out = shutil.copytree(finished, desk.folder / "out")
    for path in (out / "results.csv", next(out.glob("runs/*"))):
        path.unlink()
        path.mkdir()
        messages = desk.run(STUDY, "--quiet", status=125).stderr
        assert messages.count("pqvp-study:") == 1
        assert f"cannot write {path.relative_to(desk.folder)}: Is a directory" in messages
        path.rmdir()


def test_a_limit_on_file_sizes_spoils_nothing(finished):
    desk = Desk(finished.parent)

    def run_within(limit, out):
        def restrict():
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

        return desk.command("run", "study.toml", "--out", out, "--quiet", preexec_fn=restrict)

    before = contents(finished)
    table = (finished / "results.csv").stat().st_size
    limits = {"study.json": 0, "results.csv": table - 1, "plots/sweep-args.svg": table}
    for name, limit in limits.items():
        ended = run_within(limit, "out")
        assert ended.stderr == f"pqvp-study: cannot write out/{name}: File too large\n"
        assert ended.returncode == 125
        assert contents(finished) == before

    # There is room for the outputs, but not for the worker's copy of pqvp.
    ended = run_within(100_000, "new")
    assert ended.returncode == 1
    assert ended.stderr.count("the worker cannot run pqvp in") == 2
    assert ended.stderr.count("File too large") == 2
