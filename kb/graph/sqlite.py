"""The embedded store."""

import json
import secrets
import sqlite3
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec

from extraction.outline.passages import Passage
from extraction.records import Location
from kb.database import Database
from kb.graph.model import (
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
    edges_of,
    links_of,
    with_edges,
)

_MIGRATIONS = [
    [
        "CREATE TABLE revision (token TEXT NOT NULL)",
        "INSERT INTO revision VALUES (hex(randomblob(8)))",
        "CREATE TABLE documents (id TEXT PRIMARY KEY, path TEXT NOT NULL, fields TEXT NOT NULL)",
        """CREATE TABLE faults (
            id TEXT PRIMARY KEY, document TEXT NOT NULL, position INTEGER NOT NULL,
            name TEXT NOT NULL, location TEXT NOT NULL, section TEXT NOT NULL, passage TEXT NOT NULL)""",
        "CREATE INDEX faults_by_document ON faults (document, position)",
        "CREATE TABLE nodes (key TEXT PRIMARY KEY, kind TEXT NOT NULL, text TEXT NOT NULL) WITHOUT ROWID",
        "CREATE INDEX nodes_by_kind ON nodes (kind)",
        """CREATE TABLE edges (
            fault TEXT NOT NULL, position INTEGER NOT NULL, target TEXT NOT NULL, cause TEXT,
            PRIMARY KEY (fault, position)) WITHOUT ROWID""",
        "CREATE INDEX edges_by_target ON edges (target, fault)",
        """CREATE TABLE notes (
            topic TEXT NOT NULL, key TEXT NOT NULL, subject TEXT NOT NULL, body TEXT NOT NULL, times INTEGER NOT NULL,
            PRIMARY KEY (topic, key))""",
        "CREATE INDEX notes_by_subject ON notes (topic, subject)",
    ],
    [
        """CREATE TABLE passages (
            document TEXT NOT NULL, position INTEGER NOT NULL, fields TEXT NOT NULL,
            PRIMARY KEY (document, position))""",
        "CREATE TABLE originals (document TEXT PRIMARY KEY, content BLOB NOT NULL)",
    ],
    ["ALTER TABLE faults ADD details TEXT NOT NULL DEFAULT '{}'"],
    [
        """CREATE TABLE links (
            fault TEXT NOT NULL, position INTEGER NOT NULL, target TEXT NOT NULL,
            PRIMARY KEY (fault, position)) WITHOUT ROWID"""
    ],
]
_IN_LIST = "IN (SELECT value FROM json_each(?))"


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, _MIGRATIONS)

    def replace_document(
        self, document: Document, faults: Sequence[Fault], passages: Sequence[Passage] = (), original: bytes = b""
    ) -> None:
        edges = [(fault.id, *placed) for fault in faults for placed in enumerate(edges_of(fault.record))]
        keys = {node: node.key for node in {edge.target for _, _, edge in edges}}
        with self._database.transaction() as connection:
            _remove(connection, document.id)
            _insert_text(connection, document, passages, original)
            connection.executemany(
                "INSERT INTO faults VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    (
                        fault.id,
                        document.id,
                        position,
                        record.name,
                        as_json(record.location),
                        record.section,
                        record.passage,
                        as_json(details_of(record)),
                    )
                    for position, fault in enumerate(faults)
                    for record in [fault.record]
                ),
            )
            connection.executemany("INSERT INTO links VALUES (?, ?, ?)", links_of(faults))
            connection.executemany(
                "INSERT OR IGNORE INTO nodes VALUES (?, ?, ?)", ((key, *node) for node, key in keys.items())
            )
            connection.executemany(
                "INSERT INTO edges VALUES (?, ?, ?, ?)",
                (
                    (fault, position, keys[target], cause and keys[Node(Kind.CAUSE, cause)])
                    for fault, position, (target, cause) in edges
                ),
            )

    def add_text(self, earlier: Document, document: Document, passages: Sequence[Passage], original: bytes) -> bool:
        with self._database.transaction() as connection:
            rows = connection.execute("SELECT fields FROM documents WHERE id = ?", (earlier.id,))
            if [msgspec.json.decode(fields, type=Document) for (fields,) in rows] != [earlier]:
                return False
            _remove_text(connection, earlier.id)
            _insert_text(connection, document, passages, original)
            return True

    def remove_document(self, document_id: str) -> None:
        with self._database.transaction() as connection:
            _remove(connection, document_id)

    def revision(self) -> str:
        return str(self._database.rows("SELECT token FROM revision")[0][0])

    def documents(self) -> list[Document]:
        rows = self._database.rows("SELECT fields FROM documents ORDER BY path")
        return [msgspec.json.decode(fields, type=Document) for (fields,) in rows]

    def fault_ids(self, document_id: str) -> list[str]:
        rows = self._database.rows("SELECT id FROM faults WHERE document = ? ORDER BY position", document_id)
        return [fault_id for (fault_id,) in rows]

    def faults(self, ids: Sequence[str]) -> list[Fault]:
        rows = self._database.rows(
            f"""SELECT faults.id, documents.fields, name, location, section, passage, details, (
                    SELECT json_group_array(json_array(edges.position, target.kind, target.text, cause.text))
                    FROM edges JOIN nodes target ON target.key = edges.target
                    LEFT JOIN nodes cause ON cause.key = edges.cause WHERE edges.fault = faults.id)
                FROM faults JOIN documents ON documents.id = faults.document WHERE faults.id {_IN_LIST}""",
            as_json(ids),
        )
        found = {}
        for fault_id, document, name, location, section, passage, details, edges in rows:
            bare = bare_record(name, msgspec.json.decode(location, type=Location), section, passage, details)
            facts = (Edge(Node(Kind(kind), text), cause) for _, kind, text, cause in sorted(json.loads(edges)))
            found[fault_id] = Fault(fault_id, msgspec.json.decode(document, type=Document), with_edges(bare, facts))
        return [found[fault_id] for fault_id in ids if fault_id in found]

    def referred(self, fault_id: str) -> list[str]:
        rows = self._database.rows("SELECT target FROM links WHERE fault = ? ORDER BY position", fault_id)
        return [target for (target,) in rows]

    def passages(self, document_id: str, start: int = 0, stop: int | None = None) -> list[Passage]:
        rows = self._database.rows(
            "SELECT fields FROM passages WHERE document = ? AND position >= ? AND position < ? ORDER BY position",
            document_id,
            start,
            sys.maxsize if stop is None else stop,
        )
        return [msgspec.json.decode(fields, type=Passage) for (fields,) in rows]

    def original(self, document_id: str) -> bytes:
        rows = self._database.rows("SELECT content FROM originals WHERE document = ?", document_id)
        return bytes(rows[0][0]) if rows else b""

    def faults_with(self, nodes: Sequence[Node], limit: int) -> dict[Node, list[str]]:
        query = "SELECT DISTINCT fault FROM edges WHERE target = ? ORDER BY fault LIMIT ?"
        return {node: [fault for (fault,) in self._database.rows(query, node.key, limit)] for node in nodes}

    def commonest(self, kind: Kind, limit: int) -> list[tuple[str, int]]:
        return self._database.rows(
            """SELECT text, count(DISTINCT fault) AS faults FROM nodes JOIN edges ON target = key
               WHERE kind = ? GROUP BY key ORDER BY faults DESC, text LIMIT ?""",
            kind,
            limit,
        )

    def counts(self) -> Counts:
        nodes = dict(self._database.rows("SELECT kind, count(*) FROM nodes GROUP BY kind"))
        edges = dict(self._database.rows("SELECT kind, count(*) FROM nodes JOIN edges ON target = key GROUP BY kind"))
        [(documents, faults)] = self._database.rows("SELECT (SELECT count(*) FROM documents), count(*) FROM faults")
        return Counts.of(nodes | {Kind.DOCUMENT: documents, Kind.FAULT: faults}, edges | {Kind.DOCUMENT: faults})

    def put_note(self, note: Note) -> None:
        self.change_notes([note])

    def change_notes(self, put: Sequence[Note], delete: Sequence[tuple[str, str]] = ()) -> None:
        with self._database.transaction() as connection:
            connection.executemany(
                """INSERT INTO notes VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                   SET subject = excluded.subject, body = excluded.body, times = times + excluded.times""",
                map(msgspec.structs.astuple, put),
            )
            connection.executemany("DELETE FROM notes WHERE topic = ? AND key = ?", delete)

    def notes(self, topic: str, subjects: Sequence[str] | None = None, limit: int | None = None) -> list[Note]:
        condition, values = ("", []) if subjects is None else (f"AND subject {_IN_LIST}", [as_json(subjects)])
        query = f"SELECT * FROM notes WHERE topic = ? {condition} ORDER BY times DESC, key LIMIT ?"
        return [Note(*row) for row in self._database.rows(query, topic, *values, -1 if limit is None else limit)]

    def topics(self) -> list[str]:
        return [topic for (topic,) in self._database.rows("SELECT DISTINCT topic FROM notes ORDER BY topic")]

    def delete_note(self, topic: str, key: str) -> None:
        self.change_notes([], [(topic, key)])

    def close(self) -> None:
        self._database.close()


def _insert_text(
    connection: sqlite3.Connection, document: Document, passages: Sequence[Passage], original: bytes
) -> None:
    connection.execute("INSERT INTO documents VALUES (?, ?, ?)", (document.id, document.path, as_json(document)))
    connection.execute("INSERT INTO originals VALUES (?, ?)", (document.id, original))
    connection.executemany(
        "INSERT INTO passages VALUES (?, ?, ?)",
        ((document.id, position, as_json(passage)) for position, passage in enumerate(passages)),
    )


def _remove(connection: sqlite3.Connection, document_id: str) -> None:
    targets = connection.execute(
        "DELETE FROM edges WHERE fault IN (SELECT id FROM faults WHERE document = ?) RETURNING target", (document_id,)
    )
    connection.executemany(
        "DELETE FROM nodes WHERE key = ? AND NOT EXISTS (SELECT 1 FROM edges WHERE target = key)", set(targets)
    )
    connection.execute("DELETE FROM links WHERE fault IN (SELECT id FROM faults WHERE document = ?)", (document_id,))
    connection.execute("DELETE FROM faults WHERE document = ?", (document_id,))
    _remove_text(connection, document_id)


def _remove_text(connection: sqlite3.Connection, document_id: str) -> None:
    for table in ("passages", "originals"):
        connection.execute(f"DELETE FROM {table} WHERE document = ?", (document_id,))
    connection.execute("DELETE FROM documents WHERE id = ?", (document_id,))
    connection.execute("UPDATE revision SET token = ?", (secrets.token_hex(8),))
