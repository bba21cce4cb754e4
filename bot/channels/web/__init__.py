"""The HTTP API, the chat page, the widget and the console."""

from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.admin_token import settle_admin_token
from bot.channels.web import asking, atc, explorer, facsimiles, overview, papers, review, uploads
from bot.channels.web.calls import GATEWAY, LARGEST_REQUEST
from bot.channels.web.guard import Guard, errors_as_json
from bot.gateway import Gateway

STATIC = Path(__file__).parent / "static"
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
}


def build_application(gateway: Gateway) -> web.Application:
    guard = Guard(gateway.settings, settle_admin_token(gateway.settings))
    application = web.Application(middlewares=[errors_as_json, guard.check], client_max_size=LARGEST_REQUEST)
    application.on_response_prepare.append(guard.add_headers)
    application.cleanup_ctx.append(uploads.receiving)
    application[GATEWAY] = gateway
    application[facsimiles.FACSIMILES] = facsimiles.Facsimiles()
    for module in (asking, atc, facsimiles, overview, papers, review, explorer, uploads):
        application.add_routes(module.routes)
    application.add_routes(
        [
            web.get("/", _file("index.html")),
            web.get("/console", _file("console.html")),
            web.get("/widget.js", _file("widget.js")),
            web.static("/static", STATIC),
        ]
    )
    return application


def _file(name: str) -> Handler:
    async def send(_: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / name, headers=_PAGE_HEADERS)

    return send
