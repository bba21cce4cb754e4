"""The practice manuals and their questions. Each plant's manuals are searched together."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import msgspec

from bot.home import open_encoders
from bot.settings import load_settings
from extraction.folding import squeeze
from kb.graph import open_store
from kb.ingest import Ingester
from kb.knowledge import Knowledge
from kb.search import Search
from kb.search.question import Message, Question

MANUALS = Path(__file__).parent / "manuals"
# The encoders learn from these plants. The ranking stages and their thresholds learn from the others, so that they
# meet the encoders as a user's documents do.
FOR_TUNING = ("campus", "depot", "packing", "utilities", "works")
_squeezed = cache(squeeze)


class Row(msgspec.Struct):
    file: str
    kind: str
    turns: list[str]
    expect: list[str]

    def is_answered_by(self, file: str, text: str) -> bool:
        return file == self.file and any(_squeezed(words) in _squeezed(text) for words in self.expect)

    def read(self, search: Search) -> Question:
        return search.reader.read([*map(Message, self.turns)])


def plants(*, for_tuning: bool) -> list[Path]:
    folders = sorted(folder.parent for folder in MANUALS.glob("*/files"))
    return [folder for folder in folders if (folder.name in FOR_TUNING) == for_tuning]


def read_rows(plant: Path) -> list[Row]:
    decoder = msgspec.json.Decoder(Row)
    return [row for path in sorted(plant.glob("*questions.jsonl")) for row in decoder.decode_lines(path.read_bytes())]


@contextmanager
def knowledge_of(files: Sequence[Path], home: Path) -> Iterator[Knowledge]:
    """What an earlier run left in `home` is used again."""
    home.mkdir(parents=True, exist_ok=True)
    encoders = open_encoders(load_settings())
    with closing(Knowledge(open_store(home), home / "index", home / "vocabulary.txt", encoders)) as knowledge:
        with knowledge.changing() as store:
            ingester = Ingester(store)
            for path in files:
                ingester.ingest(path)
        knowledge.vectors.encode_waiting()
        yield knowledge


def files_of(plant: Path) -> list[Path]:
    return sorted((plant / "files").iterdir())
