"""What the words of a line say about its part on the page."""

import re

from extraction.folding import fold
from extraction.lexicon import load_words

_PATTERNS = {name: re.compile(pattern) for name, pattern in load_words("pages.yml").items()}


def is_page_number(text: str) -> bool:
    return bool(_PATTERNS["page_number"].fullmatch(fold(text)))


def is_caption(text: str) -> bool:
    return bool(_PATTERNS["caption"].search(fold(text)))


def is_signal(text: str) -> bool:
    return bool(_PATTERNS["signal"].fullmatch(fold(text)))


def is_chapter(text: str) -> bool:
    return bool(_PATTERNS["chapter"].match(fold(text)))


def is_bare_chapter(text: str) -> bool:
    """Whether it numbers a chapter and leaves its title to the next line."""
    return bool(_PATTERNS["chapter"].fullmatch(fold(text).rstrip(".: ")))


def continued_title(text: str) -> str | None:
    """The title that a line says is being continued."""
    found = _PATTERNS["continued"].search(fold(text))
    return text[: found.start()] if found else None
