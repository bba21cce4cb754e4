"""JSON Lines: one table, with a row for each object and a column for each key."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from extraction.errors import PaiguError
from extraction.readers.blocks import Block, Row, Table
from extraction.readers.decoding import decode
from extraction.readers.limits import check_columns, check_lines
from extraction.records import Location

_OWN_TEXT = ("text", "name", "description")


def read(data: bytes) -> Iterator[Block]:
    rows, text = [], decode(data)
    check_lines(text.count("\n"))
    for number, line in enumerate(text.split("\n"), 1):
        try:
            record = json.loads(line.strip() or "{}", parse_constant=lambda _: None)  # pandas writes NaN for a blank
            rows += [(number, cells) for cells in _flattened(msgspec.convert(record, dict[str, Any])) if cells]
        except (ValueError, RecursionError) as error:
            raise PaiguError(f"line {number} is not a JSON object ({error}); write one object on each line") from error
    keys = tuple(dict.fromkeys(key for _, cells in rows for key in cells))
    check_columns(len(keys))
    body = (Row(tuple(cells.get(key, "") for key in keys), Location(line, line)) for line, cells in rows)
    yield Table((Row(keys, Location(1, 1)), *body))


def _flattened(record: dict[str, Any], parent: str = "") -> list[dict[str, str]]:
    """The objects in a list, such as causes with their remedies, each get a row that continues the first."""
    rows: list[dict[str, str]] = [{}]
    for key, value in record.items():
        column = f"{parent} {key}".strip() if key in _OWN_TEXT else key
        values = value if isinstance(value, list) else [value]
        nested = [row for entry in values if isinstance(entry, dict) for row in _flattened(entry, key)]
        if isinstance(value, dict):
            rows[0] = nested.pop(0) | rows[0]
        elif not nested:
            rows[0][column] = "\n".join(str(entry) for entry in values if entry is not None)
        rows += nested
    return rows
