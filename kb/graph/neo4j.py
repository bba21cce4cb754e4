"""Neo4j as the store of record. Every node of Paigu's carries the label `Paigu`; no other node is touched."""

import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

import msgspec
from neo4j import GraphDatabase, ManagedTransaction, NotificationMinimumSeverity
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from extraction.outline.passages import Passage
from extraction.records import Location
from kb.database import DatabaseError, check_format
from kb.graph.model import (
    RELATIONS,
    Counts,
    Document,
    Edge,
    Fault,
    Kind,
    Node,
    Note,
    as_json,
    bare_record,
    details_of,
    digest,
    edges_of,
    links_of,
    with_edges,
)

T = TypeVar("T")

_BATCH = 5000
_PIECE_BYTES = 2**20
# `_MIGRATIONS[n]` takes format n to n + 1. A change of schema cannot share a transaction with one of data, so a
# migration may be cut short: each statement must be safe to run again.
_MIGRATIONS = [
    [
        "CREATE CONSTRAINT paigu_key IF NOT EXISTS FOR (n:Paigu) REQUIRE n.key IS UNIQUE",
        "CREATE INDEX paigu_note IF NOT EXISTS FOR (n:PaiguNote) ON (n.topic, n.subject)",
        "CREATE INDEX paigu_check IF NOT EXISTS FOR ()-[r:CONFIRMED_BY]-() ON (r.paigu_fault)",
        "CREATE INDEX paigu_remedy IF NOT EXISTS FOR ()-[r:FIXED_BY]-() ON (r.paigu_fault)",
        "CALL db.awaitIndexes()",
    ],
    [],  # passages and files: an older Paigu would leave them behind when it replaced their document
]


def _match(name: str, key: str) -> str:
    """With statistics from when the database was empty, the planner would scan every key."""
    return f"MATCH ({name}:Paigu {{key: {key}}}) USING INDEX SEEK {name}:Paigu(key)"


_META = _match("meta", "'meta'")
_DOCUMENT = _match("document", "$document")
_OF_DOCUMENT = f"{_DOCUMENT} MATCH (document)<-[:DESCRIBED_IN]-(fault:Paigu)"
# The edges that start at a cause are found by index: a common cause has thousands, of other faults.
# Without the hints the planner may scan the whole index for each fault.
_EDGES = """CALL (fault) {
        MATCH (fault)-[edge]->(target:Paigu) WHERE edge.paigu_fault = fault.key RETURN edge, target, null AS cause
        UNION ALL WITH fault.key AS key MATCH (origin)-[edge:FIXED_BY {paigu_fault: key}]->(target)
        USING INDEX SEEK edge:FIXED_BY(paigu_fault) WHERE origin:Cause RETURN edge, target, origin.text AS cause
        UNION ALL WITH fault.key AS key MATCH (origin)-[edge:CONFIRMED_BY {paigu_fault: key}]->(target)
        USING INDEX SEEK edge:CONFIRMED_BY(paigu_fault) WHERE origin:Cause RETURN edge, target, origin.text AS cause}"""

# Failures are raised and reported in one line; the driver would also log each attempt.
logging.getLogger("neo4j").setLevel(logging.CRITICAL)


class Neo4jStore:
    """`url` is neo4j://[user[:password]@]host[:port][/database], or any other scheme that the driver takes."""

    def __init__(self, url: str, password: str = "") -> None:
        self._address = "PAIGU_GRAPH"
        with self._errors():
            parts = urlsplit(url)
            self._address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
            self._database = parts.path.strip("/") or None
            password = password or unquote(parts.password or "")
            self._driver = GraphDatabase.driver(
                self._address,
                auth=(unquote(parts.username or "neo4j"), password) if password else None,
                connection_timeout=3,
                connection_acquisition_timeout=5,
                max_transaction_retry_time=0.5,
                liveness_check_timeout=1,
                notifications_min_severity=NotificationMinimumSeverity.OFF,
                telemetry_disabled=True,
            )
        try:
            self._prepare()
        except DatabaseError:
            self.close()
            raise

    def _prepare(self) -> None:
        stored = self._run("MATCH (meta:Paigu {key: 'meta'}) RETURN meta.format")
        version = stored[0][0] if stored else 0
        check_format(version, len(_MIGRATIONS), self._address)
        for reached, statements in enumerate(_MIGRATIONS[version:], version + 1):
            for statement in statements:
                self._run(statement)
            self._run(
                """MERGE (meta:Paigu {key: 'meta'}) ON CREATE SET meta:PaiguStore, meta.revision = $token
                   SET meta.format = $format""",
                format=reached,
                token=secrets.token_hex(8),
            )

    def replace_document(
        self, document: Document, faults: Sequence[Fault], passages: Sequence[Passage] = (), original: bytes = b""
    ) -> None:
        def replace(transaction: ManagedTransaction) -> None:
            unlinked = _unlink(transaction, document.id)
            _put_document(transaction, document)
            _insert(transaction, document, faults)
            _replace_text(transaction, document.id, passages, original)
            _sweep(transaction, unlinked)

        self._write(replace)

    def add_text(self, earlier: Document, document: Document, passages: Sequence[Passage], original: bytes) -> bool:
        def add(transaction: ManagedTransaction) -> bool:
            _begin_change(transaction)
            stored = transaction.run(f"{_DOCUMENT} RETURN properties(document)", document=earlier.id).value()
            if msgspec.convert(stored, list[Document]) != [earlier]:
                return False
            _put_document(transaction, document)
            _replace_text(transaction, document.id, passages, original)
            return True

        return self._write(add)

    def remove_document(self, document_id: str) -> None:
        def remove(transaction: ManagedTransaction) -> None:
            unlinked = _unlink(transaction, document_id)
            _replace_text(transaction, document_id, (), b"")
            transaction.run(f"{_DOCUMENT} WHERE document:Document DETACH DELETE document", document=document_id)
            _sweep(transaction, unlinked)

        self._write(remove)

    def revision(self) -> str:
        if not (rows := self._run(f"{_META} RETURN meta.revision")):
            self._prepare()  # the database was emptied under us
            return self.revision()
        return str(rows[0][0])

    def documents(self) -> list[Document]:
        rows = self._run("MATCH (document:Paigu:Document) RETURN properties(document) ORDER BY document.path")
        return [msgspec.convert(fields, Document) for (fields,) in rows]

    def fault_ids(self, document_id: str) -> list[str]:
        rows = self._run(f"{_OF_DOCUMENT} RETURN fault.key ORDER BY fault.position", document=document_id)
        return [key for (key,) in rows]

    def faults(self, ids: Sequence[str]) -> list[Fault]:
        if not ids:
            return []
        rows = self._run(
            f"""UNWIND $ids AS id {_match("fault", "id")} MATCH (fault)-[:DESCRIBED_IN]->(document:Paigu)
                OPTIONAL {_EDGES}
                WITH fault, document, collect([edge.position, target.kind, target.text, cause]) AS edges
                RETURN properties(fault), properties(document), [edge IN edges WHERE edge[0] IS NOT NULL]""",
            ids=list(set(ids)),
        )
        found = {}
        for fault, document, edges in rows:
            place = msgspec.convert(fault, Location)
            bare = bare_record(fault["name"], place, fault["section"], fault["passage"], fault.get("details", "{}"))
            facts = (Edge(Node(Kind(kind), text), cause) for _, kind, text, cause in sorted(edges))
            found[fault["key"]] = Fault(fault["key"], msgspec.convert(document, Document), with_edges(bare, facts))
        return [found[fault_id] for fault_id in ids if fault_id in found]

    def referred(self, fault_id: str) -> list[str]:
        query = "MATCH (fault)-[link:REFERS_TO]->(target:Paigu) RETURN target.key ORDER BY link.position"
        return [key for (key,) in self._run(f"{_match('fault', '$fault')} {query}", fault=fault_id)]

    def passages(self, document_id: str, start: int = 0, stop: int | None = None) -> list[Passage]:
        rows = self._run(
            f"""{_DOCUMENT} WITH coalesce(document.passages, 0) AS held
                UNWIND range($start, CASE WHEN $stop < held THEN $stop ELSE held END - 1) AS position
                {_match("passage", "$document + '-passage-' + position")} RETURN passage.fields ORDER BY position""",
            document=document_id,
            start=start,
            stop=stop,
        )
        return [msgspec.json.decode(fields, type=Passage) for (fields,) in rows]

    def original(self, document_id: str) -> bytes:
        query = (
            f"{_DOCUMENT} MATCH (document)<-[:PART_OF]-(piece:PaiguFile) RETURN piece.content ORDER BY piece.position"
        )
        return b"".join(content for (content,) in self._run(query, document=document_id))

    def faults_with(self, nodes: Sequence[Node], limit: int) -> dict[Node, list[str]]:
        rows = self._run(
            f"""UNWIND $keys AS key {_match("node", "key")} RETURN key, COLLECT {{
                   MATCH (node)<-[edge]-(:Paigu) WHERE edge.paigu_fault IS NOT NULL
                   RETURN DISTINCT edge.paigu_fault AS id ORDER BY id LIMIT $limit}}""",
            keys=[node.key for node in nodes],
            limit=limit,
        )
        holders = {row[0]: row[1] for row in rows}
        return {node: holders.get(node.key, []) for node in nodes}

    def commonest(self, kind: Kind, limit: int) -> list[tuple[str, int]]:
        rows = self._run(
            f"""MATCH (node:Paigu:{kind})<-[edge:{RELATIONS[kind]}]-(:Paigu)
                RETURN node.text AS text, count(DISTINCT edge.paigu_fault) AS faults
                ORDER BY faults DESC, text LIMIT $limit""",
            limit=limit,
        )
        return [(text, faults) for text, faults in rows]

    def counts(self) -> Counts:
        rows = self._run(
            """MATCH (node:Paigu) WHERE node.kind IS NOT NULL
               RETURN node.kind, count(*), sum(COUNT { (node)<-[edge]-(:Paigu) WHERE type(edge) IN $relations })""",
            relations=list(RELATIONS.values()),
        )
        return Counts.of({kind: nodes for kind, nodes, _ in rows}, {kind: edges for kind, _, edges in rows})

    def put_note(self, note: Note) -> None:
        self.change_notes([note])

    def change_notes(self, put: Sequence[Note], delete: Sequence[tuple[str, str]] = ()) -> None:
        def change(transaction: ManagedTransaction) -> None:
            for start in range(0, len(put), _BATCH):
                transaction.run(
                    """UNWIND $rows AS row MERGE (note:Paigu {key: row[0]})
                       SET note:PaiguNote, note.topic = row[1], note.name = row[2], note.subject = row[3],
                           note.body = row[4]
                       SET note.times = coalesce(note.times, 0) + row[5]""",
                    rows=[
                        [_note_key(note.topic, note.key), *msgspec.structs.astuple(note)]
                        for note in put[start : start + _BATCH]
                    ],
                )
            if keys := [_note_key(*name) for name in delete]:
                transaction.run("UNWIND $keys AS key MATCH (note:Paigu {key: key}) DETACH DELETE note", keys=keys)

        self._write(change)

    def notes(self, topic: str, subjects: Sequence[str] | None = None, limit: int | None = None) -> list[Note]:
        rows = self._run(
            f"""MATCH (note:PaiguNote {{topic: $topic}})
                WHERE note.subject {"IS NOT NULL" if subjects is None else "IN $subjects"}
                RETURN note.topic, note.name, note.subject, note.body, note.times
                ORDER BY note.times DESC, note.name {"" if limit is None else "LIMIT $limit"}""",
            topic=topic,
            subjects=list(subjects or ()),
            limit=limit,
        )
        return [Note(*row) for row in rows]

    def topics(self) -> list[str]:
        return [topic for (topic,) in self._run("MATCH (note:PaiguNote) RETURN DISTINCT note.topic AS t ORDER BY t")]

    def delete_note(self, topic: str, key: str) -> None:
        self.change_notes([], [(topic, key)])

    def close(self) -> None:
        self._driver.close()

    def _write(self, work: Callable[[ManagedTransaction], T]) -> T:
        with self._errors(), self._driver.session(database=self._database) as session:
            return session.execute_write(work)

    def _run(self, query: str, **parameters: Any) -> list[list[Any]]:
        """One round trip, where a managed transaction takes three. These queries can all be run twice."""
        with self._errors(), self._driver.session(database=self._database) as session:
            try:
                return session.run(query, parameters).values()
            except (DriverError, Neo4jError) as error:
                if not error.is_retryable():
                    raise
                return session.execute_write(lambda transaction: transaction.run(query, parameters).values())

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            raise DatabaseError(
                f"Neo4j at {self._address} refused the user name or password; set PAIGU_GRAPH_PASSWORD"
            ) from error
        except Neo4jError as error:
            reason = " ".join(str(error.message).split())
            too_large = "OutOfMemory" in (error.code or "")
            way_out = "split the document, or give Neo4j more heap" if too_large else "check the server and try again"
            raise DatabaseError(f"Neo4j at {self._address} failed ({reason}); {way_out}") from error
        except (ConfigurationError, ValueError) as error:
            raise DatabaseError("PAIGU_GRAPH is not a usable address; write it as neo4j://HOST:7687") from error
        except DriverError as error:
            raise DatabaseError(
                f"Neo4j at {self._address} cannot be reached; start it, or check PAIGU_GRAPH"
            ) from error


def _note_key(topic: str, key: str) -> str:
    return digest(("note", topic, key))


def _begin_change(transaction: ManagedTransaction) -> None:
    """Writing the revision first takes its lock, so writers go one at a time."""
    transaction.run(f"{_META} SET meta.revision = $token", token=secrets.token_hex(8))


def _unlink(transaction: ManagedTransaction, document_id: str) -> list[str]:
    """Delete the document's edges, and return the element ids of the nodes that they joined."""
    _begin_change(transaction)
    transaction.run(f"{_OF_DOCUMENT} MATCH (fault)-[link:REFERS_TO]->(:Paigu) DELETE link", document=document_id)
    targets = transaction.run(
        f"{_OF_DOCUMENT} {_EDGES} DELETE edge RETURN DISTINCT elementId(target)", document=document_id
    ).value()
    faults = transaction.run(
        f"{_DOCUMENT} MATCH (document)<-[edge:DESCRIBED_IN]-(fault:Paigu) DELETE edge RETURN elementId(fault)",
        document=document_id,
    ).value()
    return [*faults, *targets]


def _sweep(transaction: ManagedTransaction, unlinked: Sequence[str]) -> None:
    """Nodes are deleted last: each index lookup in a transaction copies the set of all nodes deleted so far."""
    for start in range(0, len(unlinked), _BATCH):
        transaction.run(
            """UNWIND $ids AS id MATCH (node) WHERE elementId(node) = id
               AND NOT CASE WHEN node:Fault THEN EXISTS { (node)-[:DESCRIBED_IN]->() } ELSE EXISTS { (node)--() } END
               DETACH DELETE node""",
            ids=unlinked[start : start + _BATCH],
        )


def _put_document(transaction: ManagedTransaction, document: Document) -> None:
    transaction.run(
        "MERGE (document:Paigu {key: $row.id}) SET document:Document, document.kind = 'Document', document += $row",
        row=msgspec.to_builtins(document),
    )


def _insert(transaction: ManagedTransaction, document: Document, faults: Sequence[Fault]) -> None:
    def unwind(rows: Sequence[object], query: str) -> None:
        for start in range(0, len(rows), _BATCH):
            transaction.run(f"UNWIND $rows AS row {query}", rows=rows[start : start + _BATCH], document=document.id)

    unwind(
        [_properties(fault, position) for position, fault in enumerate(faults)],
        f"""{_DOCUMENT}
           MERGE (fault:Paigu {{key: row.key}}) SET fault:Fault, fault = row
           CREATE (fault)-[:DESCRIBED_IN]->(document)""",
    )
    unwind(
        [*links_of(faults)],
        f"""{_match("fault", "row[0]")} {_match("target", "row[2]")}
            CREATE (fault)-[:REFERS_TO {{position: row[1]}}]->(target)""",
    )
    nodes: defaultdict[Kind, dict[str, str]] = defaultdict(dict)
    edges: defaultdict[Kind, list[list[object]]] = defaultdict(list)
    for fault in faults:
        for position, (target, cause) in enumerate(edges_of(fault.record)):
            origin = fault.id if cause is None else Node(Kind.CAUSE, cause).key
            nodes[target.kind][target.key] = target.text
            edges[target.kind].append([origin, target.key, fault.id, position])
    for kind, texts in nodes.items():
        unwind(
            [list(pair) for pair in texts.items()],
            f"MERGE (node:Paigu {{key: row[0]}}) ON CREATE SET node:{kind}, node.kind = '{kind}', node.text = row[1]",
        )
    for kind, rows in edges.items():
        unwind(
            rows,
            f"""{_match("origin", "row[0]")} {_match("target", "row[1]")}
                CREATE (origin)-[:{RELATIONS[kind]} {{paigu_fault: row[2], position: row[3]}}]->(target)""",
        )


def _replace_text(
    transaction: ManagedTransaction, document_id: str, passages: Sequence[Passage], original: bytes
) -> None:
    """Parts are overwritten, and only the spare ones deleted, for the reason that `_sweep` gives."""

    def put(label: str, name: str, rows: Sequence[dict[str, object]]) -> None:
        transaction.run(
            f"""{_DOCUMENT} UNWIND $rows AS row MERGE (part:Paigu {{key: $document + '-{name}-' + row.position}})
                SET part += row WITH document, part WHERE NOT part:{label}
                SET part:{label} CREATE (part)-[:PART_OF]->(document)""",
            rows=rows,
            document=document_id,
        )

    for start in range(0, len(passages), _BATCH):
        placed = enumerate(passages[start : start + _BATCH], start)
        put("Passage", "passage", [{"position": at, "fields": as_json(passage)} for at, passage in placed])
    for start in range(0, len(original), _PIECE_BYTES):
        put("PaiguFile", "file", [{"position": start, "content": original[start : start + _PIECE_BYTES]}])
    transaction.run(
        f"""{_DOCUMENT} MATCH (document)<-[:PART_OF]-(part:Paigu)
            WHERE part.position >= CASE WHEN part:Passage THEN $passages ELSE $size END DETACH DELETE part""",
        document=document_id,
        passages=len(passages),
        size=len(original),
    )


def _properties(fault: Fault, position: int) -> dict[str, object]:
    record = fault.record
    described = {"name": record.name, "section": record.section, "passage": record.passage}
    return {
        "key": fault.id,
        "kind": Kind.FAULT.value,
        "position": position,
        **described,
        "details": as_json(details) if (details := details_of(record)) else None,
        **msgspec.to_builtins(record.location),
    }
