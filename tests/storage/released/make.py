"""Has release 0.1.0 write the stores in this folder: python -m tests.storage.released.make

It needs that release's dependencies, and Java and Maven for Neo4j.
"""

import gzip
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from neo4j import GraphDatabase

from tests.extraction.printing import print_pdf, table, text
from tests.neo4j_server import Neo4jServer
from tests.running import ROOT
from tests.storage.released import COMMIT, HERE, MADE_IN

DEMO = ("aircraft-power-manual.md", "cnc-repair-cases.txt", "cnc-work-orders.csv", "cnc-drive-alarms.md")
# What the console and the chat's buttons do, by that release's own functions.
PEOPLE = """
from bot.home import own_knowledge
from bot.settings import load_settings
from extraction.records import Cause
from kb.aliases import Aliases
from kb.corrections import ledger
from kb.corrections.model import Facts
from kb.diagnosis.outcomes import record_outcome
from kb.graph.store import document_faults
with own_knowledge(load_settings()) as knowledge:
    with knowledge.changing() as store:
        for document in store.documents():
            first, second, third, *_, last = document_faults(store, document.id)
            ledger.correct(store, first.id, Facts(warnings=("先挂牌上锁",)))
            ledger.reject(store, second.id)
            ledger.merge(store, last.id, first.id)
            record_outcome(store, document.name, third, third.record.causes[0].text)
    Aliases(knowledge.store, knowledge.search()).part("螺丝滑牙")
"""


def write_manuals(folder, release):
    for name in DEMO:
        shutil.copy(release / "bot/demo" / name, folder)
    rows = [
        ("Code", "Fault", "Cause", "Remedy"),
        ("P01", "Pump does not prime", "Air leaks in at the suction flange", "Renew the flange gasket"),
        ("P02", "Pump is noisy", "The strainer is blocked with scale", "Clean the strainer"),
        ("P03", "Seal drips", "The seal faces ran dry and are scored", "Renew the mechanical seal"),
        ("P04", "Motor trips", "The impeller rubs on the casing", "Reset the impeller clearance"),
    ]
    print_pdf(
        folder / "pump.pdf",
        text("Tarnwick TW-40 pump", 20),
        text("Lubrication", 14),
        text("The bearing housing takes 0.35 litres of ISO VG 68 oil."),
        text("Troubleshooting", 14),
        table(rows),
    )


def fill(release, **settings):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PAIGU_")}
    environment |= {f"PAIGU_{name.upper()}": str(value) for name, value in settings.items()}

    def python(*arguments):
        command = [sys.executable, *map(str, arguments)]
        subprocess.run(command, cwd=release, env=environment | {"PYTHONPATH": str(release)}, check=True)

    settings["home"].mkdir()
    (settings["home"] / "vocabulary.txt").write_text("皮带=三角带\n", "utf-8")
    python("-m", "bot", "ingest", MADE_IN / "manuals")
    python("-m", "bot", "ingest", MADE_IN / "manuals/cnc-work-orders.csv", "--equipment", "Acme K2")
    python("-m", "bot", "library", "add", release / "bot/demo-library.jsonl")
    python("-c", PEOPLE)
    return python


def dump(server):
    with GraphDatabase.driver(server.url, auth=("neo4j", server.password)) as driver:
        queries = {
            "schema": "SHOW CONSTRAINTS YIELD createStatement",
            "indexes": "SHOW RANGE INDEXES YIELD createStatement, owningConstraint AS c WHERE c IS NULL"
            " RETURN createStatement",
            "nodes": "MATCH (node) RETURN labels(node), properties(node)",
            "edges": "MATCH (start)-[edge]->(end) RETURN start.key, type(edge), properties(edge), end.key",
        }
        return {name: [row.values() for row in driver.execute_query(query).records] for name, query in queries.items()}


def main():
    MADE_IN.mkdir()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            release = Path(scratch, "release")
            archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True).stdout
            with tarfile.open(fileobj=io.BytesIO(archive)) as source:
                source.extractall(release, filter="data")
            (MADE_IN / "manuals").mkdir()
            write_manuals(MADE_IN / "manuals", release)
            fill(release, home=MADE_IN / "home")("-m", "bot", "export", "--overwrite", HERE / "backup.jsonl.gz")
            with tarfile.open(HERE / "folders.tar.xz", "w:xz") as folders:
                for name in ("home", "manuals"):
                    folders.add(MADE_IN / name, name)
            with Neo4jServer(Path(scratch, "neo4j")) as server:
                fill(release, home=Path(scratch, "home"), graph=server.url, graph_password=server.password)
                (HERE / "neo4j.json.gz").write_bytes(gzip.compress(json.dumps(dump(server)).encode()))
    finally:
        shutil.rmtree(MADE_IN)


if __name__ == "__main__":
    main()
