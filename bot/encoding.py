"""Making the vectors that an interrupted ingest, an import, a correction or an upgrade has left waiting."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.threads import in_daemon_thread
from extraction.errors import PaiguError
from kb.knowledge import Knowledge

_MADE_AT_START = 600  # a few seconds' work; more is done while questions are answered
_BATCH = 8
_LOOK_EVERY = 3  # seconds

logger = logging.getLogger(__name__)


@asynccontextmanager
async def kept_encoded(knowledge: Knowledge, report: Callable[[str], None]) -> AsyncIterator[None]:
    def prepare() -> None:
        knowledge.encoders.warm_up()
        if (waiting := knowledge.vectors.waiting()) <= _MADE_AT_START:
            knowledge.vectors.encode_waiting(lambda done, total: report(f"Indexing meanings: {done}/{total}"))
        else:
            report(f"{waiting} passages are found by their words alone until their vectors are made")
        knowledge.vectors.load()

    def work() -> int:
        done = knowledge.vectors.encode_batch(_BATCH, wait=False)
        knowledge.vectors.load()  # here, and not in some user's turn
        return done

    async def keep_up() -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            try:
                while await asyncio.to_thread(work):
                    pass
            except (PaiguError, OSError) as error:
                logger.info("vectors cannot be made just now: %s", error)

    await in_daemon_thread(prepare)
    task = asyncio.create_task(keep_up())
    try:
        yield
    finally:
        task.cancel()
