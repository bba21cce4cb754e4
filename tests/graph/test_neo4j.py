"""What only Neo4j can get wrong."""

import socket
from contextlib import closing

import pytest
from msgspec.structs import replace
from neo4j import GraphDatabase, ManagedTransaction, Session

from kb.database import DatabaseError
from kb.graph.model import Kind, Node
from kb.graph.neo4j import Neo4jStore
from tests.graph.test_store import BARE, FILE, PASSAGES, SLIPPING, put, text_of


@pytest.fixture
def cypher(neo4j):
    with GraphDatabase.driver(neo4j.url, auth=("neo4j", neo4j.password)) as driver:
        yield lambda query: [record.values() for record in driver.execute_query(query).records]


@pytest.fixture
def graph(neo4j):
    with closing(Neo4jStore(neo4j.url, neo4j.password)) as store:
        yield store


def test_the_graph_reads_well_in_cypher(graph, cypher):
    put(graph, "a", SLIPPING)
    query = "MATCH (f:Fault)-[:CAUSED_BY]->(c:Cause)-[:FIXED_BY]->(r:Remedy) RETURN f.name, c.text, r.text"
    assert sorted(cypher(query)) == [["主轴打滑", "皮带松弛", "张紧皮带"], ["主轴打滑", "皮带松弛", "更换皮带"]]


def test_other_data_in_the_database_is_left_alone(graph, cypher):
    cypher("CREATE (:Fault {key: 'a'})-[:DESCRIBED_IN]->(:Document {key: 'a'})")
    put(graph, "a", SLIPPING)
    assert graph.counts().entities["Fault"] == 1
    graph.remove_document("a")
    assert cypher("MATCH (:Fault)-[edge]->(:Document) RETURN count(edge)") == [[1]]


def test_no_passage_or_piece_of_a_file_is_left_behind(graph, cypher):
    parts = "MATCH (part:Passage|PaiguFile) RETURN count(part), sum(COUNT { (part)--() })"
    put(graph, "a", passages=PASSAGES, original=FILE)
    put(graph, "a", passages=PASSAGES[:2], original=b"short")
    assert cypher(parts) == [[3, 3]]
    graph.remove_document("a")
    assert cypher("MATCH (node) RETURN node.key") == [["meta"]]


def test_a_newer_format_is_refused(graph, cypher, neo4j):
    cypher("MATCH (meta:PaiguStore) SET meta.format = 99")
    with pytest.raises(DatabaseError, match="newer Paigu"):
        Neo4jStore(neo4j.url, neo4j.password)


def test_a_wrong_password_is_named_and_not_shown(neo4j):
    with pytest.raises(DatabaseError, match="PAIGU_GRAPH_PASSWORD") as refusal:
        Neo4jStore(neo4j.url.replace("//", "//neo4j:hunter2@"))
    assert "hunter2" not in str(refusal.value)


def test_a_server_that_is_down_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(DatabaseError, match="cannot be reached"):
            Neo4jStore(f"neo4j://127.0.0.1:{unused.getsockname()[1]}")


def test_an_address_that_is_none_is_named():
    with pytest.raises(DatabaseError, match="not a usable address"):
        Neo4jStore("graph.db")


def test_no_query_on_faults_scans_the_database(graph, neo4j, cypher, monkeypatch):
    """A scan for each fault would make ingestion quadratic."""
    queries = []

    def recording(run):
        def recorded(runner, query, parameters=None, **more):
            queries.append((query, (parameters or {}) | more))
            return run(runner, query, parameters, **more)

        return recorded

    cypher("MATCH (node) DETACH DELETE node")
    cypher("CALL db.prepareForReplanning()")  # the statistics of an empty database mislead the planner most
    graph.revision()
    with monkeypatch.context() as patch:
        for runner in (ManagedTransaction, Session):
            patch.setattr(runner, "run", recording(runner.run))
        put(graph, "a", SLIPPING, passages=PASSAGES, original=b"file")
        [fault] = put(graph, "a", SLIPPING)
        graph.add_text(fault.document, fault.document, PASSAGES, b"file")
        text_of(graph, "a")
        graph.referred(put(graph, "a", SLIPPING, replace(BARE, references=("E12",)))[1].id)
        graph.faults(graph.fault_ids("a"))
        graph.faults_with([Node(Kind.CAUSE, "any")], 5)
    cypher("CALL db.clearQueryCaches()")
    with GraphDatabase.driver(neo4j.url, auth=("neo4j", neo4j.password)) as driver:
        plans = [driver.execute_query(f"EXPLAIN {query}", values).summary.plan for query, values in queries]
    operators = set()
    while plans:
        plan = plans.pop()
        operators.add(plan["operatorType"].partition("@")[0])
        plans += plan.get("children", [])
    assert "DirectedRelationshipIndexSeek" in operators
    assert not [operator for operator in operators if "Scan" in operator]
