"""One repair note, as someone pastes it into a chat."""

from pathlib import Path

from extraction.faults.drafts import to_records
from extraction.faults.entries import read_entries
from extraction.faults.labels import Role
from extraction.faults.narrative import CUES, Case, Reading
from extraction.faults.pieces import Piece, cut_at_labels
from extraction.faults.prose import read_cases
from extraction.folding import fold
from extraction.readers.blocks import Paragraph
from extraction.records import Location


def requested_note(message: str) -> str | None:
    """What follows a request to extract, which may be nothing. None if there is no such request."""
    request = CUES["extract_request"].match(fold(message))
    return message[request.end() :].strip() if request else None


def read_note(note: str, extractor: Path | None = None) -> Reading:
    """By its labels if it has them, as ingestion would; otherwise as one story."""
    lines = enumerate(filter(None, map(str.strip, note.splitlines())), 1)
    pieces = cut_at_labels([Piece(line, Paragraph(line, Location(number, number))) for number, line in lines])
    drafts = read_entries(pieces).drafts if any(piece.role for piece in pieces) else []
    labelled = [draft for draft in drafts if draft.has(Role.CAUSE, Role.REMEDY, Role.NARRATIVE)]
    if not (records := to_records(labelled, extractor)):
        return read_cases([Case(story=note)], extractor)[0]
    return Reading(
        symptoms=tuple(text for record in records for text in record.symptoms or (record.name,)),
        codes=tuple(code for record in records for code in record.codes),
        causes=tuple(cause for record in records for cause in record.causes),
        remedies=tuple(remedy for record in records for remedy in record.remedies),
        devices=tuple(part for record in records for part in record.parts),
    )
