"""Whatever befalls an ingest, its document is wholly old or wholly new."""

import random
import re
import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from kb.database import Database, DatabaseError
from kb.graph import neo4j as neo4j_store
from kb.graph.store import document_faults
from kb.ingest import Ingester
from tests.running import Paigu

FAULTS = 300
# Nearly all of this program's time goes on writing, so that is where a signal finds it.
WRITER = """
import itertools, sys
from pathlib import Path
from bot.settings import load_settings
from kb.graph import open_store
from kb.graph.model import identify
from msgspec.structs import replace
from extraction.documents import read_document
from extraction.faults import Guidance
settings = load_settings()
store = open_store(settings.home, settings.graph, settings.graph_password)
[document] = store.documents()
versions = [(path, read_document(path, Guidance())) for path in map(Path, sys.argv[1:])]
for path, reading in itertools.cycle(versions):
    version = replace(document, digest=path.name, passages=len(reading.passages))
    store.replace_document(version, identify(version, reading.faults.records), reading.passages, path.read_bytes())
    print(flush=True)
"""


def version(path, word):
    rows = (f"E{n},{word}{n},{word}原因{n},{word}处理{n}\n" for n in range(FAULTS))
    path.write_text("代码,名称,原因,处理\n" + "".join(rows), "utf-8")
    return path


def word_of(store):
    """The one version that the store holds, with nothing left of any other."""
    [document] = store.documents()
    records = [fault.record for fault in document_faults(store, document.id)]
    [word] = {text[0] for each in records for text in (each.name, each.causes[0].text, *each.all_remedies)}
    assert len(records) == FAULTS
    for text in ("\n".join(each.text for each in store.passages(document.id)), store.original(document.id).decode()):
        assert re.findall(r"(.)原因\d", text) == [word] * FAULTS
    assert sum(store.counts().entities.values()) == 4 * FAULTS + 1
    return word


@pytest.fixture
def paigu(store, request, tmp_path):
    """The command on `store`, which holds the version 旧."""
    Ingester(store).ingest(version(tmp_path / "a.csv", "旧"))
    if not isinstance(store, neo4j_store.Neo4jStore):
        return Paigu(tmp_path)
    server = request.getfixturevalue("neo4j")
    return Paigu(tmp_path, graph=server.url, graph_password=server.password)


def test_two_writers_killed_at_any_moment(store, paigu, tmp_path):
    chance = random.Random(0)
    for _ in range(2):
        pairs = ([version(tmp_path / f"{word}.csv", word) for word in words] for words in ("甲乙", "丙丁"))
        commands = ([sys.executable, "-c", WRITER, *files] for files in pairs)
        writers = [subprocess.Popen(command, env=paigu.environment, stdout=subprocess.PIPE) for command in commands]
        try:
            assert all(writer.stdout.readline() for writer in writers)
            time.sleep(chance.uniform(0, 0.3))
            assert [writer.poll() for writer in writers] == [None, None]
        finally:
            for writer in writers:
                writer.kill()
                writer.communicate()
        store.remove_document("none")  # waits for a commit that was already on its way
        assert word_of(store) in "甲乙丙丁"
    paigu.run("ingest", version(tmp_path / "a.csv", "新"))
    assert word_of(store) == "新"


def test_two_ingests_at_once(store, paigu, tmp_path):
    command = paigu.command("ingest", version(tmp_path / "a.csv", "新"))
    both = [subprocess.Popen(command, env=paigu.environment, stdout=subprocess.PIPE) for _ in range(2)]
    assert sorted(b"unchanged" in process.communicate()[0] for process in both) == [False, True]
    assert word_of(store) == "新"


def test_a_full_disk(store, paigu, tmp_path):
    """With Neo4j it is the index's disk that is full."""

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (34_000, 34_000))

    done = paigu.run("ingest", version(tmp_path / "a.csv", "新"), check=False, preexec_fn=fill_disk)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert "disk" in done.stderr.splitlines()[-1]
    assert word_of(store) == ("新" if "replaced" in done.stdout else "旧")


def test_a_write_that_the_database_refuses_part_way(store, paigu, tmp_path, request):
    if not isinstance(store, neo4j_store.Neo4jStore):
        with closing(sqlite3.connect(tmp_path / "graph.sqlite")) as connection:
            connection.execute("CREATE TRIGGER full BEFORE INSERT ON edges BEGIN SELECT RAISE(ABORT, 'full'); END")
    else:
        store._run("CREATE CONSTRAINT full FOR ()-[r:CAUSED_BY]-() REQUIRE r.paigu_fault IS UNIQUE")
        request.addfinalizer(lambda: store._run("DROP CONSTRAINT full"))
    with version(tmp_path / "a.csv", "新").open("a", encoding="utf-8") as file:
        file.write("E,末,一；二,末\n")
    with pytest.raises(DatabaseError):
        Ingester(store).ingest(tmp_path / "a.csv")
    assert word_of(store) == "旧"


FIRST, SECOND = ["CREATE TABLE t (a)"], ["ALTER TABLE t ADD b DEFAULT 2"]


def test_sqlite_migrates_wholly_or_not_at_all(tmp_path):
    with closing(Database(tmp_path / "d", [FIRST])) as database:
        database.rows("INSERT INTO t VALUES (1)")
    with pytest.raises(DatabaseError):
        Database(tmp_path / "d", [FIRST, [*SECOND, "nonsense"]])
    with closing(Database(tmp_path / "d", [FIRST, SECOND])) as database:
        assert database.rows("SELECT * FROM t") == [(1, 2)]
    with pytest.raises(DatabaseError, match="newer Paigu"):
        Database(tmp_path / "d", [FIRST])


def test_neo4j_migrates_once(neo4j, tmp_path, monkeypatch):
    with closing(neo4j_store.Neo4jStore(neo4j.url, neo4j.password)) as store:
        Ingester(store).ingest(version(tmp_path / "a.csv", "旧"))
    step = ["MATCH (document:Paigu:Document) SET document.name = document.name + '!'"]
    monkeypatch.setattr(neo4j_store, "_MIGRATIONS", [*neo4j_store._MIGRATIONS, step])
    for _ in range(2):
        with closing(neo4j_store.Neo4jStore(neo4j.url, neo4j.password)) as store:
            assert (store.documents()[0].name, word_of(store)) == ("a.csv!", "旧")
