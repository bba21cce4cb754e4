"""A file of instructions: one a line, or a table with a column of them."""

from collections.abc import Iterable, Iterator

from extraction.atc.exchanges import PATTERNS, Exchange, split_exchange
from extraction.atc.reader import LONGEST_INSTRUCTION
from extraction.errors import PaiguError
from extraction.folding import squeeze, tidy
from extraction.readers.blocks import Block, Paragraph, Row, Table
from extraction.records import Location

Placed = tuple[Location, Exchange]


def find_exchanges(blocks: Iterable[Block]) -> list[Placed]:
    """A line that holds only a read-back goes with the line before."""
    found: list[Placed] = []
    for location, exchange in (line for block in _with_whole_tables(blocks) for line in _lines(block)):
        if max(len(text or "") for text in exchange) > LONGEST_INSTRUCTION:
            raise PaiguError(f"{location} is longer than {LONGEST_INSTRUCTION} characters; give one instruction a line")
        if exchange.instruction:
            found.append((location, exchange))
        elif exchange.readback:
            if not found or found[-1][1].readback:
                raise PaiguError(f"{location} is a read-back with no instruction before it; add one")
            place, given = found.pop()
            found.append((place, given._replace(readback=exchange.readback)))
    if not found:
        raise PaiguError("it holds no instruction; give one a line")
    return found


def _with_whole_tables(blocks: Iterable[Block]) -> list[Block]:
    """Here the header tells what a row with too many cells means."""
    whole: list[Block] = []
    for block in blocks:
        if isinstance(block, Paragraph) and block.cells and isinstance(table := whole[-1], Table):
            rows = [*table.rows, Row(block.cells, block.location)]
            whole[-1] = Table(tuple(sorted(rows, key=lambda row: row.location.line)))
        else:
            whole.append(block)
    return whole


def _lines(block: Block) -> Iterable[Placed]:
    return _rows(block) if isinstance(block, Table) else [(block.location, split_exchange(block.text))]


def _rows(table: Table) -> Iterator[Placed]:
    headers = [at for at, row in enumerate(table.rows) if _column(row, PATTERNS.instruction_columns) is not None]
    if not headers:
        raise PaiguError("no column is headed 指令 or instruction; add that, and 复诵 or readback over any read-backs")
    for at, end in zip(headers, [*headers[1:], None], strict=True):  # a title such as 管制指令 heads no rows
        header = table.rows[at]
        columns = [_column(header, names) for names in (PATTERNS.instruction_columns, PATTERNS.readback_columns)]
        for row in table.rows[at + 1 : end]:
            # With one column, whatever was taken for a separator is the sentence's own comma.
            cells = row.cells if len(header.cells) > 1 else ("，".join(filter(None, row.cells)),)
            if any(map(tidy, cells[len(header.cells) :])):
                raise PaiguError(f"{row.location} has more cells than the header; put its text in quotes")
            instruction, readback = (
                tidy(cells[own]) if own is not None and own < len(cells) else "" for own in columns
            )
            yield row.location, Exchange(instruction, readback or None)


def _column(row: Row, names: set[str]) -> int | None:
    return next((column for column, cell in enumerate(row.cells) if squeeze(cell) in names), None)
