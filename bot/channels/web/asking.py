"""The calls that the chat page makes."""

import asyncio
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from actions import views
from actions.reply import Citation
from bot.channels.web.calls import GATEWAY, json_response, knowledge_of, phrases_for, read_json
from bot.messages import LONGEST_MESSAGE, ChatError, ChatRequest
from extraction.folding import tidy
from kb.corrections.model import sources_of, written_by_owner
from kb.explanation import matches
from kb.graph.model import Fault
from kb.quotations import Piece, marked_passage
from kb.suggestions import examples, question_for, suggest

routes = web.RouteTableDef()

Said = Annotated[str, Meta(max_length=LONGEST_MESSAGE)]


class Typed(Struct):
    text: Said
    limit: Annotated[int, Meta(ge=1, le=20)] = 5


class Suggestion(Struct):
    fault: str
    title: str
    place: str
    question: str  # to send as a message


class Asked(Struct):
    messages: Annotated[list[Said], Meta(max_length=4)]


class Passage(Struct):
    place: str
    section: str
    pieces: list[Piece]
    citation: Citation | None


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    if problem := await request.app[GATEWAY].problem():
        raise ChatError(503, problem)
    return json_response({"status": "ok"})


@routes.post("/api/chat")
async def chat(request: web.Request) -> web.Response:
    message = await read_json(request, ChatRequest, '{"message": "…"}')
    return json_response(await request.app[GATEWAY].chat(message))


@routes.post("/api/suggestions")  # not a GET, which would leave what people type in a proxy's log
async def suggestions(request: web.Request) -> web.Response:
    typed, knowledge, say = (
        await read_json(request, Typed, '{"text": "…"}'),
        knowledge_of(request),
        phrases_for(request),
    )
    if text := tidy(typed.text):
        faults = await asyncio.to_thread(suggest, knowledge, text, typed.limit)
    else:
        faults = await asyncio.to_thread(examples, knowledge, typed.limit)
    found = [Suggestion(f.id, views.heading(f, say), views.place(f, say), question_for(f)) for f in faults]
    return json_response({"suggestions": found})


@routes.get("/api/faults/{id}/source")
async def source(request: web.Request) -> web.Response:
    fault, say = await _fault(request), phrases_for(request)
    passages = [
        Passage(
            views.place(each, say),
            each.record.section,
            marked_passage(each.record),
            views.source_line(each, say).citation,
        )
        for each in sources_of(fault)
    ]
    return json_response({"title": fault.record.title, "passages": passages, "corrected": written_by_owner(fault)})


@routes.post("/api/faults/{id}/why")
async def why(request: web.Request) -> web.Response:
    asked, fault = await read_json(request, Asked, '{"messages": ["…"]}'), await _fault(request)
    messages = [tidy(text) for text in asked.messages]
    nodes = await asyncio.to_thread(lambda: matches(knowledge_of(request).search(), messages, fault))
    return json_response({"matches": [node._asdict() for node in nodes]})


async def _fault(request: web.Request) -> Fault:
    faults = await asyncio.to_thread(knowledge_of(request).store.faults, [request.match_info["id"]])
    if not faults:
        raise ChatError(404, "this fault is no longer in the documents; ask again")
    return faults[0]
