"""What Paigu asks of a graph database. Ranking and reasoning sit above it."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from extraction.outline.passages import Passage
from kb.graph.model import Counts, Document, Fault, Kind, Node, Note

_BATCH = 1000


class GraphStore(Protocol):
    """Every method raises `DatabaseError` when the database is out of reach."""

    def replace_document(
        self, document: Document, faults: Sequence[Fault], passages: Sequence[Passage] = (), original: bytes = b""
    ) -> None:
        """In one transaction, put these in place of the document's earlier faults, passages and file."""

    def add_text(self, earlier: Document, document: Document, passages: Sequence[Passage], original: bytes) -> bool:
        """Like `replace_document`, but the faults stay. Does nothing, and is false, if `earlier` has since changed."""

    def remove_document(self, document_id: str) -> None: ...

    def revision(self) -> str:
        """Differs after every change of documents, and between two stores."""

    def documents(self) -> list[Document]:
        """By path."""

    def fault_ids(self, document_id: str) -> list[str]:
        """In the document's order."""

    def faults(self, ids: Sequence[str]) -> list[Fault]:
        """In the order asked for, less any that are gone."""

    def referred(self, fault_id: str) -> list[str]:
        """The ids of the faults of its document that it sends the reader to, in the order that it names them."""

    def passages(self, document_id: str, start: int = 0, stop: int | None = None) -> list[Passage]:
        """Those whose positions, counted from 0, lie in the range."""

    def original(self, document_id: str) -> bytes:
        """Its file as it was ingested, or nothing if that was not kept."""

    def faults_with(self, nodes: Sequence[Node], limit: int) -> dict[Node, list[str]]:
        """For each node, the lowest `limit` ids of faults that have an edge to it."""

    def commonest(self, kind: Kind, limit: int) -> list[tuple[str, int]]:
        """The wordings of this kind that most faults share, each with its number of faults."""

    def counts(self) -> Counts: ...

    def put_note(self, note: Note) -> None:
        """A note with the same topic and key is replaced, and their `times` are added."""

    def change_notes(self, put: Sequence[Note], delete: Sequence[tuple[str, str]] = ()) -> None:
        """In one transaction, put notes as `put_note` does, and delete others by topic and key."""

    def notes(self, topic: str, subjects: Sequence[str] | None = None, limit: int | None = None) -> list[Note]:
        """The most often given first, then by key."""

    def topics(self) -> list[str]:
        """Of the notes, in order."""

    def delete_note(self, topic: str, key: str) -> None: ...

    def close(self) -> None: ...


def document_faults(store: GraphStore, document_id: str) -> Iterator[Fault]:
    ids = store.fault_ids(document_id)
    for start in range(0, len(ids), _BATCH):
        yield from store.faults(ids[start : start + _BATCH])
