"""Gathers a user's technology file and its bases, so that a job can take them to any machine."""

import json
import re
import tomllib
from collections.abc import Collection
from pathlib import Path

from pqvp_study.errors import StudyError
from pqvp_study.study_file import read_text

SETTING = "technology.file"

_BASE = re.compile(r"""^[ \t]*(base|"base"|'base')[ \t]*=.*""", re.MULTILINE)


def named_by(platform: bytes) -> str | None:
    """The technology file of a merged platform file, in which paths are absolute."""
    table = tomllib.loads(platform.decode(errors="surrogateescape"))
    return table.get("technology", {}).get("file") or None


def chain_of(path: Path, bundled: Collection[str]) -> dict[Path, tuple[str, bytes | None]]:
    """Each file's place in a job, and its new content if its `base` must point there.

    A fault in a file ends the chain, and is left for pqvp to report before the runs.
    """
    chain: dict[Path, tuple[str, bytes | None]] = {}
    while path not in chain and path.is_file():
        place = f"technology-{len(chain)}/{path.name}"
        chain[path] = place, None
        try:
            base = tomllib.loads(text := read_text(path)).get("base")
        except (StudyError, ValueError, RecursionError):
            break
        if not isinstance(base, str) or base.lower() in bundled or "\0" in base:
            break
        following = (path.parent / base).resolve()
        moved = json.dumps(f"../technology-{len(chain)}/{following.name}", ensure_ascii=False)
        text = _BASE.sub(f"base = {moved}".replace("\\", r"\\"), text, count=1)
        chain[path] = place, text.encode(errors="surrogateescape")
        path = following
    return chain
