"""The same thing in different words: 螺丝滑牙 and 螺钉滑丝.

Two wordings are joined when they are equal once each term stands for its group in the vocabulary. That depends on
the two alone, so not on the order of ingestion. The owner can part a wording from its aliases, and join it again.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from kb.graph.model import Kind, Node, Note
from kb.graph.store import GraphStore
from kb.search import Search
from kb.search.index import Field
from kb.search.profiling import meaning_of

TOPIC = "parted"


class Aliases:
    def __init__(self, store: GraphStore, search: Search) -> None:
        self._store, self._search = store, search

    @cached_property
    def parted(self) -> set[str]:
        return {note.key for note in self._store.notes(TOPIC)}

    def key(self, node: Node) -> str:
        """Equal for wordings that are joined."""
        return node.key if node.text in self.parted else meaning_of(node, self._search.vocabulary)

    def wordings(self, node: Node) -> list[Node]:
        """The node, and then its aliases."""
        others = (term.partition(":")[2] for term in self._search.index.terms(Field.WORDING, f"{self.key(node)}:"))
        return [node, *(Node(node.kind, text) for text in others if text != node.text and text not in self.parted)]

    def groups(self) -> Iterator[tuple[Kind, list[str]]]:
        terms = (term.partition(":") for term in self._search.index.terms(Field.WORDING))
        for meaning, same in groupby(terms, key=lambda term: term[0]):
            if len(texts := [text for _, _, text in same if text not in self.parted]) > 1:
                yield Kind(meaning.partition("-")[0]), texts

    def part(self, text: str) -> None:
        self._store.put_note(Note(TOPIC, text, "", ""))

    def rejoin(self, text: str) -> None:
        self._store.delete_note(TOPIC, text)
