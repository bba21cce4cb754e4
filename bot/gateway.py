"""The one way in for every channel: check a message, order it in its conversation, and pass it to Rasa."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

import msgspec

from actions.language import language_of
from actions.phrases import phrases
from actions.turn import Context
from actions.webhook import Result
from bot.conversations import key_of, open_conversations
from bot.dialogue.action_server import action_server
from bot.dialogue.environment import Report
from bot.dialogue.project import ensure_project
from bot.dialogue.supervisor import RasaDownError, Supervisor
from bot.encoding import kept_encoded
from bot.messages import ChatError, ChatRequest, ChatResponse
from bot.monitoring import recorded_turn
from bot.settings import Settings
from bot.threads import in_daemon_thread
from extraction.errors import PaiguError
from kb.database import DatabaseError
from kb.knowledge import Knowledge

MOST_IN_FLIGHT = 256

logger = logging.getLogger(__name__)


class Gateway:
    def __init__(self, settings: Settings, knowledge: Knowledge) -> None:
        self.settings, self.knowledge = settings, knowledge
        self._conversations = open_conversations(settings)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._rasa: Supervisor | None = None
        self._in_flight = 0

    @asynccontextmanager
    async def running(self, report: Report) -> AsyncIterator["Gateway"]:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._conversations.close)
            await self._conversations.load("")  # a wrong address is reported now, not at the first question
            project = await in_daemon_thread(lambda: ensure_project(self.settings, report))
            variables = await stack.enter_async_context(action_server(self.knowledge))
            rasa = Supervisor(project, variables, self.settings.home / "rasa.log", self._mend_project)
            await stack.enter_async_context(rasa)
            await in_daemon_thread(lambda: self.knowledge.encoders.build(report))
            report("Starting Rasa")
            await in_daemon_thread(self.knowledge.library.warm_up)
            await in_daemon_thread(
                lambda: self.knowledge.search(lambda done, total: report(f"Indexing words: {done}/{total}"))
            )
            await stack.enter_async_context(kept_encoded(self.knowledge, report))
            await rasa.wait_until_started()
            self._rasa = rasa
            yield self

    async def _mend_project(self) -> None:
        try:
            await in_daemon_thread(lambda: ensure_project(self.settings, logger.info))
        except PaiguError as error:
            logger.error("%s", error)

    async def problem(self) -> str | None:
        """Why no question can be answered just now."""
        if not self._rasa or not self._rasa.is_ready:
            return phrases("en")("restarting" if self._rasa else "starting")
        try:
            await self._conversations.load("")
            await asyncio.to_thread(self.knowledge.store.revision)
        except PaiguError as error:
            return str(error)
        return None

    async def chat(self, request: ChatRequest, *, may_begin: bool = False) -> ChatResponse:
        """With `may_begin`, a channel that knows who is speaking names the conversation itself.

        Such a name holds a colon, which no issued id does, and is refused without `may_begin`.
        """
        with recorded_turn() as record:
            text = request.checked_text()
            if self._in_flight >= MOST_IN_FLIGHT:
                raise _unavailable(request, None, "busy")
            self._in_flight += 1
            try:
                response = await self._in_order(request, text, may_begin)
            except DatabaseError as error:
                raise _unavailable(request, None, "store_failed", reason=error) from error
            finally:
                self._in_flight -= 1
            record.outcome = response.status
            return response

    async def _in_order(self, request: ChatRequest, text: str, may_begin: bool) -> ChatResponse:
        conversation = request.conversation or secrets.token_urlsafe(24)
        key = key_of(conversation)
        async with self._locks.setdefault(key, asyncio.Lock()), self._conversations.held(key):
            context = await self._conversations.load(key)
            if request.conversation and not may_begin and (context is None or ":" in conversation):
                raise ChatError(404, "this conversation is unknown or has expired; leave it out to begin another")
            result, context = await self._ask_rasa(request, text, context)
            if not (reply := result.reply):
                raise ChatError(503, result.error or "")
            await self._conversations.save(key, context)
        return ChatResponse(
            conversation, reply.status, reply.text, reply.faults, reply.buttons, reply.lines, reply.language
        )

    async def _ask_rasa(self, request: ChatRequest, text: str, context: str | None) -> tuple[Result, str]:
        if not self._rasa:
            raise _unavailable(request, context, "starting")
        try:
            response = await self._rasa.ask(text, context, is_button=request.button is not None)
        except RasaDownError:
            raise _unavailable(request, context, "restarting") from None
        if not response.result:
            raise _unavailable(request, context, "failed")
        return msgspec.json.decode(response.result, type=Result), response.context or "{}"


def _unavailable(request: ChatRequest, context: str | None, phrase: str, **values: object) -> ChatError:
    before = msgspec.json.decode(context or "{}", type=Context).language
    return ChatError(503, phrases(language_of(request.message or "", before))(phrase, **values))
