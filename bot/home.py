"""What lies in the data folder."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from bot.presence import running_server
from bot.settings import Settings, make_folder
from bot.upgrading import upgrade_now
from extraction.encoders import Encoders
from extraction.literature.records import Paper
from kb.graph import open_store
from kb.graph.model import digest
from kb.graph.store import GraphStore
from kb.ingest import Ingester
from kb.knowledge import Knowledge
from kb.library.store import set_demo_papers

DEMO = Path(__file__).parent / "demo"
DEMO_LIBRARY = Path(__file__).parent / "demo-library.jsonl"


def open_encoders(settings: Settings) -> Encoders:
    return Encoders(settings.cache / "encoders")


def open_knowledge(settings: Settings) -> Knowledge:
    home = make_folder(settings.home, "PAIGU_HOME")
    store = open_store(home, settings.graph, settings.graph_password)
    index, vocabulary = home / "index" / digest(settings.graph), home / "vocabulary.txt"
    encoders = open_encoders(settings)
    return Knowledge(store, index, vocabulary, encoders, extractor=settings.extractor, atc_model=settings.atc_model)


@contextmanager
def own_knowledge(settings: Settings) -> Iterator[Knowledge]:
    """For a command other than `serve`."""
    with closing(open_knowledge(settings)) as knowledge:
        if not running_server(settings):
            remove_demo(knowledge.store)  # left by a demo server that was killed
            upgrade_now(settings, knowledge)
        yield knowledge


@contextmanager
def indexed(knowledge: Knowledge, report: Callable[[str], None]) -> Iterator[GraphStore]:
    """For a command that changes documents. They answer by their words first, and then get their vectors."""
    with knowledge.changing(lambda done, total: report(f"Indexing words: {done}/{total}")) as store:
        yield store
    if knowledge.vectors.waiting():
        knowledge.encoders.build(report)
        knowledge.vectors.encode_waiting(lambda done, total: report(f"Indexing meanings: {done}/{total}"))


def add_demo(store: GraphStore) -> None:
    ingester = Ingester(store)
    for path in sorted(DEMO.iterdir()):
        ingester.ingest(path, demo=True)
    set_demo_papers(store, msgspec.json.Decoder(Paper).decode_lines(DEMO_LIBRARY.read_bytes()))


def remove_demo(store: GraphStore) -> None:
    set_demo_papers(store, [])
    for document in store.documents():
        if document.demo:
            store.remove_document(document.id)
