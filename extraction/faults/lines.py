"""The places in a line where a label may stand. Only the whole document tells which of them are labels."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extraction.faults.labels import LABEL_WORDS, Role, expected_role, label_chance, label_key, listed_roles
from extraction.faults.lists import numbering, without_number
from extraction.folding import HAN, fold, squeeze

_VAGUE = set(map(squeeze, LABEL_WORDS["vague"]))
_OPENINGS = {
    "bracket": re.compile(r"[【\[]([^】\]]{2,30})[】\]]:?"),
    "colon": re.compile(r"([^:;。]{1,48}?) ?:(?!//)"),
    "alone": re.compile(r"([^:;。]{2,48}?)[ _]*$"),
    "dash": re.compile(r"([^:;。,.]{2,32}?)(?: [-–—]+ |——|[;!.](?= |$|[^!-~]))"),
    "space": re.compile(rf"([{HAN}]{{2,8}}|[a-z]{{3,}}(?: [a-z]+){{0,2}}?) (?=.)"),
}
_LATER = re.compile(r"(?<=[。;. ])(?=([^:;。,. ]{2,12}|[a-z]+ [a-z]+):)")
_SURE = 0.85


class Mark(NamedTuple):
    label: str
    form: str  # how it is numbered and set off
    start: int
    end: int

    @property
    def is_plain(self) -> bool:
        """Whether it is a label wherever it stands, and not only in a document that repeats it."""
        key = label_key(self.label)
        if self.form.endswith(("colon", "bracket", "cell")):
            return key not in _VAGUE and bool(listed_roles(self.label) or self._is_surely_advice)
        if key in _VAGUE or len(key.encode()) <= len("a12") or not listed_roles(self.label):
            return False
        if self.form.endswith("space") and len(self.label) < 4 and expected_role(self.label) != Role.WARNING:
            return False
        return expected_role(self.label) not in (Role.NAME, Role.PART, Role.EQUIPMENT, Role.CATALOGUE, Role.IGNORED)

    @property
    def _is_surely_advice(self) -> bool:
        wanted = (Role.CAUSE, Role.REMEDY, Role.EXPLANATION, Role.SYMPTOM, Role.CHECK)
        return (
            label_chance(self.label) > _SURE
            and expected_role(self.label) in wanted
            and not re.search(r"\d\d|，", self.label)
        )


class Labelled(NamedTuple):
    role: Role | None
    text: str


def opening_marks(line: str) -> Iterator[Mark]:
    """Each way in which the line may open with a label, the likeliest first."""
    folded = fold(line)
    start = len(line) - len(without_number(line))
    for form, pattern in _OPENINGS.items():
        found = pattern.match(folded, start)
        if form == "space" and found and line[start].isascii():  # the capital of a new sentence ends the label
            found = re.compile(r"([A-Z][A-Za-z]{2,}(?: [a-z]+| [A-Z]{2,}){0,2}) (?=[A-Z][a-z]* )").match(line, start)
        if found:
            yield Mark(line[slice(*found.span(1))], f"{numbering(line)} {form}", 0, found.end())


def later_marks(line: str) -> Iterator[Mark]:
    for later in _LATER.finditer(fold(line)):
        if len(later[1].encode()) > len("q12"):
            yield Mark(line[slice(*later.span(1))], "colon", later.start(), later.end(1) + 1)


def split_labels(line: str) -> list[Labelled]:
    """For a line taken alone, where only labels in plain words count."""
    marks = [mark for mark in opening_marks(line) if mark.is_plain][:1]
    for mark in later_marks(line):
        if listed_roles(mark.label) and mark.is_plain and mark.start >= (marks[-1].end if marks else 0):
            marks.append(mark)
    ends = [mark.start for mark in marks] + [len(line)]
    parts = [
        Labelled(expected_role(mark.label), line[mark.end : end].strip())
        for mark, end in zip(marks, ends[1:], strict=True)
    ]
    return [Labelled(None, line[: ends[0]].strip()), *parts] if ends[0] else parts
