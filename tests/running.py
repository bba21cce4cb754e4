"""The real `paigu` command, run in a data folder of its own."""

import json
import os
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from bot.settings import load_settings
from extraction.encoders import Encoders

ROOT = Path(__file__).parent.parent
ENCODERS = Encoders(load_settings().cache / "encoders")  # shared, so that each model is loaded once
_KEPT = ("PAIGU_CACHE", "PAIGU_RASA_PYTHON")
_START_SECONDS = 900  # the first start installs and trains Rasa


class Paigu:
    """`settings` are the PAIGU_ variables, in lower case and without the prefix."""

    def __init__(self, home, **settings):
        self.home = Path(home)
        inherited = {name: value for name, value in os.environ.items() if name in _KEPT or name[:6] != "PAIGU_"}
        own = {f"PAIGU_{name.upper()}": str(value) for name, value in {"home": home, **settings}.items()}
        self.environment = inherited | own | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}

    def command(self, *arguments):
        return [sys.executable, "-m", "bot", *map(str, arguments)]

    def run(self, *arguments, check=True, **options):
        done = subprocess.run(
            self.command(*arguments), env=self.environment, capture_output=True, encoding="utf-8", **options
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def json(self, *arguments):
        """The values that the command prints, one a line."""
        return [json.loads(line) for line in self.run(*arguments, "--json").stdout.splitlines()]

    @contextmanager
    def serving(self, *arguments):
        self.home.mkdir(parents=True, exist_ok=True)
        log = self.home / f"serve-{time.monotonic_ns()}.log"
        with log.open("wb") as output:
            command = self.command("serve", "--port", 0, *arguments)
            process = subprocess.Popen(command, env=self.environment, stdout=output, stderr=output)
        try:

            def address():
                assert process.poll() is None, log.read_text("utf-8")
                return re.search(r"ready at (http://[^\s/]+)", log.read_text("utf-8"))

            yield Server(wait_for(address, _START_SECONDS)[1], process, log)
        finally:
            process.terminate()
            process.wait()


class Server:
    def __init__(self, url, process, log):
        self.url, self.process, self.log = url, process, log

    def call(self, path, body=None, headers=None, method=None):
        """The HTTP status and the JSON of the response."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        request = urllib.request.Request(
            self.url + path, data, {"Content-Type": "application/json", **(headers or {})}, method=method
        )
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as response:
                return response.status, json.load(response)
        except urllib.error.HTTPError as error:
            with error:
                return error.code, json.load(error)

    def conversation(self):
        return Conversation(self)


class Conversation:
    def __init__(self, server):
        self.server, self.reply = server, {}

    def say(self, message):
        return self._send(message=message)

    def press(self, title):
        """Press the first button of the last reply whose title holds these words."""
        return self._send(button=next(button["id"] for button in self.reply["buttons"] if title in button["title"]))

    def _send(self, **body):
        status, reply = self.server.call("/api/chat", {"conversation": self.reply.get("conversation"), **body})
        assert status == 200, reply
        self.reply = reply
        return reply


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
