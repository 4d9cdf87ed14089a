"""A user's folder beside an installation, with a platform file and firmware for it."""

import json
import shutil
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
BLOCKS = Path(__file__).with_name("blocks")
BAD_INPUT, LEAK, MISMATCH, FAULT = 125, 121, 122, 123

_MAKEFILE = """include sdk/pqvp.mk
test.elf: test.c $(PQVP_OBJECTS)
\t$(PQVP_CC) $(PQVP_CFLAGS) -O2 -Wall -Wextra -Werror -c $< -o test.o
\t$(PQVP_CC) test.o $(PQVP_OBJECTS) $(PQVP_LDFLAGS) -o $@
"""


def digest_of(scheme):
    """Of the published record of count 0."""
    family = "hqc" if "hqc" in scheme else "frodokem" if "frodo" in scheme else "mceliece"
    vectors = json.loads((CHECKOUT / f"tests/firmware/vectors/{family}.json").read_text())
    return vectors["sets"][scheme]["record_sha256"]


def replace_once(path, old, new):
    text = path.read_text()
    assert text.count(old) == 1, f"{path} has {old!r} {text.count(old)} times"
    path.write_text(text.replace(old, new))


class Workbench:
    def __init__(self, prefix, folder):
        self.prefix = prefix
        self.program = prefix / "bin/pqvp"
        self.folder = folder

    def call(self, *command, status=0, **options):
        options = {"cwd": self.folder, "timeout": 500} | options
        ended = subprocess.run(command, capture_output=True, text=True, **options)
        assert ended.returncode == status, ended.stdout[-2000:] + ended.stderr
        return ended

    def pqvp(self, *arguments, **options):
        return self.call(self.program, *arguments, **options)

    def platform(self, text):
        """BLOCKS stands for the folder of the test blocks."""
        (self.folder / "platform.toml").write_text(text.replace("BLOCKS", str(BLOCKS)))

    def firmware(self, source, platform="platform.toml"):
        shutil.copy(BLOCKS / source, self.folder / "test.c")
        (self.folder / "Makefile").write_text(_MAKEFILE)
        self.pqvp("sdk", "--platform", platform, "--out", "sdk")
        self.call("make", "-j2")

    def run(self, options="", firmware="test.elf", platform="platform.toml", **expected):
        """The result also has the stats, if any were written."""
        stats = self.folder / "stats.json"
        stats.unlink(missing_ok=True)
        words = ["run", firmware, "--platform", platform, "--stats", stats, *options.split()]
        ended = self.pqvp(*words, **expected)
        ended.stats = json.loads(stats.read_text()) if stats.exists() else None
        return ended

    def new_block(self, name, kind):
        self.pqvp("new-block", name, "--kind", kind)
        block = Workbench(self.prefix, self.folder / name)
        block.call("make", "-j2")
        return block
