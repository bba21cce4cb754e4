"""Blocks to fault records, by the structure of the document."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from extraction.errors import PaiguError
from extraction.faults.context import Titles, with_context
from extraction.faults.drafts import to_records
from extraction.faults.gathering import Gathering
from extraction.faults.headers import ColumnMap
from extraction.folding import tidy
from extraction.readers import Content, read_file
from extraction.readers.blocks import Block, Heading, Table
from extraction.records import FaultRecord

_LONGEST_TITLE = 60
_MOST_LISTED = 5
_HOW_TO_MAP = "say what a column holds with --column HEADER=ROLE, such as symptom, cause, remedy or code"


class Guidance(NamedTuple):
    """What the user says of a document."""

    equipment: str = ""
    columns: Sequence[ColumnMap] = ()  # later ones overrule earlier ones
    extractor: Path | None = None


class Extraction(NamedTuple):
    records: list[FaultRecord]
    passed_over: list[str]  # each says what, and why
    headers: list[tuple[str, ...]]  # of the tables that were read


def extract_file(path: Path, extractor: Path | None = None) -> list[FaultRecord]:
    return examine_file(path, Guidance(extractor=extractor)).records


def examine_file(path: Path, guidance: Guidance) -> Extraction:
    try:
        return examine(read_file(path), path, guidance)
    except PaiguError as error:
        raise PaiguError(f"{path}: {error}") from error


def examine(content: Content, path: Path, guidance: Guidance) -> Extraction:
    blocks, omissions, _ = content
    name = re.sub("[-_]", " ", path.stem)
    opening = _opening_titles(blocks)
    found = Gathering(blocks, " ".join([*(block.text for block in opening[:1]), name]), guidance.columns)
    if not (records := to_records(found.drafts, guidance.extractor)):
        return Extraction([], [*omissions, _why_nothing(found)], [])
    first_line = records[0].location.line
    of_document = [block.text for block in opening if block.location.line < first_line]
    titles = Titles([*of_document, name], found.table_titles, path.absolute().parent.name, tidy(guidance.equipment))
    records = [_citable(record) for record in with_context(records, titles)]
    return Extraction(records, [*omissions, *_passed_over(found, records)], [each.headers for each in found.layouts])


def _opening_titles(blocks: Sequence[Block]) -> list[Heading]:
    """The first line, and the chief headings just after it."""
    return [
        Heading(block.text[:_LONGEST_TITLE], 0, block.location)
        for position, block in enumerate(blocks[:2])
        if not isinstance(block, Table)
        and (position == 0 or (isinstance(block, Heading) and block.level <= 1 and not _chapters_follow(blocks)))
    ]


def _chapters_follow(blocks: Sequence[Block]) -> bool:
    return any(isinstance(block, Heading) and block.level <= 1 for block in blocks[2:])


def _citable(record: FaultRecord) -> FaultRecord:
    """With no heading above it, a fault is found by searching for its first words."""
    if record.location.heading != "":
        return record
    opening = re.split(r"\n| \| ", record.passage)[0] if record.location.row is None else record.name
    return replace(record, location=replace(record.location, heading=opening[:_LONGEST_TITLE]))


def _passed_over(found: Gathering, records: Sequence[FaultRecord]) -> Iterator[str]:
    if headers := dict.fromkeys(header for layout in found.layouts for header in layout.unread):
        yield f"the columns {_listed(list(headers), 20)}, which are only searched; {_HOW_TO_MAP}"
    for layout in found.unread[:_MOST_LISTED]:
        yield f"the table at {layout.location}, as it may not list faults: {_listed(layout.headers, 20)}"
    if (more := len(found.unread) - _MOST_LISTED) > 0:
        yield f"{more} more tables that may not list faults"
    if failed := [str(row.location) for row in found.failed_repairs]:
        yield f"{_listed(failed, _MOST_LISTED)}, where the repair did not help"
    if unlinked := [str(draft.location) for draft in found.unlinked]:
        yield f"{_listed(list(dict.fromkeys(unlinked)), _MOST_LISTED)}, where a list names codes and explains none"
    kept = {record.location.line for record in records}
    if nameless := [str(draft.location) for draft in found.drafts if draft.location.line not in kept]:
        yield f"{_listed(nameless, _MOST_LISTED)}, where nothing says which fault is meant"


def _why_nothing(found: Gathering) -> str:
    if found.layouts:
        return f"no faults found under the headers {_listed(found.layouts[0].headers, 30)}; check that it has rows"
    if found.unread:
        header = max(found.unread, key=lambda layout: len(layout.body)).headers
        return f"no faults found under the headers {_listed(header, 30)}; {_HOW_TO_MAP}"
    return "no faults found; label them with 故障现象, 可能原因 and 排除方法, or Symptom, Cause and Remedy"


def _listed(texts: Sequence[str], most: int) -> str:
    shown = ", ".join(tidy(text)[:_LONGEST_TITLE] for text in texts[:most] if text)
    return f"{shown} and {len(texts) - most} more" if len(texts) > most else shown
