"""Giving passages to documents that were stored in format 1, which kept faults alone. Their faults stay as they are."""

import sys
import time
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from msgspec.structs import replace

from extraction.documents import outlined
from extraction.errors import PaiguError
from extraction.folding import squeeze
from extraction.outline.lines import Line, lines_of
from extraction.outline.passages import Passage
from extraction.readers import read_file
from extraction.records import Location
from kb.graph.model import Document, digest
from kb.graph.store import GraphStore, document_faults
from kb.knowledge import Knowledge
from kb.locating import Finder
from kb.subjects import names_of

_TIED = 0.3  # of a fault's text: enough to say where it stands
_HELD = 0.8  # of all the faults' text: enough to say that the file is the one that was read
_BATCH_SECONDS = 3
_NOWHERE = Location(sys.maxsize, sys.maxsize)


class _Text(NamedTuple):
    earlier: Document
    document: Document
    passages: list[Passage]
    original: bytes


class Upgrade:
    """`folder` remembers the files that were tried in vain, so that each is read again only when it changes."""

    def __init__(self, knowledge: Knowledge, folder: Path) -> None:
        self._knowledge, self._folder = knowledge, folder

    def pending(self) -> list[Document]:
        """The smallest file first."""
        sizes = {}
        for document in self._knowledge.extracted.documents():
            if document.faults and not document.content and not document.demo:
                with suppress(OSError, ValueError):  # the file is gone, or its path is another system's
                    if not self._failure(document).exists():
                        sizes[document] = Path(document.path).stat().st_size
        return sorted(sizes, key=sizes.__getitem__)

    def run(self, progress: Callable[[int, int], None], complain: Callable[[str], None]) -> None:
        """Leaves the work to another process that is at it already. It can be cut short at any point."""
        if not self.pending():
            return
        self._folder.mkdir(exist_ok=True)
        with suppress(Timeout), FileLock(self._folder / "lock").acquire(blocking=False):
            for batch in _batches(self._texts(progress, complain)):
                with self._knowledge.changing() as store:
                    for text in batch:
                        store.add_text(*text)

    def _texts(self, progress: Callable[[int, int], None], complain: Callable[[str], None]) -> Iterator[_Text]:
        pending = self.pending()
        for number, document in enumerate(pending, 1):
            progress(number, len(pending))
            quotations = _quotations(self._knowledge.extracted, document)
            try:
                text = _read(document, quotations)
            except Exception as error:  # whatever is wrong with one file, the store must open
                with suppress(OSError):
                    self._failure(document).touch()
                complain(f"{document.path}: {error}. Only its stored faults answer until you ingest it again")
            else:
                yield text

    def _failure(self, document: Document) -> Path:
        file = Path(document.path).stat()
        return self._folder / digest((document.id, document.digest, file.st_size, file.st_mtime_ns, file.st_ctime_ns))


def _batches(texts: Iterator[_Text]) -> Iterator[list[_Text]]:
    """Files are read outside the index's lock, and many small ones share one update of the index."""
    batch, began = [], time.monotonic()
    for text in texts:
        batch.append(text)
        if time.monotonic() - began > _BATCH_SECONDS:
            yield batch
            batch, began = [], time.monotonic()
    if batch:
        yield batch


def _quotations(store: GraphStore, document: Document) -> list[str]:
    return [squeeze(fault.record.passage) for fault in document_faults(store, document.id)]


def _read(earlier: Document, quotations: Sequence[str]) -> _Text:
    path = Path(earlier.path)
    content = read_file(path)
    places, held = _places(list(lines_of(content.blocks)), quotations)
    if held < _HELD:
        raise PaiguError("it no longer holds the text that was stored")
    passages, titles = outlined(content, path, places)
    names = names_of(earlier.equipment, titles, passages)
    original = path.read_bytes()
    document = replace(
        earlier,
        digest=digest((earlier.digest, passages, names)),
        digest_before_text=earlier.digest,
        passages=len(passages),
        content=sha256(original).hexdigest(),
        names=names,
    )
    return _Text(earlier, document, passages, original)


def _places(lines: Sequence[Line], quotations: Sequence[str]) -> tuple[list[Location], float]:
    """Where each fault stands among today's lines, and the share of the faults' text that was found."""
    texts = [squeeze(line.text) for line in lines]
    starts = [0, *accumulate(map(len, texts))]
    finder = Finder("".join(texts), quotations)
    places, cursor, found = [], 0, 0.0
    for quotation in quotations:
        start, end, share = finder.find(quotation, cursor)
        found += share * len(quotation)
        own = [
            lines[n].location
            for n in range(bisect_right(starts, start) - 1, min(bisect_right(starts, end - 1), len(lines)))
            if share >= _TIED and min(end, starts[n + 1]) - max(start, starts[n]) > min(len(texts[n]), end - start) / 2
        ]
        places.append(own[0].until(own[-1]) if own else _NOWHERE)
        cursor = end if own else cursor
    return places, found / max(sum(map(len, quotations)), 1)
