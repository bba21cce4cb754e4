"""Slack, as its documentation describes it: signed events, Socket Mode, and a Web API that enforces the limits."""

import asyncio
import hmac
import html
import itertools
import json
import re
import time
from urllib.parse import urlencode

from aiohttp import web

from tests.apps.harness import ACCESS_TOKEN, StandIn, utf16_length

BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-stand-in", "xapp-stand-in", "5ec2e75ec2e75ec2e75ec2e75ec2e7aa"
BOT, TEAM, TICKET = "UBOT", "T1", "one-use-ticket"
_UNESCAPED = re.compile(r"[<>]|&(?!(?:amp|lt|gt);)")


class Slack(StandIn):
    def __init__(self):
        super().__init__()
        self.application.add_routes([web.post("/api/{method}", self._call), web.get("/link/", self._link)])
        self.over_socket = False
        self.sockets = asyncio.Queue()
        self.refuses_sockets = False
        self._tickets = set()
        self.paced = False  # whether to hold each channel to one message a second
        self.refuse_next = None
        self._socket, self._acknowledged, self._last_post = None, {}, {}
        self._counter = itertools.count(1)

    @property
    def settings(self):
        return {
            "slack_bot_token": BOT_TOKEN,
            "slack_app_token": APP_TOKEN,
            "slack_signing_secret": SIGNING_SECRET,
            "slack_api_url": self.url + "/api/",
            "token": ACCESS_TOKEN,
        }

    def event(self, text, user="U1", channel="D1", **fields):
        """A direct message or, in any other channel, a mention."""
        kind = {"type": "message", "channel_type": "im"} if channel[0] == "D" else {"type": "app_mention"}
        text = text if channel[0] == "D" else f"<@{BOT}> {text}"
        event = {**kind, "user": user, "team": TEAM, "channel": channel, "text": text, "ts": self._stamp(), **fields}
        return {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{next(self._counter)}", "event": event}

    def click(self, message, title, user="U1"):
        button = next(button for button in buttons(message) if title in button["text"]["text"])
        return {
            "type": "block_actions",
            "team": {"id": TEAM},
            "user": {"id": user, "team_id": TEAM},
            "channel": {"id": message["channel"]},
            "message": {key: message[key] for key in ("ts", "thread_ts", "text", "blocks") if key in message},
            "actions": [{**button, "block_id": "b", "action_ts": self._stamp()}],
        }

    async def say(self, text, **where):
        assert await self.deliver(self.event(text, **where)) == 200
        return await self.reply()

    async def press(self, message, title, user="U1"):
        assert await self.deliver(self.click(message, title, user)) == 200
        return await self.reply()

    async def deliver(self, payload, **signing):
        is_click = payload["type"] == "block_actions"
        if self.over_socket:
            envelope = {"envelope_id": self._stamp(), "type": "interactive" if is_click else "events_api"}
            acknowledged = self._acknowledged[envelope["envelope_id"]] = asyncio.Event()
            await (await self.socket()).send_json({**envelope, "payload": payload})
            await asyncio.wait_for(acknowledged.wait(), 60)
            return 200
        if is_click:
            return await self.signed(urlencode({"payload": json.dumps(payload)}), form=True, **signing)
        return await self.signed(json.dumps(payload), **signing)

    async def signed(self, body, *, form=False, secret=SIGNING_SECRET, age=0, sent=None):
        timestamp = str(int(time.time() - age))
        signature = hmac.new(secret.encode(), f"v0:{timestamp}:{body}".encode(), "sha256").hexdigest()
        headers = {
            "Content-Type": "application/x-www-form-urlencoded" if form else "application/json",
            "X-Slack-Request-Timestamp": timestamp,
            "X-Slack-Signature": f"v0={signature}",
        }
        return await self.send("/slack/events", sent or body, headers)

    async def socket(self):
        self._socket = self._socket or await asyncio.wait_for(self.sockets.get(), 60)
        return self._socket

    async def refresh_socket(self):
        """Slack does this every few hours."""
        await (await self.socket()).send_json({"type": "disconnect", "reason": "refresh_requested"})
        self._socket = None

    def _stamp(self):
        return f"1700000000.{next(self._counter):06}"

    async def _link(self, request):
        is_fresh = request.query["ticket"] in self._tickets
        self._tickets.discard(request.query["ticket"])
        if self.refuses_sockets or not is_fresh:
            raise web.HTTPForbidden
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self.sockets.put_nowait(socket)
        async for frame in socket:
            self._acknowledged.pop(frame.json()["envelope_id"]).set()
        return socket

    async def _call(self, request):
        method = request.match_info["method"]
        token = APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN
        if request.headers.get("Authorization") != f"Bearer {token}":
            return self._refuse("invalid_auth")
        if method == "auth.test":
            return web.json_response({"ok": True, "team_id": TEAM, "user_id": BOT, "bot_id": "B1"})
        if method == "apps.connections.open":
            self._tickets.add(ticket := TICKET + self._stamp())
            return web.json_response({"ok": True, "url": f"ws{self.url[4:]}/link/?ticket={ticket}"})
        assert method in ("chat.postMessage", "chat.postEphemeral")
        message = await request.json()
        problem, self.refuse_next = self.refuse_next or next(broken_rules(message), None), None
        if problem:
            return self._refuse(problem)
        if self.paced and time.monotonic() - self._last_post.get(message["channel"], -1) < 1:
            return self._refuse("ratelimited", status=429, headers={"Retry-After": "1"})
        self._last_post[message["channel"]] = time.monotonic()
        self.posted.put_nowait({**message, "ts": self._stamp(), "method": method})
        return web.json_response({"ok": True})

    def _refuse(self, error, **response):
        self.refused.append(error)
        return web.json_response({"ok": False, "error": error}, **response)


def buttons(message):
    return [button for block in message["blocks"] if block["type"] == "actions" for button in block["elements"]]


def text_objects(message):
    """Those of the body, each with the most characters that it may hold."""
    for block in message["blocks"]:
        if block["type"] == "rich_text":
            for part in block["elements"]:
                assert all(each["type"] == "text" and each["text"] for each in part["elements"])
                literal = "".join(each["text"] for each in part["elements"])
                yield {"type": "text", "text": literal}, 3000
        elif block["type"] != "actions":
            for text in block.get("elements") or [block["text"]]:
                yield text, {"header": 150, "section": 3000, "context": 3000}[block["type"]]


def shown(message):
    """What a reader sees."""
    texts = (
        re.sub(r"\*(.+?)\*", r"\1", text["text"]) if text["type"] == "mrkdwn" else text["text"]
        for text, _ in text_objects(message)
    )
    return html.unescape("\n".join(texts))


def broken_rules(message):
    if not 0 < len(message["blocks"]) <= 50:
        yield "invalid_blocks: 1 to 50 blocks"
    texts = [*text_objects(message), *((button["text"], 75) for button in buttons(message))]
    for text, longest in [*texts, ({"text": message["text"]}, 4000)]:
        if not 0 < utf16_length(text["text"]) <= longest:
            yield f"invalid_blocks: 1 to {longest} characters"
        if _UNESCAPED.search(text["text"]):
            yield "unescaped control character"
    for block in message["blocks"]:
        if block["type"] == "actions":
            ids = [button["action_id"] for button in block["elements"]]
            if not 0 < len(ids) <= 25 or len(set(ids)) < len(ids):
                yield "invalid_blocks: 1 to 25 buttons, each with its own action_id"
    if any(len(button["value"]) > 2000 for button in buttons(message)):
        yield "invalid_blocks: a value of 2000 characters at most"
