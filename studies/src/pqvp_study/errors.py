"""Mistakes of the user's, which get a message and no traceback."""

import difflib
from collections.abc import Iterable


class StudyError(Exception):
    pass


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    choices = sorted(known)
    if nearest := difflib.get_close_matches(word, choices, n=1):
        return f"did you mean {nearest[0]!r}?"
    return otherwise or f"choose from {', '.join(choices)}"
