"""One module a file format, each turning bytes into blocks. A module is imported only when its format is read."""

from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from extraction.errors import PaiguError
from extraction.readers.blocks import Block, Furniture, Omission, Yielded
from extraction.readers.limits import MAX_FILE_BYTES

__all__ = ["MAX_FILE_BYTES", "READERS", "Content", "Progress", "read_blocks", "read_bytes", "read_file"]

_SUFFIXES = {
    "text": ".txt",
    "markdown": ".md .markdown",
    "delimited": ".csv .tsv",
    "json_lines": ".jsonl .ndjson",
    "spreadsheet": ".xlsx .xlsm .xls .ods",
    "word": ".docx",
    "old_word": ".doc .wps",
    "slides": ".pptx",
    "html": ".html .htm",
    "pdf": ".pdf",
    "picture": ".png .jpg .jpeg .tif .tiff",
}
READERS = {suffix: module for module, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
# What these cost follows the file's size. Larger ones, and all others, are read in a process that can be stopped.
_IN_PROCESS = ("text", "markdown", "delimited", "json_lines")
_MOST_IN_PROCESS = 2**20  # bytes

Progress = Callable[[int, int], None]  # pages read, of how many


class Content(NamedTuple):
    blocks: list[Block]
    omissions: list[str]  # what had to be left out
    furniture: list[str]


def read_file(path: Path, progress: Progress | None = None) -> Content:
    content = Content([], [], [])
    for item in _read(path):
        if isinstance(item, Omission):
            content.omissions.append(item.text)
        elif isinstance(item, Furniture):
            content.furniture.append(item.text)
        elif isinstance(item, Block):
            content.blocks.append(item)
        elif progress:
            progress(item.done, item.total)
    return content


def read_blocks(path: Path) -> list[Block]:
    return read_file(path).blocks


def read_bytes(data: bytes, module: str) -> Iterator[Yielded]:
    yield from import_module(f"{__name__}.{module}").read(data)


def _read(path: Path) -> Iterator[Yielded]:
    if path.is_dir():
        raise PaiguError(
            f"it is a folder; name a file of one of these types, or ingest a folder with some: {', '.join(READERS)}"
        )
    if not path.is_file():
        raise PaiguError("no such file; check the path")
    module = READERS.get(path.suffix.lower())
    if module is None:
        raise PaiguError(f"its format is not supported; save it as one of {', '.join(READERS)}")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise PaiguError(f"it is larger than {MAX_FILE_BYTES // 2**20} MB; split it into smaller files")
    try:
        data = path.read_bytes()
    except OSError as error:
        raise PaiguError(f"it cannot be read ({error.strerror}); check its permissions") from error
    if not data.strip():
        raise PaiguError("it is empty; check that it was saved")
    if module in _IN_PROCESS and len(data) <= _MOST_IN_PROCESS:
        return read_bytes(data, module)
    from extraction.readers.isolation import read_apart

    return read_apart(data, module)
