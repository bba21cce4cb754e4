import threading
from contextlib import closing

import numpy as np
import pytest

from extraction.literature.records import Paper
from kb.library import Library, vectors
from kb.library.space import Space, pack, unit
from kb.library.store import add_papers, find_papers, remove_papers
from tests.running import ENCODERS

MOTOR = Paper(title="电机过热的原因", abstract="电机过热多因负载过大或散热不良。")


class Watched:
    """The real encoder. It notes what it is given, and holds a background thread until it is let go."""

    def __init__(self):
        self.texts, self.let_go = [], threading.Event()

    def encode(self, texts):
        if threading.current_thread() is not threading.main_thread():
            self.let_go.wait(60)
        self.texts += texts
        return ENCODERS.untuned().encode(texts)


@pytest.fixture
def restart(library, tmp_path):
    return lambda: Library(library.store, tmp_path / "library", Watched())


def titles(library, text):
    return [each.paper.title for each in library.recommend(text, 1)]


def test_a_text_is_encoded_once_for_each_encoder(library, restart, three_fields, tmp_path, monkeypatch):
    add_papers(library.store, three_fields)
    steps = []
    library.encode(lambda *step: steps.append(step))
    assert steps == [(32, 60), (60, 60)]
    add_papers(library.store, [MOTOR])
    (again := restart()).encode()
    assert again.encoders.texts == [MOTOR.text]

    monkeypatch.setattr(vectors, "signature", lambda _: "another")
    (changed := restart()).encode()
    assert len(changed.encoders.texts) == 61
    assert [folder.name for folder in (tmp_path / "library" / "vectors").iterdir()] == ["another"]


def test_words_answer_while_many_papers_wait_for_their_vectors(library, restart, three_fields):
    add_papers(library.store, [*three_fields, MOTOR])
    others = set(threading.enumerate())
    with closing(restart()) as served:
        assert (titles(served, "电机过热"), titles(served, "why motors overheat")) == ([MOTOR.title], [])
        [worker] = set(threading.enumerate()) - others
        served.encoders.let_go.set()
        worker.join()
        assert titles(served, "why motors overheat") == [MOTOR.title]
        remove_papers(library.store, find_papers(library.store, [MOTOR.title]))
        assert MOTOR.title not in titles(served, "why motors overheat")


def test_related_reading_encodes_nothing(library, restart):
    with library.changing() as store:
        add_papers(store, [MOTOR])
    served = restart()
    assert served.index(in_a_hurry=True).size == 1
    assert served.encoders.texts == []


def test_damaged_vectors_are_built_again(library, restart, tmp_path):
    add_papers(library.store, [MOTOR])
    library.encode()
    next(tmp_path.rglob("vectors.sqlite")).write_text("no database" * 100)
    assert titles(restart(), "why motors overheat") == [MOTOR.title]


def test_sifting_by_bits_finds_what_a_full_comparison_does():
    chance = np.random.default_rng(0)
    subjects = chance.normal(size=(100, 384)).astype(np.float32)
    rows = unit(2 + subjects.repeat(120, axis=0) + chance.normal(size=(12_000, 384)).astype(np.float32))
    space = Space(keys := [*map(str, range(len(rows)))], pack(rows))
    held = space.vectors(keys)
    for vector in rows[::1000]:
        assert space.nearest(vector, 10, 0) == [*map(str, np.argsort(-held @ vector)[:10])]
