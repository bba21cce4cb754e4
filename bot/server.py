"""`paigu serve`: listen, start the assistant, and stop in good order."""

import asyncio
import gc
import signal
import socket
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.channels.apps.mount import mount_chat_apps
from bot.channels.web import build_application
from bot.channels.web.guard import is_loopback
from bot.dialogue.environment import Report
from bot.gateway import Gateway
from bot.home import add_demo, open_knowledge, remove_demo
from bot.monitoring import log_as_json
from bot.presence import announce
from bot.settings import Settings
from bot.upgrading import upgrading_apart
from extraction.errors import PaiguError

_YOUNG_OBJECTS = 20_000  # a turn makes thousands, and frees them by itself
_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def listen(settings: Settings, host: str, port: int) -> socket.socket:
    if not is_loopback(host) and not settings.token:
        raise PaiguError(f"serving on {host} would open Paigu to the network; set PAIGU_TOKEN to an access token first")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise PaiguError(
            f"cannot listen on {host} port {port} ({reason}); choose another with --port or --host"
        ) from error


def serve(
    settings: Settings, host: str, port: int, *, demo: bool, report: Report, ready: Callable[[str], None]
) -> None:
    log_as_json(settings.log_level)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings, host, port))
        host, port = _ANY_ADDRESS.get(host, host), listener.getsockname()[1]
        knowledge = stack.enter_context(closing(open_knowledge(settings)))
        is_first = stack.enter_context(announce(settings, host, port))
        if demo:  # made-up facts stay only as long as the server that asked for them
            stack.callback(remove_demo, knowledge.store)
            add_demo(knowledge.store)
        elif is_first:
            remove_demo(knowledge.store)
        stack.enter_context(upgrading_apart(settings, knowledge))
        url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
        with suppress(asyncio.CancelledError, KeyboardInterrupt):
            asyncio.run(_run(Gateway(settings, knowledge), listener, report, lambda: ready(url)))


async def _run(gateway: Gateway, listener: socket.socket, report: Report, ready: Callable[[], None]) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no SIGTERM
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    application = build_application(gateway)
    application.router.add_get("/metrics", make_aiohttp_handler())
    mount_chat_apps(application, gateway)
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    await web.SockSite(runner, listener).start()  # so that /healthz says "starting" from the first moment
    try:
        async with gateway.running(report):
            gc.freeze()  # or every full collection walks the vocabulary and all that was imported
            gc.set_threshold(_YOUNG_OBJECTS)
            ready()
            try:
                await asyncio.Event().wait()
            finally:
                await runner.cleanup()  # turns in flight finish while Rasa is still there
    finally:
        if runner.server:
            await runner.cleanup()
