"""A file, read whole: its passages, and the faults that are readings of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from extraction.errors import PaiguError
from extraction.faults import Extraction, Guidance, examine
from extraction.outline import cut
from extraction.outline.passages import Passage
from extraction.outline.titles import Titles, titles_of
from extraction.readers import Content, Progress, read_file
from extraction.records import Location


class Reading(NamedTuple):
    passages: list[Passage]
    faults: Extraction
    titles: Titles


def read_document(path: Path, guidance: Guidance, progress: Progress | None = None) -> Reading:
    try:
        content = read_file(path, progress)
        faults = examine(content, path, guidance)
        passages, titles = outlined(content, path, [record.location for record in faults.records])
    except PaiguError as error:
        raise PaiguError(f"{path}: {error}") from error
    return Reading(passages, faults, titles)


def outlined(content: Content, path: Path, places: Sequence[Location]) -> tuple[list[Passage], Titles]:
    """`places` are those of its faults."""
    if not (passages := cut(content.blocks, places)):
        raise PaiguError(content.omissions[0] if content.omissions else "it has no text; check that it was saved")
    first_fault = min((place.line for place in places), default=None)
    return passages, titles_of(path.stem, content.blocks, content.furniture, first_fault)
