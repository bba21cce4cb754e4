"""A backup: everything that a store holds, as JSON Lines that either store can take in."""

import gzip
import secrets
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from extraction.errors import PaiguError
from extraction.literature.records import Paper
from extraction.outline.passages import Passage
from extraction.records import FaultRecord
from kb.database import check_format
from kb.graph.model import Document, Fault, Note
from kb.graph.store import GraphStore, document_faults
from kb.library.store import TOPICS as LIBRARY_TOPICS
from kb.library.store import add_papers, all_papers
from kb.transfer import whole_file

FORMAT = 2
_LONGEST_LINE = 200 * 2**20
_MOST_HELD = 4 * 2**30  # unpacked: one document, and all that is not in a document
_PIECE_BYTES = 3 * 2**18
_PASSAGES_AT_ONCE = 5000
_GZIP = b"\x1f\x8b"
_REVISION_SUFFIX = "-revision"  # such a note only tells running servers that others have changed


class _Start(Struct):
    paigu_backup: int


class _DocumentLine(Struct, tag="document"):
    document: Document


class _FaultLine(Struct, tag="fault"):
    id: str
    record: FaultRecord


class _PassageLine(Struct, tag="passage"):
    passage: Passage


class _FileLine(Struct, tag="file"):
    piece: bytes


class _NoteLine(Struct, tag="note"):
    note: Note


class _PaperLine(Struct, tag="paper"):
    paper: Paper


class _VocabularyLine(Struct, tag="vocabulary"):
    text: str


class _End(Struct, tag="end"):
    lines: int


_Line = _DocumentLine | _FaultLine | _PassageLine | _FileLine | _NoteLine | _PaperLine | _VocabularyLine | _End


@dataclass
class _Stored:
    document: Document
    faults: list[Fault] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    original: bytearray = field(default_factory=bytearray)
    size: int = 0  # of its lines

    def checked(self) -> "_Stored":
        found = len(self.faults), len(self.passages), sha256(self.original).hexdigest() if self.original else ""
        if found != (self.document.faults, self.document.passages, self.document.content):
            raise ValueError(f"{self.document.name} is not whole")
        return self


@dataclass
class Backup:
    """Its documents stay in the file, and are read again one at a time."""

    path: Path
    notes: list[Note] = field(default_factory=list)
    papers: list[Paper] = field(default_factory=list)
    vocabulary: str = ""


@dataclass
class Restored:
    added: Counter[str] = field(default_factory=Counter)  # documents, passages, faults, notes and papers
    kept: list[str] = field(default_factory=list)  # what the store has otherwise, and was left as it is
    remarks: list[str] = field(default_factory=list)


def write_backup(path: Path, store: GraphStore, vocabulary: str) -> Counter[str]:
    """`store` holds the extracted facts. Returns how many of each thing were written."""
    encoder, revision = msgspec.json.Encoder(), store.revision()
    written: Counter[str] = Counter()
    with whole_file(path) as file:
        with (
            gzip.GzipFile(fileobj=file, mode="wb", compresslevel=5)
            if path.suffix == ".gz"
            else nullcontext(file) as out
        ):
            out.write(encoder.encode_lines([_Start(FORMAT)]))
            for line in _lines(store, vocabulary):
                out.write(encoder.encode_lines([line]))
                written[f"{line.__struct_config__.tag}s"] += 1
            out.write(encoder.encode_lines([_End(written.total())]))
        if store.revision() != revision:
            raise PaiguError("documents changed during the export; export again")
    return written


def _lines(store: GraphStore, vocabulary: str) -> Iterator[_Line]:
    for document in store.documents():
        if not document.demo:
            yield _DocumentLine(document)
            yield from (_FaultLine(fault.id, fault.record) for fault in document_faults(store, document.id))
            for start in range(0, document.passages, _PASSAGES_AT_ONCE):
                yield from map(_PassageLine, store.passages(document.id, start, start + _PASSAGES_AT_ONCE))
            original = store.original(document.id)
            yield from (_FileLine(original[at : at + _PIECE_BYTES]) for at in range(0, len(original), _PIECE_BYTES))
    for topic in store.topics():
        if topic not in LIBRARY_TOPICS:  # papers travel as records, so that the library can join duplicates
            yield from map(_NoteLine, store.notes(topic))
    yield from map(_PaperLine, all_papers(store))
    if vocabulary:
        yield _VocabularyLine(vocabulary)


def read_backup(path: Path) -> Backup:
    """All of it is checked before any of it is used."""
    backup = Backup(path)
    for _ in _documents(backup):
        pass
    return backup


def _documents(backup: Backup) -> Iterator[_Stored]:
    """Whatever else the file holds is put into `backup`."""
    path = backup.path
    try:
        with path.open("rb") as file:
            packed = file.peek(2).startswith(_GZIP)
            source = gzip.GzipFile(fileobj=file) if packed else file
            ids: set[str] = set()
            for stored in _parsed(iter(partial(source.readline, _LONGEST_LINE), b""), backup):
                expected = len(ids) + len(stored.faults)
                ids.update(fault.id for fault in stored.faults)
                if len(ids) != expected:
                    raise ValueError("a fault stands in it twice")
                yield stored.checked()
    except (EOFError, gzip.BadGzipFile, zlib.error, ValueError) as error:
        raise PaiguError(f"{path} is damaged or cut short ({error}); copy it again, or use another backup") from error
    except OSError as error:
        raise PaiguError(f"{path} cannot be read ({error.strerror}); check the path") from error


def _parsed(lines: Iterator[bytes], backup: Backup) -> Iterator[_Stored]:
    path = backup.path
    try:
        check_format(msgspec.json.decode(next(lines, b""), type=_Start).paigu_backup, FORMAT, str(path))
    except (ValueError, RecursionError) as error:
        raise PaiguError(
            f"{path} is not a backup from `paigu export`; to add a document, use `paigu ingest`"
        ) from error
    decoder, size = msgspec.json.Decoder(_Line), 0
    stored: _Stored | None = None
    for before, data in enumerate(lines):
        line = decoder.decode(data)
        if stored and isinstance(line, _FaultLine | _PassageLine | _FileLine):
            stored.size += len(data)
        elif stored:
            yield stored
            size -= stored.size
            stored = None
        if (size := size + len(data)) > _MOST_HELD:
            raise PaiguError(
                f"{path} needs more than {_MOST_HELD // 2**30} GB of memory, which is more than can be imported"
            )
        match line:
            case _DocumentLine(document):
                stored = _Stored(document)
            case _FaultLine(fault_id, record) if stored:
                stored.faults.append(Fault(fault_id, stored.document, record))
            case _PassageLine(passage) if stored:
                stored.passages.append(passage)
            case _FileLine(piece) if stored:
                stored.original += piece
            case _NoteLine(note):
                backup.notes.append(note)
            case _PaperLine(paper):
                backup.papers.append(paper)
            case _VocabularyLine(text):
                backup.vocabulary = text
            case _End(count) if count == before:
                next(lines, None)  # gzip checks its sum on reaching the end
                return
            case _:
                break
    raise ValueError("lines are missing")


def restore(backup: Backup, store: GraphStore, *, overwrite: bool = False) -> Restored:
    """Add what the store lacks. Where the two differ, the store's version stays unless `overwrite`."""
    restored = Restored()
    _restore_documents(backup, store, restored, overwrite=overwrite)
    _restore_notes(backup.notes, store, restored, overwrite=overwrite)
    restored.added["papers"] = add_papers(store, backup.papers).new if backup.papers else 0
    return restored


def _restore_documents(backup: Backup, store: GraphStore, restored: Restored, *, overwrite: bool) -> None:
    held = [document for document in store.documents() if not document.demo]
    by_id, by_path, by_wording = ({getattr(each, key): each for each in held} for key in ("id", "path", "wording"))
    for stored in _documents(Backup(backup.path)):
        document = stored.document
        rival = by_id.get(document.id) or by_path.get(document.path)
        if rival and rival.id == document.id and document.digest in (rival.digest, rival.digest_before_text):
            continue
        if rival and not overwrite and (rival.id, rival.digest) != (document.id, document.digest_before_text):
            restored.kept.append(f"another version of {rival.path}")
            continue
        store.replace_document(document, stored.faults, stored.passages, bytes(stored.original))
        restored.added.update(documents=1, passages=document.passages, faults=document.faults)
        if rival and rival.id != document.id:
            store.remove_document(rival.id)
        elif not rival and (twin := by_wording.get(document.wording)):
            restored.remarks.append(
                f"{document.path} has the same faults as {twin.path}; drop one with `paigu documents remove`"
            )


def _restore_notes(notes: list[Note], store: GraphStore, restored: Restored, *, overwrite: bool) -> None:
    held = {(note.topic, note.key): note for topic in {note.topic for note in notes} for note in store.notes(topic)}
    changed, revisions = [], []
    differing: Counter[str] = Counter()
    for note in notes:
        rival = held.get((note.topic, note.key))
        if rival and note.topic.endswith(_REVISION_SUFFIX):
            revisions.append(msgspec.structs.replace(note, body=secrets.token_hex(8), times=0))
        elif not rival:
            changed.append(note)
        elif rival.body != note.body and not overwrite:
            differing[note.topic] += 1
        elif rival.body != note.body or note.times > rival.times:  # the store adds times, and a second import must not
            changed.append(msgspec.structs.replace(note, times=max(0, note.times - rival.times)))
    if changed:
        store.change_notes(changed + revisions)
    restored.added["notes"] = len(changed)
    restored.kept += [f"another version of {count} notes of the kind “{topic}”" for topic, count in differing.items()]
