from contextlib import closing

import pytest

from kb.graph import open_store
from kb.ingest import Ingester
from kb.knowledge import Knowledge
from tests.running import ENCODERS


def open_knowledge(home, *documents):
    home.mkdir(exist_ok=True)
    knowledge = Knowledge(open_store(home), home / "index", home / "vocabulary.txt", ENCODERS)
    with knowledge.changing() as store:
        for path in documents:
            Ingester(store).ingest(path)
    knowledge.vectors.encode_waiting()
    return closing(knowledge)


@pytest.fixture
def opened():
    return open_knowledge


@pytest.fixture(scope="package")
def knowledge(tmp_path_factory, plant):
    with open_knowledge(tmp_path_factory.mktemp("search"), *sorted(plant.iterdir())) as knowledge:
        yield knowledge
