"""The practice questions about faults, each with the candidates that a search of its own documents finds."""

import random
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec
import yaml
from msgspec.structs import replace

from benchmarks import practice_plants
from bot.dialogue.environment import ASSISTANT
from kb.graph.store import document_faults
from kb.knowledge import Knowledge
from kb.search import Search
from kb.search.candidates import Candidate, find_candidates
from kb.search.features import Evidence
from kb.search.names import Features
from kb.search.profile import Profile
from kb.search.question import Message, Question

PRACTICE = Path(__file__).parent / "practice"
_SMALL_SIZES = (8, 25, 80)  # faults
_UNANSWERABLE_EACH = 70


class Row(msgspec.Struct):
    kind: str
    turns: list[str]
    sources: list[tuple[str, int, int]]

    def accepts(self, profile: Profile) -> bool:
        return self.is_answered_at(*profile.order)

    def is_answered_at(self, name: str, line: int) -> bool:
        return any(name == file and first <= line <= last for file, first, last in self.sources)


class Example(NamedTuple):
    row: Row
    question: Question
    of_question: Features
    candidates: list[Candidate]

    def without_answer(self) -> "Example":
        """The same question, put to documents that lack its fault."""
        others = [candidate for candidate in self.candidates if not self.row.accepts(candidate.profile)]
        return self._replace(row=Row(self.row.kind, self.row.turns, []), candidates=others)

    def without_machines(self) -> "Example":
        """The same question, put to documents that do not say which kind of machine they are about."""
        unstated = {"machine_agrees": 0.0, "machine_exact": 0.0, "machine_differs": 0.0, "machine_unstated": 1.0}
        candidates = [candidate._replace(features=candidate.features | unstated) for candidate in self.candidates]
        return self._replace(of_question=self.of_question | {"absent_machine": 1.0}, candidates=candidates)


def worlds() -> list[Path]:
    """Each is a folder with documents in kb/, and questions about them."""
    return sorted(folder.parent for folder in PRACTICE.glob("*/kb"))


def read_rows(world: Path) -> list[Row]:
    decoder = msgspec.json.Decoder(Row)
    return [row for path in sorted(world.glob("*questions.jsonl")) for row in decoder.decode_lines(path.read_bytes())]


def off_topic_rows() -> list[Row]:
    intents = yaml.safe_load((ASSISTANT / "data/nlu/smalltalk.yml").read_text("utf-8"))["nlu"]
    examples = next(intent["examples"] for intent in intents if intent["intent"] == "out_of_scope")
    return [Row("offtopic", [line.removeprefix("- ")], []) for line in examples.splitlines()]


@contextmanager
def knowledge_of(world: Path) -> Iterator[Knowledge]:
    with (
        tempfile.TemporaryDirectory() as home,
        practice_plants.knowledge_of(sorted((world / "kb").iterdir()), Path(home)) as knowledge,
    ):
        yield knowledge


def small_plant_examples(world: Path) -> Iterator[Example]:
    """Questions put to a few faults of one document, as a new user has: rarity and rivals look different there."""
    chooser, rows = random.Random(0), read_rows(world)
    with knowledge_of(world) as knowledge:
        store = knowledge.extracted
        contents = {document: list(document_faults(store, document.id)) for document in store.documents()}
        for document in contents:
            store.remove_document(document.id)
        for document, faults in sorted(contents.items(), key=lambda pair: pair[0].name):
            for size in _SMALL_SIZES:
                kept = chooser.sample(faults, min(size, len(faults)))
                with knowledge.changing():
                    store.remove_document(document.id)
                with knowledge.changing():
                    store.replace_document(replace(document, faults=len(kept), passages=0), kept)
                answerable = [row for row in rows if any(row.is_answered_at(*fault.place) for fault in kept)]
                others = chooser.sample([row for row in rows if row not in answerable], _UNANSWERABLE_EACH)
                yield from examples_of(knowledge.search(), answerable + [Row(o.kind, o.turns, []) for o in others])
            store.remove_document(document.id)


def examples_of(search: Search, rows: Sequence[Row]) -> Iterator[Example]:
    for row in rows:
        question = search.reader.read([*map(Message, row.turns)], from_cause=row.kind == "reverse")
        evidence = Evidence(question, search.vocabulary, search.index)
        found = find_candidates(evidence, search.index) if question.is_searchable else []
        yield Example(row, question, evidence.of_question(), [each for each in found if each.profile.is_fault])
