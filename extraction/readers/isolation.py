"""Reading in a child process, so that a damaged or monstrous file costs an error message and not the server."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

import msgspec
import psutil

from extraction.errors import PaiguError
from extraction.readers import limits, read_bytes
from extraction.readers.blocks import PagesRead, Yielded

_WATCH_EVERY = 0.05  # seconds


class _Refusal(msgspec.Struct, tag=True):
    text: str


def read_apart(data: bytes, module: str) -> Iterator[Yielded]:
    command = [sys.executable, "-P", "-m", __name__, module, str(len(data))]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    decoder = msgspec.json.Decoder(Yielded | _Refusal)
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        assert child.stdin
        assert child.stdout
        watch = Watch(child)
        watch.start()
        with suppress(BrokenPipeError):
            child.stdin.write(data)
            child.stdin.flush()
        for line in child.stdout:
            if not line.endswith(b"\n"):
                break
            item = decoder.decode(line)
            if isinstance(item, _Refusal):
                raise PaiguError(item.text)
            if isinstance(item, PagesRead):
                watch.renew()
            yield item
        if child.wait():
            problem = watch.exceeded or "it is damaged, or too large to read"
            raise PaiguError(f"{problem}; delete stray cells and pictures, or split it, and save it again")


class Watch(threading.Thread):
    """Polls, because not every platform can set a limit on memory."""

    def __init__(self, child: subprocess.Popen[bytes]) -> None:
        super().__init__(daemon=True)
        self._child = child
        self._used = self._used_before = 0.0
        self.exceeded = ""

    def renew(self) -> None:
        self._used_before = self._used

    def run(self) -> None:
        with suppress(psutil.Error):
            process = psutil.Process(self._child.pid)
            while not self.exceeded and self._child.returncode is None:
                self._used, memory = _usage(process)
                if memory > limits.MAX_MEMORY_BYTES:
                    self.exceeded = f"reading it takes more than {limits.MAX_MEMORY_BYTES // 2**20} MB of memory"
                elif self._used - self._used_before > limits.MAX_SECONDS:
                    self.exceeded = f"reading it takes more than {limits.MAX_SECONDS} seconds"
                threading.Event().wait(_WATCH_EVERY)
            for helper in process.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    helper.kill()
            self._child.kill()


def _usage(process: psutil.Process) -> tuple[float, int]:
    """Processor time and memory, with those of a process that shares its pages."""
    seconds, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
    for helper in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds, memory = seconds + sum(helper.cpu_times()[:2]), memory + helper.memory_info().rss
    return seconds, memory


def _exit_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def _serve(module: str, size: int) -> None:
    output, sys.stdout = sys.stdout.buffer, sys.stderr  # libraries print

    def send(item: Yielded | _Refusal) -> None:
        output.write(msgspec.json.encode(item) + b"\n")
        output.flush()

    data = sys.stdin.buffer.read(size)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        for item in read_bytes(data, module):
            send(item)
    except PaiguError as error:
        send(_Refusal(str(error)))
    except Exception as error:  # each library fails in its own ways on a damaged file
        reason = " ".join(f"{type(error).__name__} {error}".split())[:100]
        send(
            _Refusal(
                f"it is damaged, locked, too large or not what its name says ({reason}); open it and save it again"
            )
        )


if __name__ == "__main__":
    _serve(sys.argv[1], int(sys.argv[2]))
