"""A fault as the layout gives it, and turning that into a record."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from extraction.codes import code_key, find_codes
from extraction.equipment import equipment_names
from extraction.faults.labels import ANSWERING, LAYOUT_CUES, Role
from extraction.faults.lists import is_placeholder, join_lines, numbering, split_items, trim
from extraction.faults.narrative import CUES, Case, Reading, is_story, listed_pairs, without_introduction
from extraction.faults.pairing import pair_up, parse_cause
from extraction.faults.prose import read_cases
from extraction.folding import fold
from extraction.procedures import Part, leads_on, read_steps, references_in
from extraction.records import Cause, FaultRecord, Location

_CODE_SEPARATOR = re.compile(r"\s*[\n,，、;；/]\s*")
_BRIEF = re.compile(r"(?!某|一台)[^,。]{1,16}|[ -+\--~]{1,60}")
_EXCEL_NUMBER = re.compile(r"(?<=^\d)\.0$|(?<=\d\d)\.0$")


@dataclass
class Field:
    role: Role
    text: str
    row: int = 0  # a cause and a remedy in different rows of a table do not belong together
    label: str = ""

    def add(self, line: str) -> None:
        """A line that stops short in a symptom or a story was wrapped; elsewhere it is an item."""
        wrapped = self.role in (Role.SYMPTOM, Role.NARRATIVE) and self.text and fold(self.text[-1]) not in "。;:.!?"
        joint = join_lines(f"{self.text[-1]}\n{line[:1]}")[1:-1] if wrapped and not numbering(line) else "\n"
        self.text += joint + line if self.text else line


@dataclass
class Draft:
    location: Location
    section: str = ""
    fields: list[Field] = field(default_factory=list)
    passage: list[str] = field(default_factory=list)
    is_bare: bool = False  # its table has no place for causes or remedies
    is_index: bool = False  # its table only says where they are

    def texts(self, role: Role) -> list[str]:
        return [entry.text for entry in self.fields if entry.role == role and not is_placeholder(entry.text)]

    def items(self, role: Role) -> tuple[str, ...]:
        return _distinct(item for text in self.texts(role) for item in split_items(text))

    def has(self, *roles: Role) -> bool:
        return any(entry.role in roles for entry in self.fields)

    def extend_to(self, location: Location, text: str) -> None:
        self.location = replace(self.location, last_line=location.last_line)
        self.passage.append(text)


def to_records(drafts: Sequence[Draft], extractor: Path | None = None) -> list[FaultRecord]:
    """`extractor` is the folder of a plant's own model. No model is loaded unless some draft tells a story."""
    drafts = [dataclasses.replace(draft, fields=[*_unpacked(draft.fields)]) for draft in drafts]
    cases = [_case(draft) for draft in drafts]
    readings = iter(read_cases([case for case in cases if case], extractor))
    records = (
        _to_record(draft, next(readings) if case else Reading()) for draft, case in zip(drafts, cases, strict=True)
    )
    return [record for record in records if record]


def _unpacked(fields: Iterable[Field]) -> Iterator[Field]:
    """Under a label such as "cause and remedy", a manual lists pairs where a casebook tells a story."""
    for entry in fields:
        if entry.role == Role.NARRATIVE and (pairs := listed_pairs(entry.text)):
            for cause, remedy in pairs:
                yield from (Field(Role.CAUSE, cause, entry.row), Field(Role.REMEDY, remedy, entry.row))
        else:
            yield entry


def _case(draft: Draft) -> Case | None:
    """The prose of a draft, if it tells anything that no label gives."""
    told = [entry.text for entry in draft.fields if _is_prose(entry)]
    if not told or {Role.CAUSE, Role.REMEDY} <= {entry.role for entry in _labelled(draft)}:
        return None
    title, symptom, story = "".join(draft.texts(Role.NAME)[:1]), "\n".join(draft.texts(Role.SYMPTOM)), "\n".join(told)
    return Case(join_lines(title), symptom, story.removeprefix(symptom).lstrip("。. \n"))


def _is_prose(entry: Field) -> bool:
    """Casebooks also put the whole search for a fault under "cause"."""
    if entry.role == Role.NARRATIVE:
        return not is_placeholder(entry.text)
    return entry.role in (Role.CAUSE, Role.REMEDY) and is_story(entry.text)


def _labelled(draft: Draft) -> list[Field]:
    listed = (entry for entry in draft.fields if entry.role in (Role.CAUSE, Role.REMEDY))
    return [entry for entry in listed if not is_placeholder(entry.text) and not _is_prose(entry)]


def _to_record(draft: Draft, reading: Reading) -> FaultRecord | None:
    """None if the draft does not say which fault it is."""
    names = [trim(join_lines(text)) for text in draft.texts(Role.NAME)]
    described = draft.items(Role.SYMPTOM)
    symptoms = _distinct([*_symptoms(described, reading), *names[1:]])
    causes, remedies = _causes_and_remedies(draft, reading)
    heading = "\n".join([*names[:1], *described])
    codes, effects = _codes(draft, heading, reading), draft.items(Role.EFFECT)
    stand_ins = [*names, *symptoms, *effects, *([cause.text for cause in causes] if codes else []), *codes]
    if not stand_ins or (not causes and LAYOUT_CUES["routine"].fullmatch(fold(stand_ins[0]))):
        return None
    told = "\n".join([*draft.texts(Role.NARRATIVE), *draft.texts(Role.REMEDY)])
    cautions = [trim(told[slice(*found.span())]) for found in LAYOUT_CUES["caution"].finditer(fold(told))]
    advice = "\n".join(entry.text for entry in draft.fields if entry.role in (*ANSWERING, Role.CHECK))
    steps = read_steps([*_procedure(draft)])
    record = FaultRecord(
        name=stand_ins[0],
        location=draft.location,
        equipment=draft.items(Role.EQUIPMENT) or _distinct(equipment_names("\n".join(described or names))),
        parts=_distinct(map(trim, draft.texts(Role.PART))),
        codes=codes,
        symptoms=symptoms,
        causes=causes,
        checks=draft.items(Role.CHECK),
        remedies=tuple(remedy for remedy in remedies if remedy not in cautions),
        effects=effects,
        warnings=_distinct([*(trim(join_lines(text)) for text in draft.texts(Role.WARNING)), *cautions]),
        steps=steps,
        references=tuple(found for found in references_in(advice) if found not in codes),
        section=draft.section,
        passage="\n".join(draft.passage),
    )
    return _with_checks_tied(record, draft)


def _procedure(draft: Draft) -> Iterator[Part]:
    """Its steps, with the warnings among them. A chart's rows are steps too, if their remedies lead to one another."""
    if draft.has(Role.PROCEDURE):
        within = (entry for entry in draft.fields if entry.role in (Role.PROCEDURE, Role.WARNING))
        yield from (Part(entry.label, entry.text, entry.role == Role.WARNING) for entry in within)
    elif any(map(leads_on, draft.texts(Role.REMEDY))):
        yield from (Part("", entry.text) for entry in draft.fields if entry.role in (Role.CAUSE, Role.REMEDY))


def _with_checks_tied(record: FaultRecord, draft: Draft) -> FaultRecord:
    """A check that shares a table's row with one cause confirms that cause."""
    if not record.checks:
        return record
    causes = {
        entry.row: split_items(entry.text) for entry in draft.fields if entry.role == Role.CAUSE and entry.row > 1
    }
    checks: defaultdict[str, list[str]] = defaultdict(list)
    for entry in draft.fields:
        if entry.role == Role.CHECK and len(causes.get(entry.row, ())) == 1:
            checks[causes[entry.row][0]] += (item for item in split_items(entry.text) if item in record.checks)
    tied = [replace(cause, checks=(*cause.checks, *dict.fromkeys(checks[cause.text]))) for cause in record.causes]
    taken = {check for cause in tied for check in cause.checks}
    return replace(record, causes=tuple(tied), checks=tuple(check for check in record.checks if check not in taken))


def _symptoms(described: Sequence[str], reading: Reading) -> list[str]:
    """A brief description is kept whole, and so is one that points to the case before."""
    if not reading.symptoms or (described and all(_BRIEF.fullmatch(fold(text)) for text in described)):
        return [*map(without_introduction, described)]
    referring = (text for text in described if CUES["same_symptom"].search(fold(text)))
    return [*map(without_introduction, referring), *reading.symptoms]


def _codes(draft: Draft, heading: str, reading: Reading) -> tuple[str, ...]:
    listed = [
        _EXCEL_NUMBER.sub("", trim(code)) for text in draft.texts(Role.CODE) for code in _CODE_SEPARATOR.split(text)
    ]
    spellings: dict[object, str] = {}
    announced = [heading[start:end] for start, end in find_codes(heading)]
    for code in filter(None, listed or [*announced, *reading.codes]):
        spellings.setdefault(code_key(code), code)
    return tuple(spellings.values())


def _causes_and_remedies(draft: Draft, reading: Reading) -> tuple[tuple[Cause, ...], tuple[str, ...]]:
    """What a label gives comes before what the story tells."""
    groups = _cause_groups(draft.fields if reading == Reading() else _labelled(draft))
    if not any(listed or remedies for listed, remedies in groups):
        return reading.causes, reading.remedies
    if not any(listed for listed, _ in groups):
        groups[0][0].extend(cause.text for cause in reading.causes)
    if not any(remedies for _, remedies in groups):
        groups[-1][1].extend(reading.all_remedies)
    causes: dict[str, Cause] = {}
    loose: list[str] = []
    for listed, remedies in groups:
        pairs = pair_up(listed, remedies)
        for position, cause in enumerate(map(parse_cause, listed)):
            own = remedies if len(listed) == 1 else [remedies[pairs[position]]] if position in pairs else []
            if not is_placeholder(cause.text):
                earlier = causes.get(cause.text, Cause(cause.text))
                checks = _distinct([*earlier.checks, *cause.checks])
                causes[cause.text] = Cause(cause.text, checks, _distinct([*earlier.remedies, *own]))
        loose += remedies
    taken = {remedy for cause in causes.values() for remedy in cause.remedies}
    return tuple(causes.values()), _distinct(remedy for remedy in loose if remedy not in taken)


def _cause_groups(fields: Iterable[Field]) -> list[tuple[list[str], list[str]]]:
    """Causes with the remedies that follow them: a layout may alternate between the two."""
    groups: list[tuple[list[str], list[str]]] = [([], [])]
    row = 0
    for entry in fields:
        if entry.role in (Role.CAUSE, Role.REMEDY):
            if entry.role == Role.CAUSE and (all(groups[-1]) or (entry.row != row and any(groups[-1]))):
                groups.append(([], []))
            groups[-1][entry.role == Role.REMEDY].extend(split_items(entry.text))
            row = entry.row
    return groups


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for text in texts if not is_placeholder(text)))
