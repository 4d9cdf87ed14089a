"""Escapes and shortens text from firmware and users, so that no viewer takes it for commands."""

from collections.abc import Iterable


def printable(text: str, keep: str = "") -> str:
    """Escapes characters that a terminal would interpret or that XML forbids."""
    return "".join(
        letter if letter.isprintable() or letter in keep else ascii(letter)[1:-1] for letter in text
    )


def for_spreadsheet(text: str) -> str:
    """Adds a leading apostrophe to text that a spreadsheet would take for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def point_names(points: Iterable[str]) -> str:
    """Joined by semicolons, since the name of a coverage point may have commas."""
    return printable("; ".join(points))


def shortened(text: str, width: int) -> str:
    text = printable(text)
    return text if len(text) <= width else f"{text[: width // 2 - 1]}…{text[-width // 2 :]}"


def ratio_text(ratio: float) -> str:
    return f"{ratio:,.{2 if ratio < 10 else 1 if ratio < 100 else 0}f}×"
