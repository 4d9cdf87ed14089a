"""Builds what a section is about to run, and says where it is."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from benchmark.timing import BenchError, output_of

OWN_PQVP = Path("build/bin/pqvp").absolute()
SOURCES = Path("scripts/benchmark/programs")
LARGE_MCU = SOURCES / "large-mcu.toml"
PROGRAMS = Path("build/bench").absolute()


def _make(folder: Path, targets: Iterable[str]) -> None:
    command = ["cmake", "--build", str(folder), "--target", *targets]
    if subprocess.run(command, stdout=sys.stderr).returncode != 0:
        raise BenchError(f"the build in {folder} failed")


class Builder:
    def __init__(self, pqvp: Path, builds_pqvp: bool) -> None:
        self._pqvp = pqvp
        self._builds_pqvp = builds_pqvp
        if builds_pqvp:
            _make(Path("build"), ["pqvp"])

    def plugins(self, *blocks: str) -> None:
        if self._builds_pqvp:
            _make(Path("build"), [f"rtl-{block}" for block in blocks])

    def images(self, names: Iterable[str]) -> dict[str, Path]:
        """Bundled images."""
        paths = {name: Path(f"build/firmware/{name}.elf") for name in names}
        _make(Path("build/firmware-build"), paths)
        return paths

    def image(self, name: str) -> Path:
        return self.images([name])[name]

    def programs(self, kind: str, names: Iterable[str]) -> dict[str, Path]:
        """The benchmark's own builds, whose kind is plain, mcu or native."""
        is_native = kind == "native"
        folder = PROGRAMS / ("host-build" if is_native else "cross-build")
        toolchain = Path("cmake/RiscvToolchain.cmake").absolute()
        options = [] if is_native else [f"--toolchain={toolchain}", f"-DPQVP_PROGRAM={self._pqvp}"]
        # The host's flags would change the programs.
        cmake = ["env", "-u", "CFLAGS", "-u", "ASMFLAGS", "-u", "LDFLAGS", "cmake", "-G", "Ninja"]
        output_of([*cmake, "-S", SOURCES, "-B", folder, f"-DPQVP_BENCH_DIR={PROGRAMS}", *options])
        paths = {name: PROGRAMS / kind / (name if is_native else f"{name}.elf") for name in names}
        _make(folder, [f"{kind}-{name}" for name in paths])
        return paths
