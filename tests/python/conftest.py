import functools
import os
import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PROGRAM = CHECKOUT / "build/bin/pqvp"
ENGINES = ("translate", "interpret")

pytest_plugins = ["pytester"]


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PQVP", raising=False)
        patch.setenv("PATH", str(PROGRAM.parent), prepend=os.pathsep)
        patch.setenv("PQVP_CACHE_DIR", str(tmp_path_factory.mktemp("builds")))
        yield


@pytest.fixture(scope="session")
def example(environment, tmp_path_factory):
    """A copy of examples/python, built as its user would. It also has the tests' guest.elf."""
    folder = tmp_path_factory.mktemp("example") / "my copy"
    shutil.copytree(CHECKOUT / "examples/python", folder, ignore=shutil.ignore_patterns("build"))
    shutil.copy(Path(__file__).with_name("guest.c"), folder)
    rules = ["-f", "Makefile", "-f", Path(__file__).with_name("guest.mk")]
    subprocess.run(["make", "-sj2", *rules, "all", "build/guest.elf"], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="session")
def guest(example):
    """The arguments that choose the tests' firmware and its platform."""
    return {"firmware": example / "build/guest.elf", "platform": example / "board.toml"}


@pytest.fixture
def start(pqvp_machine, guest):
    return functools.partial(pqvp_machine, **guest)
