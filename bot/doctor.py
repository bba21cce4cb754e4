"""Looking over an installation. Each check says what it found, or raises the error that a user would meet."""

import asyncio
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from bot.client import check_server
from bot.conversations import open_conversations
from bot.dialogue.environment import environment_folder, is_installed
from bot.dialogue.project import is_trained
from bot.home import open_encoders, open_knowledge
from bot.presence import running_server
from bot.settings import Settings, make_folder
from extraction.encoders.catalogue import ENCODER, RERANKER
from extraction.errors import PaiguError
from extraction.faults.narrative import Case
from extraction.faults.prose import read_cases

_LEAST_FREE = 200 * 2**20


class Finding(NamedTuple):
    check: str
    ok: bool
    detail: str


def _data_folder(settings: Settings) -> str:
    home = make_folder(settings.home, "PAIGU_HOME")
    try:
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise PaiguError(f"{home} cannot be written ({error.strerror}); check its permissions") from error
    if (free := shutil.disk_usage(home).free) < _LEAST_FREE:
        raise PaiguError(f"{home} has only {free // 2**20} MB free; make room")
    return f"{home}, {free / 2**30:.1f} GB free"


def _knowledge(settings: Settings) -> str:
    with closing(open_knowledge(settings)) as knowledge:
        documents, waiting = knowledge.store.documents(), knowledge.vectors.waiting()
    faults, passages = sum(each.faults for each in documents), sum(each.passages for each in documents)
    counts = f"{len(documents)} documents, {faults} faults and {passages} passages indexed"
    return f"{'Neo4j' if settings.graph else 'SQLite'}, {counts}" + f", {waiting} without a vector yet" * bool(waiting)


def _conversations(settings: Settings) -> str:
    async def read() -> None:
        conversations = open_conversations(settings)
        try:
            await conversations.load("")
        finally:
            await conversations.close()

    asyncio.run(read())
    return f"{'Redis' if settings.redis else 'SQLite'}, kept for {settings.conversation_hours:g} hours"


def _rasa(settings: Settings) -> str:
    if not is_installed(folder := environment_folder(settings)):
        raise PaiguError("Rasa is not installed; run `paigu setup` while there is a network")
    if not is_trained(settings):
        raise PaiguError("the dialogue model is missing or damaged; run `paigu setup`")
    return f"{folder}, pipeline {settings.pipeline}"


def _encoders(settings: Settings) -> str:
    if not (encoders := open_encoders(settings)).are_built:
        raise PaiguError("the encoder or the reranker is missing; run `paigu setup` while there is a network")
    encoders.warm_up()
    return f"{ENCODER.name}, {RERANKER.name}"


def _extractor(settings: Settings) -> str:
    read_cases([Case(story="…")], settings.extractor)
    return str(settings.extractor or "the shipped model")


def _server(settings: Settings) -> str:
    if not (server := running_server(settings)):
        return "not running"
    check_server(server)
    return f"answering on port {server.port}"


_CHECKS: dict[str, Callable[[Settings], str]] = {
    "data folder": _data_folder,
    "knowledge": _knowledge,
    "conversations": _conversations,
    "rasa": _rasa,
    "encoders": _encoders,
    "extractor": _extractor,
    "server": _server,
}


def examine(settings: Settings) -> Iterator[Finding]:
    for name, check in _CHECKS.items():
        try:
            yield Finding(name, True, check(settings))
        except PaiguError as error:
            yield Finding(name, False, str(error))
