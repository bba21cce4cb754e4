"""A record's named values, in any format, to a paper."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from extraction.folding import HAN_CHARACTER, fold, squeeze, tidy, unwrap
from extraction.lexicon import load_words
from extraction.literature.records import Paper, Skipped
from extraction.readers.runs import Run, written

WORDS = load_words("literature.yml")
LONGEST_FIELD = 50_000  # characters

Meaning = tuple[str, int]  # a field of `Paper`, and how far down its list of names this one stands
Values = Mapping[Meaning, Sequence[str]]

_MARKUP = re.compile(WORDS["markup"], re.IGNORECASE)
_SCRIPT = re.compile(r"([^<>]?)<(sup|sub|inf)>([^<>]{1,30})</\2>", re.IGNORECASE)
_AFTER_INITIALS = re.compile(r"(?:(?<=[a-z] [A-Z])|(?<=[a-z] [A-Z]{2}))(?:, |\.$)")  # Lee K, Roy AB.
_ENTITY = re.compile(r"&#?\w+;")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?=\d{4}$|\D|$)")
_THOUSANDS = re.compile(r"(?<=^[12])[,.\s]")  # a spreadsheet's 2,020
_DOI = re.compile(r"10\.\d{4,9}/\S+")


_NAMED = {squeeze(name): (field, rank) for field, names in WORDS["names"].items() for rank, name in enumerate(names)}


@lru_cache(maxsize=1000)
def meaning_of(name: str) -> Meaning | None:
    halves = name.split("-") if HAN_CHARACTER.search(name) or name.isupper() else []
    return next(filter(None, (_NAMED.get(squeeze(part)) for part in (name, *halves))), None)


def paper_of(values: Values, place: str, *, authors_apart: bool = False) -> Paper | Skipped:
    """Where the format keeps `authors_apart`, an "and" is part of a name."""
    best: dict[str, str] = {}
    for (field, _), texts in sorted(values.items()):
        if text := "\n".join(text for text in texts if text.strip().lower() not in ("", *WORDS["placeholders"])):
            best.setdefault(field, text)
    if any(len(text) > LONGEST_FIELD for text in best.values()):
        return Skipped(f"{place}, as a field is longer than {LONGEST_FIELD} characters")
    title, abstract = _prose(best.get("title", "")), _prose(best.get("abstract", ""))
    if not any(character.isalnum() for character in title + abstract):
        return Skipped(f"{place}, as it has neither a title nor an abstract")
    year, doi = _YEAR.search(_THOUSANDS.sub("", fold(best.get("year", "")))), _DOI.search(best.get("doi", ""))
    return Paper(
        title=title,
        abstract=abstract,
        category=tidy(best.get("category", "")),
        keywords=_listed(best.get("keywords", ""), commas_separate=True),
        authors=_authors(best.get("authors", ""), are_apart=authors_apart),
        venue="" if best.get("venue") == best.get("title") else tidy(best.get("venue", "")),
        year=int(year[0]) if year else None,
        doi=doi[0] if doi else "",
        url=next((word for word in tidy(best.get("url", "")).split() if word.startswith(("http://", "https://"))), ""),
    )


def _prose(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text.strip())
    text = _SCRIPT.sub(
        lambda found: written([Run(found[1]), Run(found[3], 1 if found[2].lower() == "sup" else -1)]), text
    )
    return unwrap(tidy(_MARKUP.sub(lambda mark: " " * ("br" in mark[0]), text)))


def _authors(text: str, *, are_apart: bool) -> tuple[str, ...]:
    text = text if are_apart else _AFTER_INITIALS.sub("\n", text).replace(" and ", "\n")
    names = (name.rstrip(",") for name in _listed(text, commas_separate=False))  # a comma ends the name of a body
    return tuple(name for name in names if name and squeeze(name) not in WORDS["others"])


def _listed(text: str, *, commas_separate: bool) -> tuple[str, ...]:
    """Commas separate only where nothing else does, and never the halves of a Western name."""
    items = re.split(r"[;；、\n]", text.strip(";；\n "))
    if len(items) == 1 and (commas_separate or HAN_CHARACTER.search(text)):
        items = re.split("[,，]", items[0])
    return tuple(dict.fromkeys(filter(None, map(tidy, items))))
