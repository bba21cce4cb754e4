"""A cited page of a PDF: its picture, and where the quotation stands on it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from aiohttp import web
from cachetools import LRUCache
from msgspec import Meta, Struct

from bot.channels.web.calls import json_response, knowledge_of, read_json
from bot.messages import ChatError
from extraction.errors import PaiguError
from extraction.facsimile import Facsimile, draw_page
from kb.database import DatabaseError
from kb.graph.model import Document
from kb.graph.store import GraphStore
from kb.quotations import marks_on

routes = web.RouteTableDef()

_PAGE = r"/api/documents/{id}/pages/{number:\d{1,6}}"
_CACHE_BYTES = 64 * 2**20
_BYTES_A_LETTER = 200
_BYTES_AN_ENTRY = 2000
_MOST_WAITING = 16
_DRAWERS = ThreadPoolExecutor(2, "pages")


class Quotation(Struct):
    quoted: Annotated[str, Meta(max_length=10_000)] = ""


class Facsimiles:
    """A page is drawn once, however many ask for it at a time."""

    def __init__(self) -> None:
        self._drawn: LRUCache[tuple[str, int], Facsimile] = LRUCache(_CACHE_BYTES, _size)
        self._drawing: dict[tuple[str, int], asyncio.Task[Facsimile]] = {}

    async def page(self, store: GraphStore, document: Document, number: int) -> Facsimile:
        key = document.content, number
        if drawn := self._drawn.get(key):
            return drawn
        if key not in self._drawing:
            if len(self._drawing) >= _MOST_WAITING:
                raise ChatError(503, "too many pages are being drawn; try again in a moment")
            self._drawing[key] = asyncio.create_task(self._draw(store, document, number))
        return await asyncio.shield(self._drawing[key])

    async def _draw(self, store: GraphStore, document: Document, number: int) -> Facsimile:
        key, loop = (document.content, number), asyncio.get_running_loop()
        try:
            drawn = await loop.run_in_executor(_DRAWERS, lambda: draw_page(store.original(document.id), number))
        except DatabaseError:
            raise
        except PaiguError as error:
            raise ChatError(422, str(error)) from error
        finally:
            del self._drawing[key]
        self._drawn[key] = drawn
        return drawn


FACSIMILES = web.AppKey("facsimiles", Facsimiles)


@routes.get(_PAGE)
async def picture(request: web.Request) -> web.Response:
    return web.Response(body=(await _page(request)).picture, content_type="image/webp")


@routes.post(f"{_PAGE}/marks")
async def marks(request: web.Request) -> web.Response:
    quoted, page = (await read_json(request, Quotation, '{"quoted": "…"}')).quoted, await _page(request)
    return json_response({"pages": page.pages, "marks": await asyncio.to_thread(marks_on, page, quoted)})


async def _page(request: web.Request) -> Facsimile:
    store = knowledge_of(request).extracted
    documents = await asyncio.to_thread(store.documents)
    if not (document := next((each for each in documents if each.id == request.match_info["id"]), None)):
        raise ChatError(404, "this document has been removed")
    if not document.content:
        raise ChatError(404, "this document's file was not kept; ingest it again to see its pages")
    if not document.path.lower().endswith(".pdf"):
        raise ChatError(404, "only a PDF has pages to show")
    page = await request.app[FACSIMILES].page(store, document, int(request.match_info["number"]))
    if not page.picture:
        raise ChatError(404, f"this document's pages are 1 to {page.pages}")
    return page


def _size(page: Facsimile) -> int:
    return _BYTES_AN_ENTRY + len(page.picture) + _BYTES_A_LETTER * len(page.letters)
