"""What the index must read again. A correction renews a portion of its document, and not all of it."""

from collections import defaultdict
from collections.abc import Iterator, Set
from zlib import crc32

from kb.corrections.store import CorrectedStore
from kb.graph.model import Document, digest

_FAULTS_IN_PORTION = 100  # on average


class Portions:
    """Each portion has a version, which differs whenever any of its faults does."""

    def __init__(self, store: CorrectedStore) -> None:
        self._store = store
        before, after = store.overlay()
        documents = store.extracted.documents()
        counts = {document.id: 1 + document.faults // _FAULTS_IN_PORTION for document in documents}
        changes: defaultdict[tuple[str, int], list[object]] = defaultdict(list)
        for fault in before.values():
            portion = _portion(fault.id, counts.get(fault.document.id, 1))
            changes[fault.document.id, portion].append(after.get(fault.id, fault.id))
        self._by_document = {
            document.id: [
                f"{document.id}:{document.digest}:{portion}:{digest(changes[document.id, portion])}"
                for portion in range(counts[document.id])
            ]
            for document in documents
            if document.faults
        }
        # Corrections do not change passages: the search leaves out those of a corrected fault.
        self._of_passages = {f"{each.id}:{each.digest}:{each.name}": each for each in documents if each.passages}
        self.versions = {version for versions in self._by_document.values() for version in versions}
        self.versions |= self._of_passages.keys()

    def passages_missing_from(self, held: Set[str]) -> list[tuple[Document, str]]:
        return [(document, version) for version, document in self._of_passages.items() if version not in held]

    def missing_from(self, held: Set[str]) -> Iterator[tuple[str, str]]:
        """The id of each fault whose portion is not among those held, with that portion's version."""
        for document_id, versions in self._by_document.items():
            if not all(version in held for version in versions):
                for fault_id in self._store.fault_ids(document_id):
                    if (version := versions[_portion(fault_id, len(versions))]) not in held:
                        yield fault_id, version


def _portion(fault_id: str, count: int) -> int:
    return crc32(fault_id.encode()) % count
