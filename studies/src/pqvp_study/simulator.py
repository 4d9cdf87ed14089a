"""Finds the images, platforms and RTL that come with pqvp."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from pqvp import InputError, processes
from pqvp.program import find_program
from pqvp.result import split_messages
from pqvp_study.errors import StudyError, suggest

_SUFFIXES = {"firmware": ".elf", "platforms": ".toml", "plugins": ".so", "technology": ".toml"}
_SOURCE = re.compile(rb"^# From (.*)\n", re.MULTILINE)


class Simulator:
    def __init__(self, given: str | None = None) -> None:
        try:
            self.program = find_program(given, "--pqvp")
        except InputError as error:
            raise StudyError(str(error)) from None
        top = self.program.parent.parent
        self._root = top / "lib/pqvp" if (top / "lib/pqvp").is_dir() else top
        self.platforms = self._bundled("platforms")
        self.technologies = self._bundled("technology")
        self.images = self._bundled("firmware")
        self.plugins = self._bundled("plugins")
        self._builds: dict[tuple[str, str], Path] = {}
        self._built: dict[tuple[str, ...], dict[str, Path]] = {}
        if own_plugins := os.environ.get("PQVP_PLUGIN_PATH"):
            for block in self.plugins:
                if (plugin := Path(own_plugins, f"{block}.so")).is_file():
                    self.plugins[block] = plugin

    def _bundled(self, kind: str) -> dict[str, Path]:
        return {path.stem: path for path in sorted((self._root / kind).glob(f"*{_SUFFIXES[kind]}"))}

    def resolve(self, kind: str, name: str, folder: Path) -> tuple[Path, bool]:
        """The file of some `firmware`, `platforms` or `technology`, and whether it is bundled."""
        kinds = {"firmware": self.images, "technology": self.technologies}
        bundled = kinds.get(kind, self.platforms)
        own = folder / Path(name).expanduser()
        if os.path.isfile(own):  # noqa: PTH113 - Path.is_file raises for too long a name.
            return own.resolve(), False
        if name.lower() in bundled:
            return bundled[name.lower()], True
        if name.startswith("bench/") and (bench := self._root / kind / f"{name}.elf").is_file():
            return bench, False
        listed = "" if kind == "technology" else "`pqvp list` names the bundled ones"
        advice = suggest(name, bundled, listed)
        raise StudyError(f"{name!r} is neither a file nor among the bundled {kind}; {advice}")

    def build_for(self, image: str, platform: str) -> Path:
        """The file that pqvp runs for a bundled image on a platform, given by name or full path."""
        if (image, platform) not in self._builds:
            command = [str(self.program), "list", image, "--platform", platform]
            ended = subprocess.run(command, cwd=self._root, capture_output=True, check=False)
            # If pqvp refuses the two, the check before the runs reports that with the run's label.
            found = os.fsdecode(ended.stdout).removesuffix("\n") or self.images[image.lower()]
            self._builds[image, platform] = Path(found)
        return self._builds[image, platform]

    def merged_platform(self, platform: Path) -> tuple[bytes, list[Path]]:
        """A platform file that needs none of the user's other files, and the files that made it."""
        command = [str(self.program), "describe", "--toml", "--platform", str(platform)]
        # If pqvp refuses the file, the check before the runs reports that with the run's label.
        text = subprocess.run(command, capture_output=True, check=False).stdout
        return _SOURCE.sub(b"", text), [Path(os.fsdecode(name)) for name in _SOURCE.findall(text)]

    def build(self, options: Sequence[str]) -> dict[str, Path]:
        """Builds the plug-ins of a run with these options, as NAME.rtl and NAME.model."""
        key = tuple(options)
        if key not in self._built:
            with processes.start([str(self.program), "build", *options, "--quiet"]) as process:
                listing, messages = process.communicate()
            if process.returncode != 0:
                rest = split_messages(messages.decode(errors="replace"))[1]
                raise StudyError(rest.removeprefix("pqvp: "))
            lines = [line.partition("=") for line in os.fsdecode(listing).split("\n") if line]
            self._built[key] = {setting: Path(path) for setting, _, path in lines}
        return self._built[key]

    def rtl_path(self, name: str, folder: Path) -> Path:
        """The file that a study means by some RTL, which may be a bundled file list."""
        bundled = self._root / "rtl" / f"{name}.f"
        is_own = "/" in name or "." in name or (folder / name).exists() or not bundled.exists()
        return (folder / name).resolve() if is_own else bundled

    def checkout(self) -> Path | None:
        """The one in which it was built, if any."""
        parent = self._root.parent
        return parent if (parent / "studies/pyproject.toml").is_file() else None
