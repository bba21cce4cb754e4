"""Putting files into the graph."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from rapidfuzz.distance import Postfix

from extraction.documents import Reading, read_document
from extraction.errors import PaiguError
from extraction.faults import Extraction, Guidance
from extraction.faults.labels import Role
from extraction.folding import squeeze, tidy
from extraction.outline.passages import Passage
from extraction.readers import READERS, Progress
from extraction.records import FaultRecord
from kb.columns import column_maps, remember_columns
from kb.graph.model import Document, Fault, digest, identify
from kb.graph.store import GraphStore, document_faults
from kb.subjects import names_of
from kb.succession import follow_up, inherit_ids


class Choices(NamedTuple):
    """What the user says of a file."""

    equipment: str | None = None  # None keeps what was said last time
    columns: Mapping[str, Role] = {}
    replaces: Document | None = None


class Ingested(NamedTuple):
    document: Document
    change: Literal["added", "replaced", "moved", "unchanged"]
    passed_over: Sequence[str] = ()
    remarks: Sequence[str] = ()
    found: Mapping[str, int] = {}  # how many of its faults have codes, causes and remedies


class _Read(NamedTuple):
    document: Document
    faults: list[Fault]
    reading: Reading
    original: bytes
    earlier: Document | None


class Found(NamedTuple):
    path: Path
    passed_over: bool = False  # it lies in a folder, and is of no format that Paigu reads


def find_files(paths: Iterable[Path]) -> Iterator[Found]:
    for path in paths:
        inside = sorted(_visible_files(path))
        if any(file.suffix.lower() in READERS for file in inside):
            yield from (Found(file, file.suffix.lower() not in READERS) for file in inside)
        else:
            yield Found(path)


def _visible_files(folder: Path) -> Iterator[Path]:
    unreadable: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in names if not name.startswith((".", "~$")))
    yield from (Path(error.filename) for error in unreadable if isinstance(error, PermissionError))


class Ingester:
    """A document is known by its path, and keeps its id, and so its corrections and outcomes, when its file moves."""

    def __init__(self, store: GraphStore, extractor: Path | None = None) -> None:
        self._store, self._extractor = store, extractor
        self._by_path: dict[tuple[str, bool], Document] = {}
        self._ids: set[str] = set()
        self._alike: defaultdict[str, dict[str, Document]] = defaultdict(dict)  # by file name, and by wording
        for document in store.documents():
            self._list(document)

    def ingest(
        self, path: Path, choices: Choices | None = None, progress: Progress | None = None, *, demo: bool = False
    ) -> Ingested:
        choices = choices or Choices()
        document, faults, reading, original, earlier = self._read(path, choices, progress, demo=demo)
        extraction = reading.faults
        remember_columns(self._store, choices.columns, extraction.headers)
        remarks = [*_unmatched(choices.columns, extraction), *self._remarks(document, earlier)]
        report = extraction.passed_over, remarks, _tally(extraction.records)
        if earlier == document:
            remarks += follow_up(self._store, [fault.id for fault in faults], faults)  # it may have been cut short
            return Ingested(document, "unchanged", *report)
        earlier_ids = self._store.fault_ids(earlier.id) if earlier else []
        self._store.replace_document(document, faults, reading.passages, original)
        remarks += follow_up(self._store, earlier_ids, faults)
        if earlier:
            self._unlist(earlier)
        self._list(document)
        moved = earlier and earlier.path != document.path and not choices.replaces
        return Ingested(document, "moved" if moved else "replaced" if earlier else "added", *report)

    def preview(self, path: Path, choices: Choices, progress: Progress | None = None) -> tuple[list[Fault], list[str]]:
        """The faults that `ingest` would store, and what it would pass over."""
        read = self._read(path, choices, progress, demo=False)
        return read.faults, [*read.reading.faults.passed_over]

    def gone_from(self, folder: Path) -> list[Document]:
        """Documents that came from this folder and are no longer in it."""
        inside = _place(folder) + os.sep
        return [each for each in self._by_path.values() if each.path.startswith(inside) and is_gone(each)]

    def _read(self, path: Path, choices: Choices, progress: Progress | None, *, demo: bool) -> _Read:
        place = _place(path)
        at_place = self._by_path.get((place, demo))
        if at_place and choices.replaces and at_place.id != choices.replaces.id:
            raise PaiguError(f"{path}: it is a document already; remove that first, with `paigu documents remove`")
        earlier = choices.replaces or at_place
        equipment = tidy(choices.equipment if choices.equipment is not None else earlier.equipment if earlier else "")
        guidance = Guidance(equipment, column_maps(self._store, choices.columns), self._extractor)
        reading = read_document(path, guidance, progress)
        earlier = earlier or (None if demo else self._moved(path, reading, choices.equipment))
        if earlier and choices.equipment is None and earlier.equipment != equipment:
            equipment = earlier.equipment
            reading = read_document(path, guidance._replace(equipment=equipment), progress)
        records, original = reading.faults.records, path.read_bytes()
        names = names_of(equipment, reading.titles, reading.passages)
        document = Document(
            id=earlier.id if earlier else self._new_id(place, demo=demo),
            path=place,
            name=earlier.name if earlier and _file_name(earlier) == tidy(path.name) else self._new_name(path),
            digest=digest((records, reading.passages, names)),
            faults=len(records),
            demo=demo,
            equipment=equipment,
            wording=_wording(reading),
            passages=len(reading.passages),
            content=sha256(original).hexdigest(),
            names=names,
        )
        faults = inherit_ids(self._store, document, identify(document, records))
        return _Read(document, faults, reading, original, earlier)

    def _moved(self, path: Path, reading: Reading, equipment: str | None) -> Document | None:
        """A document whose file is gone, and all of whose text this file holds: nothing is lost by replacing it."""
        records = reading.faults.records
        told, lines = {record.passage for record in records}, _lines(reading.passages)
        alike = self._alike[_wording(reading)] | self._alike[tidy(path.name)]
        candidates = [
            document
            for document in alike.values()
            if not document.demo
            and (not equipment or document.equipment in ("", equipment))
            and document.faults <= len(records)
            and is_gone(document)
            and all(fault.record.passage in told for fault in document_faults(self._store, document.id))
            and _lines(self._store.passages(document.id)) <= lines
        ]
        return max(candidates, key=lambda document: Postfix.similarity(document.path, _place(path)), default=None)

    def _remarks(self, document: Document, earlier: Document | None) -> Iterator[str]:
        if earlier:
            if earlier.path != document.path:
                yield f"it takes the place of {earlier.path}"
            return
        if twin := next((other for other in self._alike[document.wording].values() if not other.demo), None):
            yield f"it has the same faults as {twin.path}; if one is a copy, drop it with `paigu documents remove`"
        elif namesake := next(filter(is_gone, self._alike[_file_name(document)].values()), None):
            yield (
                f"{namesake.path} is gone, but its faults are kept; if this is its new version, "
                f"run `paigu documents remove {document.id}` and ingest it again with --replaces {namesake.id}"
            )

    def _new_id(self, place: str, *, demo: bool) -> str:
        """A document that has moved away from this place still has the first of these ids."""
        return next(key for turn in count() if (key := digest((place, demo, turn))) not in self._ids)

    def _new_name(self, path: Path) -> str:
        """With as many of its folders as it takes to tell it from a namesake."""
        parts = [*map(tidy, PurePath(_place(path)).parts[1:-1]), tidy(path.name)]
        taken = {document.name for document in self._alike[parts[-1]].values() if not document.demo}
        names = ["/".join(parts[-length:]) for length in range(1, len(parts) + 1)]
        return next((name for name in names if name not in taken), names[-1])

    def _list(self, document: Document) -> None:
        self._by_path[document.path, document.demo] = document
        self._ids.add(document.id)
        for key in (_file_name(document), document.wording):
            self._alike[key][document.id] = document

    def _unlist(self, document: Document) -> None:
        self._by_path.pop((document.path, document.demo), None)
        for key in (_file_name(document), document.wording):
            self._alike[key].pop(document.id, None)


def is_gone(document: Document) -> bool:
    return not os.path.exists(document.path)  # noqa: PTH110 - Path.exists raises where a folder may not be entered


def _place(path: Path) -> str:
    return os.fsencode(path.resolve()).decode(errors="backslashreplace")


def _file_name(document: Document) -> str:
    return document.name.rpartition("/")[2]


def _wording(reading: Reading) -> str:
    return digest([record.passage for record in reading.faults.records] or [each.text for each in reading.passages])


def _lines(passages: Iterable[Passage]) -> set[str]:
    return {line for passage in passages for line in passage.text.split("\n")}


def _tally(records: Sequence[FaultRecord]) -> dict[str, int]:
    return {
        "codes": sum(bool(record.codes) for record in records),
        "causes": sum(bool(record.causes) for record in records),
        "remedies": sum(bool(record.all_remedies) for record in records),
    }


def _unmatched(columns: Iterable[str], extraction: Extraction) -> Iterator[str]:
    present = {squeeze(header) for headers in extraction.headers for header in headers}
    return (f"no column of its faults is headed {header}" for header in columns if squeeze(header) not in present)


def find_document(store: GraphStore, wanted: str) -> Document:
    """By id, path or file name."""
    documents = store.documents()
    exact = [document for document in documents if wanted in (document.id, document.path)]
    exact = exact or [document for document in documents if document.path == _place(Path(wanted))]
    matches = exact or [document for document in documents if wanted in (document.name, _file_name(document))]
    if not matches:
        raise PaiguError(f"no document is called {wanted}; `paigu documents` lists them")
    if len(matches) > 1:
        raise PaiguError(f"{len(matches)} documents are called {wanted}; give the full path or the id")
    return matches[0]
