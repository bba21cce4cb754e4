"""The formats that have one field a line: RIS, Web of Science, PubMed, and the five that CNKI writes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from extraction.literature.fields import WORDS, Meaning, meaning_of, paper_of
from extraction.literature.records import Paper, Skipped


class Field(NamedTuple):
    tag: str
    lines: list[str]
    start: int


class TaggedFormat:
    def __init__(self, description: dict[str, Any]) -> None:
        self._line = re.compile(description["line"])
        self._opens: str = description["opens"]
        self._telling = re.compile(description.get("telling", self._opens))
        self._indents: bool = description.get("indents", False)
        self._listing: list[str] = description.get("listing", [])
        self._tags: defaultdict[str, list[Meaning]] = defaultdict(list)
        for field, tags in description.get("tags", {}).items():
            for rank, tag in enumerate(tags):
                self._tags[tag].append((field, rank))

    def recognises(self, line: str) -> bool:
        return bool(self._telling.fullmatch(self._split(line)[0]))

    def read(self, text: str) -> Iterator[Paper | Skipped]:
        for fields in self._records(text):
            values: defaultdict[Meaning, list[str]] = defaultdict(list)
            for tag, lines, _ in fields:
                for meaning in self._meanings(tag):
                    values[meaning] += [" ".join(lines)] if self._indents and tag not in self._listing else lines
            yield paper_of(values, f"line {fields[0].start}", authors_apart=True)

    def _meanings(self, tag: str) -> list[Meaning]:
        return self._tags.get(tag, []) if self._tags else list(filter(None, [meaning_of(tag)]))

    def _records(self, text: str) -> Iterator[list[Field]]:
        """A second title after an empty line shows a record that has lost its first line; it begins at that gap."""
        fields: list[Field] = []
        gap, title = 0, -1  # places in `fields`
        for number, line in enumerate(text.split("\n"), 1):
            tag, value = self._split(line)
            if not tag:
                gap = gap if line.strip() else len(fields)
                if fields:
                    fields[-1].lines.append(value)
                continue
            is_title = ("title", 0) in self._meanings(tag)
            if end := len(fields) if re.fullmatch(self._opens, tag) else gap if is_title and 0 <= title < gap else 0:
                yield fields[:end]
                fields, gap, title = fields[end:], 0, -1
            title = len(fields) if is_title else title
            fields.append(Field(tag, [value], number))
        if fields:
            yield fields

    def _split(self, line: str) -> tuple[str, str]:
        match = self._line.match(
            line.lstrip("\ufeff" if self._indents else "\ufeff \t")
        )  # joined files keep their byte order marks
        return (match[1], match[2]) if match else ("", line)


FORMATS = [TaggedFormat(description) for description in WORDS["tagged"].values()]
