"""The manual's pages, for the tests that check them."""

import re

from conftest import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/**/*.md"))]


def emptied_copy(folder):
    """Copies the pages without the rows of their generated tables, and returns the copies."""
    copies = [folder / page.relative_to(CHECKOUT) for page in PAGES]
    for page, copy in zip(PAGES, copies, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(re.sub(r"(?<=-->\n)(\|.*\n)+", "", page.read_text()))
    return copies
