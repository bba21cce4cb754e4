"""Searching and indexing whole manuals at size: python -m benchmarks.passages scale [COUNT…] | indexing"""

import asyncio
import random
import re
import sys
import textwrap
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from reportlab.pdfgen.canvas import Canvas

from benchmarks.homes import fresh_paigu, seconds_to_run
from benchmarks.load import megabytes, paigu_at, report, spread, turn_times
from benchmarks.practice_plants import MANUALS, plants, read_rows
from bot.home import open_encoders
from bot.settings import load_settings
from extraction.encoders import Encoders
from extraction.outline import cut
from extraction.outline.passages import Passage
from extraction.readers import read_blocks
from kb.graph import open_store
from kb.graph.model import Document, digest
from kb.knowledge import Knowledge

_IN_DOCUMENT = 2500
_REAL_VECTORS = 1000
_TURNS = 200
_PAGES, _LINES = 1000, 50


class _StandIn(Encoders):
    """Encoding half a million texts takes an hour. Each gets a real vector of another text, moved a little."""

    def __init__(self, real: NDArray[np.float32]) -> None:
        super().__init__(load_settings().cache / "encoders")
        self._real, self._chooser = real, np.random.default_rng(0)

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        chosen = self._chooser.choice(self._real, len(texts))
        return np.asarray(chosen + self._chooser.normal(0, 0.02, chosen.shape), np.float32)


def _practice_passages() -> list[Passage]:
    return [passage for path in sorted(MANUALS.glob("*/files/*")) for passage in cut(read_blocks(path))]


def _renumbered(text: str, chooser: random.Random) -> str:
    return re.sub(r"\d", lambda _: str(chooser.randrange(10)), text) + f" {chooser.randrange(10**6)}"


def scale(counts: Sequence[int]) -> None:
    """The practice manuals' passages over and over, with other numbers. No question can limit its search."""
    passages, chooser = _practice_passages(), random.Random(0)
    real = open_encoders(load_settings()).encode([each.text for each in chooser.sample(passages, _REAL_VECTORS)])
    messages = [row.turns[0] for plant in plants(for_tuning=False) for row in read_rows(plant)]
    messages = chooser.sample(messages, _TURNS + 20)
    for count in counts:
        with fresh_paigu() as paigu:
            paigu.home.mkdir()
            folders = paigu.home / "index" / digest(""), paigu.home / "vocabulary.txt"
            with closing(Knowledge(open_store(paigu.home), *folders, _StandIn(real))) as knowledge:
                with knowledge.changing() as store:
                    for key in map(digest, range(count // _IN_DOCUMENT)):
                        own = chooser.sample(passages, _IN_DOCUMENT)
                        own = [
                            Passage(_renumbered(each.text, chooser), each.location, each.headings, each.section)
                            for each in own
                        ]
                        fields = {"id": key, "path": key, "name": key, "digest": key, "content": key}
                        store.replace_document(
                            Document(faults=0, passages=len(own), demo=False, names=(), **fields), [], own
                        )
                knowledge.vectors.encode_waiting()
            started = time.perf_counter()
            with paigu.serving() as server:
                restart = time.perf_counter() - started
                times = asyncio.run(turn_times(paigu_at(server.url), iter(messages), len(messages)))[-_TURNS:]
                report(f"passages {count}", **spread(times), restart_s=restart, megabytes=megabytes(server.process.pid))


def _write_manual(path: Path) -> None:
    texts, chooser = [each for each in _practice_passages() if each.text.isascii() and each.headings], random.Random(0)
    canvas = Canvas(str(path))
    for page in range(1, _PAGES + 1):
        height = 790
        while height > 790 - 14 * (_LINES - 8):
            passage = chooser.choice(texts)
            canvas.setFont("Helvetica-Bold", 13)
            canvas.drawString(60, height := height - 24, passage.headings[-1][:60])
            canvas.setFont("Helvetica", 10)
            for line in textwrap.wrap(_renumbered(passage.text, chooser), 100):
                canvas.drawString(60, height := height - 14, line)
        canvas.drawString(290, 30, str(page))
        canvas.showPage()
    canvas.save()


def indexing() -> None:
    """`paigu ingest` of 1,000 pages, beside pdfium's plain text cut into pieces of the same size and encoded."""
    with TemporaryDirectory() as folder, fresh_paigu() as paigu:
        _write_manual(path := Path(folder, "manual.pdf"))
        started = time.perf_counter()
        text = " ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path))
        open_encoders(load_settings()).encode(textwrap.wrap(text, 280))
        floor = time.perf_counter() - started
        report("indexing", pdfium_and_encoder_s=floor, ingest_s=seconds_to_run(paigu, "ingest", path))


if __name__ == "__main__":
    if sys.argv[1] == "scale":
        scale([*map(int, sys.argv[2:])] or [5000, 500_000])
    else:
        indexing()
