"""Mistakes of the user's, which get a message and no traceback."""

import difflib
from collections.abc import Iterable


class StudyError(Exception):
    pass


class OutputLostError(StudyError):
    """Standard output cannot be written."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Finds the name that `word` misspells, by at most one letter in three and two in all."""

    def letters_off(name: str) -> int:
        blocks = difflib.SequenceMatcher(None, word.lower(), name.lower()).get_matching_blocks()
        return max(len(word), len(name)) - sum(block.size for block in blocks)

    near = [name for name in sorted(known) if letters_off(name) <= min(2, len(word) // 3)]
    return min(near, key=letters_off, default=None)


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    choices = sorted(known)
    longer = [name for name in choices if len(word) >= 3 and name.startswith(word.lower())]
    if name := longer[0] if len(longer) == 1 else nearest(word, choices):
        return f"did you mean {name!r}?"
    return otherwise or f"choose from {', '.join(choices)}"
