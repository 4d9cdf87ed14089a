import subprocess
import sysconfig

import pytest

from workbench import CHECKOUT, Workbench


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An installation, with an empty cache of builds and the cores that pip has installed."""
    folder = tmp_path_factory.mktemp("installation")
    command = ["cmake", "--install", CHECKOUT / "build", "--prefix", folder / "my prefix"]
    subprocess.run(command, check=True, capture_output=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PQVP_CACHE_DIR", str(folder / "my cache"))
        patch.setenv("PQVP_CORES", sysconfig.get_path("purelib"))
        yield folder / "my prefix"


@pytest.fixture
def bench(prefix, tmp_path):
    return Workbench(prefix, tmp_path)


@pytest.fixture(scope="module")
def shared_bench(prefix, tmp_path_factory):
    """For files that a module's tests share, so that they are built once."""
    return Workbench(prefix, tmp_path_factory.mktemp("shared"))
