"""Stores that release 0.1.0 wrote (see make.py), put back with nothing changed but the folder of their files."""

import gzip
import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

from neo4j import GraphDatabase

COMMIT = "47d0273"
HERE = Path(__file__).parent
MADE_IN = Path("/tmp/paigu-0.1.0")


def unpack(folder):
    """Gives `folder` the data folder `home`, its files in `manuals`, and `backup.jsonl`."""
    with tarfile.open(HERE / "folders.tar.xz") as folders:
        folders.extractall(folder, filter="data")
    with closing(sqlite3.connect(folder / "home/graph.sqlite")) as connection, connection:
        move = "UPDATE documents SET path = replace(path, :old, :new), fields = replace(fields, :old, :new)"
        connection.execute(move, {"old": str(MADE_IN), "new": folder.as_posix()})
    (folder / "backup.jsonl").write_text(_moved("backup.jsonl.gz", folder), "utf-8")


def replay(server, folder):
    """Fills an empty Neo4j database."""
    dump = json.loads(_moved("neo4j.json.gz", folder))
    with GraphDatabase.driver(server.url, auth=("neo4j", server.password)) as driver:
        for (statement,) in dump["schema"] + dump["indexes"]:
            driver.execute_query(statement.replace(" FOR ", " IF NOT EXISTS FOR ", 1))
        driver.execute_query("CALL db.awaitIndexes()")
        driver.execute_query("UNWIND $rows AS row CREATE (node:$(row[0])) SET node = row[1]", rows=dump["nodes"])
        driver.execute_query(
            """UNWIND $rows AS row MATCH (start:Paigu {key: row[0]}), (end:Paigu {key: row[3]})
               CREATE (start)-[edge:$(row[1])]->(end) SET edge = row[2]""",
            rows=dump["edges"],
        )


def _moved(name, folder):
    return gzip.decompress((HERE / name).read_bytes()).decode().replace(str(MADE_IN), folder.as_posix())
