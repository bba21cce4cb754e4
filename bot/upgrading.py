"""When the documents of an older store get their passages: before a command, or beside a server."""

import logging
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from bot.cli.output import Progress, complain
from bot.dialogue.tether import tethered
from bot.settings import Settings
from kb.knowledge import Knowledge
from kb.upgrade import Upgrade

_SERVER_WAITS = 10  # seconds; enough for a few small files, which then answer from the first question


def _upgrade(settings: Settings, knowledge: Knowledge) -> Upgrade:
    return Upgrade(knowledge, settings.home / "upgrade")


def upgrade_now(settings: Settings, knowledge: Knowledge) -> None:
    with Progress() as progress:
        stage = "Adding passages to the documents of an older Paigu (once)"
        _upgrade(settings, knowledge).run(lambda number, total: progress(f"{stage}: {number}/{total}"), complain)


@contextmanager
def upgrading_apart(settings: Settings, knowledge: Knowledge) -> Iterator[None]:
    """In a process of its own, so that answers are not held up."""
    if not _upgrade(settings, knowledge).pending():
        yield
        return
    store = {"PAIGU_HOME": str(settings.home), "PAIGU_GRAPH": settings.graph}
    command = tethered([sys.executable, "-P", "-m", __name__])
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, env=os.environ | store) as process:
        try:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SERVER_WAITS)
            yield
        finally:
            process.terminate()


def _main() -> None:
    from bot.home import open_knowledge
    from bot.monitoring import log_as_json
    from bot.settings import load_settings

    settings, logger = load_settings(), logging.getLogger("bot.upgrading")
    log_as_json(settings.log_level)
    try:
        with closing(open_knowledge(settings)) as knowledge:
            _upgrade(settings, knowledge).run(
                lambda number, total: logger.info("adding passages to document %s of %s", number, total),
                lambda problem: logger.warning("%s", problem),
            )
    except Exception:
        logger.exception("adding passages failed; it is tried again at the next start")


if __name__ == "__main__":
    _main()
