"""Which format an export is in. CNKI calls several of them .txt, so for text the content decides."""

import re
from collections.abc import Iterator
from pathlib import Path

from extraction.errors import PaiguError
from extraction.literature import bibtex, jsonlines, tables, tagged
from extraction.literature.records import Paper, Skipped
from extraction.readers import MAX_FILE_BYTES, READERS, delimited, read_file
from extraction.readers.blocks import Table
from extraction.readers.decoding import decode
from extraction.readers.limits import check_lines

_HEAD = 20_000  # characters in which the first record must begin
_BIBTEX = re.compile(r"\s*@\w+\s*[{(]")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def read_export(path: Path) -> list[Paper | Skipped]:
    try:
        if READERS.get(path.suffix.lower(), "text") in ("text", "json_lines", "delimited"):
            records = list(_read_text(_bytes_of(path)))
        else:
            blocks, omissions, _ = read_file(path)
            records = [*tables.read(blocks), *map(Skipped, omissions)]
    except PaiguError as error:
        raise PaiguError(f"{path}: {error}") from error
    if not records:
        raise PaiguError(f"{path}: it holds no papers; check what was exported")
    return records


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise PaiguError(f"it cannot be read ({error.strerror}); check the path") from error
    if len(data) > MAX_FILE_BYTES:
        raise PaiguError(f"it is larger than {MAX_FILE_BYTES // 2**20} MB; split it into smaller files")
    return data


def _read_text(data: bytes) -> Iterator[Paper | Skipped]:
    text = decode(data)
    if not text.strip():
        return iter(())
    check_lines(text.count("\n"))
    if _JSON.match(text):
        return jsonlines.read(text)
    for line in text[:_HEAD].split("\n"):
        if _BIBTEX.match(line):
            return bibtex.read(text)
        if _JSON.match(line):
            return jsonlines.read(text)
        for known in tagged.FORMATS:
            if known.recognises(line):
                return known.read(text)
    return tables.read([Table(tuple(delimited.rows_of(delimited.source_of(data))))])
