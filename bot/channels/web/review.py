"""Documents, their faults beside the source, and corrections to them."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct, structs

from actions import views
from actions.phrases import Phrases
from actions.reply import Citation, FaultView
from bot.channels.web.calls import json_response, knowledge_of, phrases_for, read_json, read_query
from bot.channels.web.uploads import UPLOADS
from bot.messages import ChatError
from extraction.folding import squeeze
from kb.corrections import ledger
from kb.corrections.model import Action, Correction, Facts, edited
from kb.graph.model import Document, Fault, edges_of
from kb.graph.store import GraphStore
from kb.quotations import Piece, marked_passage

routes = web.RouteTableDef()

PAGE = 20
_BATCH = 500
# Changes wait here for an ingest to finish, and not in the threads that answer questions.
_WRITER = ThreadPoolExecutor(1, "console")


class Page(Struct):
    search: Annotated[str, Meta(max_length=200)] = ""
    offset: Annotated[int, Meta(ge=0)] = 0


class Merge(Struct):
    into: str


class Reviewed(Struct):
    fault: FaultView  # with its own correction, but nothing that was merged into it
    place: str
    passage: list[Piece]
    citation: Citation | None
    corrections: list[Correction]
    merged: list[str]  # the titles of faults that are merged into it


@routes.get("/api/admin/documents")
async def documents(request: web.Request) -> web.Response:
    stored, uploads = await asyncio.to_thread(knowledge_of(request).store.documents), request.app[UPLOADS]
    return json_response({"documents": [structs.asdict(each) | {"uploaded": uploads.holds(each)} for each in stored]})


@routes.delete("/api/admin/documents/{id}")
async def remove_document(request: web.Request) -> web.Response:
    def remove(store: GraphStore) -> None:
        document = _document(store, request.match_info["id"])
        store.remove_document(document.id)
        request.app[UPLOADS].discard(document)

    return await _change(request, remove)


@routes.get("/api/admin/documents/{id}/faults")
async def document_faults(request: web.Request) -> web.Response:
    store, page = knowledge_of(request).extracted, read_query(request, Page)
    return json_response(await asyncio.to_thread(_page, store, request.match_info["id"], page, phrases_for(request)))


@routes.get("/api/admin/corrections")
async def corrections(request: web.Request) -> web.Response:
    standings = await asyncio.to_thread(ledger.standings, knowledge_of(request).extracted)
    return json_response({"corrections": [structs.asdict(made) | {"state": state} for made, state in standings]})


@routes.put("/api/admin/faults/{id}/correct")
async def correct(request: web.Request) -> web.Response:
    facts = await read_json(request, Facts, '{"causes": [{"text": "…", "remedies": ["…"]}]}')
    return await _change(request, lambda store: ledger.correct(store, request.match_info["id"], facts))


@routes.put("/api/admin/faults/{id}/reject")
async def reject(request: web.Request) -> web.Response:
    return await _change(request, lambda store: ledger.reject(store, request.match_info["id"]))


@routes.put("/api/admin/faults/{id}/merge")
async def merge(request: web.Request) -> web.Response:
    into = (await read_json(request, Merge, '{"into": "FAULT_ID"}')).into
    return await _change(request, lambda store: ledger.merge(store, request.match_info["id"], into))


@routes.delete(f"/api/admin/faults/{{id}}/{{action:{'|'.join(Action)}}}")
async def undo(request: web.Request) -> web.Response:
    action = Action(request.match_info["action"])
    return await _change(request, lambda store: ledger.undo(store, request.match_info["id"], action))


async def _change(request: web.Request, change: Callable[[GraphStore], None]) -> web.Response:
    """Replies once questions are answered from the changed knowledge."""

    def work() -> None:
        with knowledge_of(request).changing() as store:
            change(store)

    await asyncio.get_running_loop().run_in_executor(_WRITER, work)
    return json_response({})


def _document(store: GraphStore, document_id: str) -> Document:
    for document in store.documents():
        if document.id == document_id:
            return document
    raise ChatError(404, "there is no such document; it may have been removed")


def _page(store: GraphStore, document_id: str, page: Page, say: Phrases) -> dict[str, object]:
    document, ids, made = _document(store, document_id), store.fault_ids(document_id), ledger.corrections(store)
    edits = {correction.fault: correction.facts for correction in made if correction.action == Action.CORRECT}

    def read(wanted: Sequence[str]) -> list[Fault]:
        return [edited(fault, edits[fault.id]) if fault.id in edits else fault for fault in store.faults(wanted)]

    if page.search in ids:
        ids = [page.search]
    elif words := [*filter(None, map(squeeze, page.search.split()))]:
        batches = (read(ids[start : start + _BATCH]) for start in range(0, len(ids), _BATCH))
        ids = [fault.id for batch in batches for fault in batch if _mentions(fault, words)]
    faults = [
        Reviewed(
            views.fault_view(fault),
            views.place(fault, say),
            marked_passage(fault.record),
            views.source_line(fault, say).citation,
            [correction for correction in made if correction.fault == fault.id],
            [correction.title for correction in made if correction.into == fault.id],
        )
        for fault in read(ids[page.offset : page.offset + PAGE])
    ]
    return {"document": document, "total": len(ids), "page_size": PAGE, "faults": faults}


def _mentions(fault: Fault, words: list[str]) -> bool:
    record = fault.record
    text = squeeze(" ".join((record.name, record.passage, *(edge.target.text for edge in edges_of(record)))))
    return all(word in text for word in words)
