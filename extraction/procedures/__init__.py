"""Numbered steps, with their conditions, branches and references."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.folding import HAN, fold
from extraction.lexicon import load_words
from extraction.records import Branch, Step

_CUES = {name: re.compile(pattern) for name, pattern in load_words("procedures.yml").items()}
_LABEL = re.compile(
    r"(?:- (?=\d))?(?P<label>(?:step|步骤) ?\d{1,2}[.:、]?|第\d{1,2}步[:、,]?|\((?:\d{1,2}|[a-z])\)|[①-⑳]"
    rf"|\d{{1,2}}(?:\.\d{{1,2}})+(?= [a-z]{{4}}| ?[{HAN}]{{3}})"
    rf"|\d{{1,2}}(?:[)、]|\.(?!\d))|[a-z](?:[)、]|\.(?= |[{HAN}]))|[-–•·●*](?= )) *"
)
_NAME = re.compile(r"\d+(?:\.\d+)*|(?<![a-z])[a-z](?![a-z])")
_PAUSE = re.compile(", ?")
_SENTENCE_START = re.compile(r"[。;?]|\. ")


class Part(NamedTuple):
    """The lines under one heading of a procedure, or a warning among them."""

    heading: str
    text: str
    is_warning: bool = False


@dataclass
class _Line:
    text: str
    label: str
    depth: int
    part: str
    warnings: list[str] = field(default_factory=list)


def leads_on(text: str) -> bool:
    """Whether it sends the reader to a step."""
    return bool(_CUES["go_to"].search(fold(text)))


def is_procedure(text: str) -> bool:
    """As against a list of things to try."""
    labels = [label["label"] for line in text.split("\n") if (label := _LABEL.match(fold(line)))]
    conditions = sum(bool(_CUES["condition"].match(_LABEL.sub("", fold(line), 1))) for line in text.split("\n"))
    is_nested = len({*map(_style, labels)}) > 1 and conditions > 0
    return len(labels) > 1 and (is_nested or leads_on(text))


def references_in(text: str) -> list[str]:
    """The codes of the faults and tasks that the text sends the reader to."""
    return list(dict.fromkeys(text[slice(*found.span("code"))] for found in _CUES["reference"].finditer(fold(text))))


def read_steps(parts: Sequence[Part]) -> tuple[Step, ...]:
    lines = list(_lines(parts))
    return tuple(
        Step(
            text=line.text,
            label=line.label,
            depth=line.depth,
            part=line.part,
            condition=_condition(line.text),
            branches=tuple(_branches(at, lines)),
            references=tuple(references_in(line.text)),
            warnings=tuple(line.warnings),
        )
        for at, line in enumerate(lines)
    )


def _lines(parts: Sequence[Part]) -> Iterator[_Line]:
    """Each new way of numbering is one level deeper. A line with no number goes on from the one before."""
    last: _Line | None = None
    styles: list[str] = []
    warnings: list[str] = []
    for heading, text, is_warning in parts:
        if is_warning:
            warnings.append(" ".join(text.split()))
            continue
        for line in filter(None, text.split("\n")):
            found = _LABEL.match(fold(line))
            if last and last.part == heading and not found and not warnings:
                last.text += f" {line}" if line[0].isascii() else line
                continue
            label = line[slice(*found.span("label"))] if found else ""
            if not last or last.part != heading:
                styles = []
            styles = [*styles[: styles.index(style) if (style := _style(label)) in styles else None], style]
            if last:
                yield last
            last, warnings = _Line(line[found.end() if found else 0 :], label, len(styles) - 1, heading, warnings), []
            styles = styles[: len(styles) - (not re.search(r"\w", label))]  # nothing belongs to a bullet
    if last:
        yield last


def _style(label: str) -> str:
    for pattern, mark in ((r"\d+", "0"), ("[a-z]", "a"), ("[A-Z]", "A"), ("[①-⑳]", "①")):
        label = re.sub(pattern, mark, label)
    return label


def _condition(text: str) -> str:
    found = _CUES["condition"].match(fold(text))
    return text[: found.end()] if found else ""


def _branches(at: int, lines: Sequence[_Line]) -> Iterator[Branch]:
    text = lines[at].text
    folded, start = fold(text), 0
    for found in _CUES["go_to"].finditer(folded):
        start = max([start, *(end.end() for end in _SENTENCE_START.finditer(folded, start, found.start()))])
        label = text[slice(*found.span("step"))]
        elsewhere = _CUES["reference"].search(folded, start, found.end() + 30)
        clauses = [start, *(pause.end() for pause in _PAUSE.finditer(folded, start, found.start()))]
        conditions = (_condition(text[at : found.start()].strip() + ",") for at in clauses)
        yield Branch(label, None if elsewhere else _place(label, at, lines), next(filter(None, conditions), ""))
        start = found.end()


def _place(label: str, origin: int, lines: Sequence[_Line]) -> int | None:
    """A path such as 4.B.(2) is followed down. A lone label means the step of that name that is highest and nearest."""
    places = list(range(len(lines)))
    found = None
    for name in _NAME.findall(fold(label)) if not any(_name(line) == fold(label) for line in lines) else [fold(label)]:
        named = [at for at in places if _name(lines[at]) == name and at != origin]
        found = min(
            named,
            key=lambda at: (lines[at].part != lines[origin].part, lines[at].depth, abs(at - origin)),
            default=None,
        )
        if found is None:
            return None
        end = next((at for at in places if at > found and lines[at].depth <= lines[found].depth), len(lines))
        places = list(range(found + 1, end))
    return found


def _name(line: _Line) -> str:
    folded = fold(line.label)
    return str(ord(folded) - ord("①") + 1) if "①" <= folded <= "⑳" else "".join(_NAME.findall(folded))
