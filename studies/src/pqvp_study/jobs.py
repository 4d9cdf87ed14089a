"""Turns a study's points into jobs, which name their files by content and so can run anywhere."""

import functools
import hashlib
import json
import re
import tomllib
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pqvp_study import technology
from pqvp_study.errors import StudyError
from pqvp_study.simulator import Simulator
from pqvp_study.study import Point, filled_in, text_of

DEFAULT_TIMEOUT_SECONDS = 3600
STUDY_OPTIONS = ("--quiet", "--stats", "../stats.json")  # They follow each job's own.
_NAMES_PLUGINS = re.compile(rb"^(rtl|model|implementation) = ", re.MULTILINE)
# In pqvp's cache, our RTL with other parameters is KEY-BLOCK+NAME=VALUE.so.
_VARIANT = re.compile(r"[0-9a-f]{24}-(\w+\+.+\.so)")

# A word of a command as the job gets it, and as the user would type it. Either may lack it.
_Word = tuple[str | None, str | None]


@dataclass(frozen=True)
class Job:
    # Digests, by the path that each file gets in the job's own folder. The run starts in `work`.
    files: Mapping[str, str]
    options: Sequence[str]  # The subcommand's options, with the firmware or the block first.
    args: Sequence[str]
    timeout: float
    subcommand: str = "run"  # The key can do without it, since only `run` has a firmware.elf.

    @property
    def key(self) -> str:
        """Two jobs have the same key only if they must give the same result."""
        identity = json.dumps([self.files, self.options, self.args], sort_keys=True)
        return hashlib.sha256(identity.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Plan:
    point: Point
    job: Job
    firmware: Path | None
    options: Sequence[str]  # The job's options, as the user would give them on this machine.

    @property
    def command(self) -> list[str]:
        args = ["--", *self.job.args] if self.job.args else []
        return ["pqvp", self.job.subcommand, *self.options, *args]


class Planner:
    def __init__(self, simulator: Simulator, folder: Path) -> None:
        self._simulator = simulator
        self._folder = folder
        self._digests: dict[Path, str] = {}
        self._sources: dict[str, Path | bytes] = {}
        self._platforms: dict[Path, tuple[str, bytes]] = {}
        self._platform_files: list[Path] = []
        self._technologies: dict[str, dict[str, str]] = {}
        self._named_technology = functools.cache(technology.named_by)

    @property
    def inputs(self) -> list[Path]:
        """Every file of the plans so far."""
        return [*self._digests, *self._platform_files]

    def packed(self, digest: str) -> bytes:
        """A file's content, compressed."""
        source = self._sources[digest]
        if isinstance(source, bytes):
            return zlib.compress(source)
        found, packer, pieces = hashlib.sha256(), zlib.compressobj(1), []
        try:
            with source.open("rb") as file:
                while piece := file.read(1 << 20):  # Ctrl-C is handled only between pieces.
                    found.update(piece)
                    pieces.append(packer.compress(piece))
        except OSError as error:
            raise StudyError(f"cannot read {source}: {error.strerror}") from None
        if found.hexdigest() != digest:
            raise StudyError(f"{source} changed while the study ran; run it again")
        return b"".join([*pieces, packer.flush()])

    def plan(self, written: Point) -> Plan:
        point, simulator = filled_in(written), self._simulator
        files = {"bin/pqvp": simulator.program}
        files |= {f"platforms/{path.name}": path for path in simulator.platforms.values()}
        files |= {f"technology/{path.name}": path for path in simulator.technologies.values()}

        words: list[_Word] = []
        made: dict[str, str] = {}
        platform_text = b""
        if "platform" in point:
            name = text_of(point["platform"])
            platform, is_bundled = simulator.resolve("platforms", name, self._folder)
            digest, platform_text = self._merged_platform(platform)
            if not is_bundled:
                made["platform.toml"] = digest
            choice = (name, name) if is_bundled else ("../platform.toml", str(platform))
            words += [("--platform", "--platform"), choice]

        if "verify" in point:
            firmware, subject = None, self._rtl(text_of(point["verify"]))
            # The block needs the same plug-ins as it does in lockstep.
            to_build = ["--lockstep", subject[1]]
        else:
            firmware, name = self._firmware(point, words[-1][1] if words else None)
            files["firmware.elf"] = firmware
            subject, to_build = ("../firmware.elf", name), []
            for option, implementation in _implementations(point):
                words += [(option, option), self._rtl(implementation)]
        words += [(word, word) for word in self._settings(point)]
        if technology.SETTING in point:
            words += self._technology_words(text_of(point[technology.SETTING]))
        own = point.get(technology.SETTING, self._named_technology(platform_text))
        chain = self._technology(text_of(own)) if own is not None else {}
        made |= chain
        plugins = self._plugins(point, platform_text, to_build + _typed(words))
        words.insert(0, subject)
        # A block without a model runs as RTL even though the study does not say so.
        has_rtl = any(setting.endswith(".rtl") for setting in plugins)
        words += [(word, word) for word in _plain_options(point, has_rtl)]
        shipped = self._ship(plugins, files)
        if firmware:
            words = _keep_substitutes(words, shipped, point, platform_text)
        files |= self._inputs(point)
        if chain:
            # The last value of a setting counts, so this also replaces the platform file's.
            shipped[technology.SETTING] = f"../{next(iter(chain))}"
        words += [(word, None) for item in shipped.items() for word in ("--set", "=".join(item))]

        args = point.get("args", ())
        assert isinstance(args, tuple)
        job = Job(
            files={place: self._digest(path) for place, path in files.items()} | made,
            options=[ours for ours, _ in words if ours is not None],
            args=args,
            timeout=float(text_of(point.get("timeout", DEFAULT_TIMEOUT_SECONDS))),
            subcommand="verify" if "verify" in point else "run",
        )
        return Plan(written, job, firmware, _typed(words))

    def _firmware(self, point: Point, platform: str | None) -> tuple[Path, str]:
        """Its file, and what the user would call it."""
        name = text_of(point["firmware"])
        path, is_image = self._simulator.resolve("firmware", name, self._folder)
        if not is_image:
            return path, str(path)
        return self._simulator.build_for(name, platform) if platform else path, name

    def _rtl(self, implementation: str) -> tuple[str, str]:
        block, _, rtl = (part.strip() for part in implementation.partition("="))
        return block, f"{block}={self._simulator.rtl_path(rtl, self._folder)}" if rtl else block

    def _settings(self, point: Point) -> list[str]:
        words = []
        for key, value in sorted(point.items()):
            text = text_of(value)
            if key == technology.SETTING:
                continue
            if key.endswith((".rtl", ".model")) and key.count(".") == 1:
                paths = [
                    self._simulator.rtl_path(name.strip(), self._folder) for name in text.split(",")
                ]
                text = ",".join(map(str, paths))
            # The other two implementations have options of their own.
            is_choice = key.endswith(".implementation")
            if "." in key and (not is_choice or (text == "model" and key != "all.implementation")):
                words += ["--set", f"{key}={text}"]
        return words

    def _plugins(self, point: Point, platform: bytes, options: Sequence[str]) -> dict[str, Path]:
        """The plug-ins of a run, by their settings. It asks pqvp only if there may be sources."""
        named = [implementation.partition("=") for _, implementation in _implementations(point)]
        bundled = self._simulator.plugins
        if (
            _NAMES_PLUGINS.search(platform)
            or any(key.endswith((".rtl", ".model", ".type")) for key in point)
            or any(rtl or block not in (*bundled, "all") for block, _, rtl in named)
            or (named and self._may_set_parameters(point))
        ):
            return self._simulator.build(options)
        blocks = {block for block, _, _ in named}
        return {f"{name}.rtl": path for name, path in bundled.items() if blocks & {name, "all"}}

    def _may_set_parameters(self, point: Point) -> bool:
        """Whether a block may have other settings than its bundled plug-in."""
        if any("." in key and not key.endswith(".implementation") for key in point):
            return True
        if "platform" not in point:
            return False
        return not self._simulator.resolve("platforms", text_of(point["platform"]), self._folder)[1]

    def _ship(self, plugins: Mapping[str, Path], files: dict[str, Path]) -> dict[str, str]:
        """Adds the plug-ins to a job's files, so that no worker needs sources or tools.

        Returns the settings that name them there.
        """
        settings = {}
        for setting, path in plugins.items():
            if path in self._simulator.plugins.values():
                files[f"plugins/{path.name}"] = path
            elif variant := _VARIANT.fullmatch(path.name):
                files[f"plugins/{variant[1]}"] = path
            else:
                files[f"{setting}.so"] = path
                settings[setting] = f"../{setting}.so"
        return settings

    def _technology(self, name: str) -> dict[str, str]:
        """The digests of a technology file and its bases, by their places in a job."""
        if name not in self._technologies:
            path = self._simulator.resolve("technology", name, self._folder)[0]
            bundled = self._simulator.technologies
            if any(map(path.samefile, bundled.values())):
                digests = {f"technology/{path.name}": self._digest(path)}
            else:
                digests = {}
                for file, (place, moved) in technology.chain_of(path, bundled).items():
                    digests[place] = self._digest(file)
                    if moved is not None:
                        digests[place] = self._keep(moved)
            self._technologies[name] = digests
        return self._technologies[name]

    def _technology_words(self, name: str) -> list[_Word]:
        """For the user alone, since the job's key must not depend on where the file is."""
        path, is_bundled = self._simulator.resolve("technology", name, self._folder)
        return [
            (None, "--set"),
            (None, f"{technology.SETTING}={path.stem if is_bundled else path}"),
        ]

    def _keep(self, content: bytes) -> str:
        self._sources[digest := hashlib.sha256(content).hexdigest()] = content
        return digest

    def _inputs(self, point: Point) -> dict[str, Path]:
        names = point.get("inputs", ())
        assert isinstance(names, tuple)
        inputs = {f"work/{Path(name).name}": self._folder / name for name in names}
        if len(inputs) != len(names):
            raise StudyError(f"two of the inputs have the same file name: {text_of(names)}")
        return inputs

    def _merged_platform(self, path: Path) -> tuple[str, bytes]:
        """A worker gets the file with its bases merged in, so a change to any of them counts."""
        if path not in self._platforms:
            text, files = self._simulator.merged_platform(path)
            self._platforms[path] = self._keep(text), text
            self._platform_files += [path, *files]
        return self._platforms[path]

    def _digest(self, path: Path) -> str:
        if path not in self._digests:
            try:
                with path.open("rb") as file:
                    digest = hashlib.file_digest(file, "sha256").hexdigest()
            except OSError as error:
                raise StudyError(f"cannot read {path}: {error.strerror}") from None
            self._digests[path] = digest
            self._sources[digest] = path
        return self._digests[path]


def _typed(words: Sequence[_Word]) -> list[str]:
    return [theirs for _, theirs in words if theirs is not None]


def _keep_substitutes(
    words: Sequence[_Word], shipped: dict[str, str], point: Point, platform: bytes
) -> list[_Word]:
    """Moves the plug-in of each `--rtl BLOCK=FILE` from the `shipped` settings back to its option.

    As the setting BLOCK.rtl, it would make the block another design, which has no cost.
    """
    kept = list(words)
    for place, (block, theirs) in enumerate(words):
        setting = f"{block}.rtl"
        if setting in shipped and (theirs or "").startswith(f"{block}="):
            tables = tomllib.loads(platform.decode(errors="surrogateescape"))
            if setting not in point and "rtl" not in tables.get(block or "", {}):
                kept[place] = f"{block}={shipped.pop(setting)}", theirs
    return kept


def _implementations(point: Point) -> list[tuple[str, str]]:
    if "verify" in point:
        return [("--lockstep", text_of(point["verify"]).strip())]
    choices = [
        (f"--{key}", block.strip())
        for key in ("rtl", "lockstep")
        for block in text_of(point.get(key, "")).split(",")
        if block.strip() not in ("", "none")
    ]
    for key, value in point.items():
        if key.endswith(".implementation") and value != "model":
            choices.append((f"--{value}", key.removesuffix(".implementation")))
    return sorted(choices)


def _plain_options(point: Point, has_rtl: bool) -> list[str]:
    # These three options need some RTL, so they are left out of a run that has only models.
    unused = () if has_rtl else ("rtl_from", "stalls", "ignore_cycles")
    words = []
    for key, value in sorted(point.items()):
        option = "--" + key.replace("_", "-")
        if key in unused:
            continue
        if key in ("engine", "max_cycles", "rtl_from", "stalls") and value != "":
            words += [option, text_of(value)]
        elif key == "check_wiping":
            words += [f"{option}={region}" for region in text_of(value).split(",") if region]
        elif key in ("check_leaks", "ignore_cycles") and value:
            words.append(option)
    # --steps comes last, where a replay command cuts it off.
    for key in ("seed", "steps"):
        if key in point:
            words += [f"--{key}", text_of(point[key])]
    return words
