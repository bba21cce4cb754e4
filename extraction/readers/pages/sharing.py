"""The pages of a long PDF, read by two processes in turn: pdfium cannot be used from threads."""

import os
import subprocess
import sys
from collections.abc import Iterator

import msgspec
import pypdfium2

from extraction.readers.pages.letters import KnownFonts
from extraction.readers.pages.sheets import Page, read_page

_FEWEST_PAGES = 150  # for fewer, starting a process costs more than it saves
_REOPEN_EVERY = 200  # pages; an open document keeps every font and picture that it has met


def read_pages(data: bytes, total: int) -> Iterator[Page]:
    if total < _FEWEST_PAGES or (os.cpu_count() or 1) < 2:
        yield from _read(data, range(1, total + 1))
        return
    command = [sys.executable, "-P", "-m", __name__, str(total)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdin
        assert other.stdout
        try:
            other.stdin.write(data)
            other.stdin.close()
            for number, page in enumerate(_read(data, range(1, total + 1, 2)), 1):
                yield page
                if 2 * number <= total:
                    yield msgspec.json.decode(other.stdout.readline(), type=Page)
        finally:
            other.kill()


def _read(data: bytes, numbers: range) -> Iterator[Page]:
    known: KnownFonts = {}
    for start in range(0, len(numbers), _REOPEN_EVERY):
        with pypdfium2.PdfDocument(data) as document:
            for number in numbers[start : start + _REOPEN_EVERY]:
                yield read_page(document, number, known)


if __name__ == "__main__":
    for even in _read(sys.stdin.buffer.read(), range(2, int(sys.argv[1]) + 1, 2)):
        sys.stdout.buffer.write(msgspec.json.encode(even) + b"\n")
        sys.stdout.buffer.flush()
