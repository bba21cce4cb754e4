"""Tables that do not list a fault a row: report forms, the causes of one fault, and boxes of running text."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import fmean

from extraction.faults.headers import Layout, filled
from extraction.faults.labels import ANSWERING, expected_role, label_chance, listed_roles
from extraction.faults.pieces import Piece
from extraction.faults.tables import row_fields, row_text
from extraction.readers.blocks import Heading, Paragraph, Row
from extraction.readers.outline import line_block

_LABEL = 0.7


def is_form(rows: Sequence[Row]) -> bool:
    """Whether the labels run down the table's first column."""
    wide = [cells for row in rows[:200] if len(cells := filled(row)) > 1]
    labelled = [cells for cells in wide if listed_roles(cells[0])]
    roles = {expected_role(cells[0]) for cells in wide if label_chance(cells[0]) > _LABEL}
    beside_value = any(not listed_roles(cells[1]) for cells in labelled[:1])
    is_mostly = bool(wide) and 4 * len(labelled) >= len(wide) and fmean(label_chance(cells[0]) for cells in wide) > 0.4
    return beside_value and is_mostly and len(roles) > 1 and bool(roles & ANSWERING)


def transposed(rows: Sequence[Row]) -> list[Row] | None:
    """A form with a column for each fault, turned so that it has a row for each."""
    wide = [row for row in rows if len(filled(row)) > 1]
    if any(len(filled(row)) < 3 or any(map(listed_roles, row.cells[1:])) for row in wide):
        return None
    if len({row.cells[0] for row in wide}) < len(wide):
        return None
    location = wide[0].location.until(wide[-1].location)
    return [Row(column, location) for column in zip_longest(*(row.cells for row in wide), fillvalue="")]


def form_pieces(rows: Sequence[Row]) -> Iterator[Piece]:
    """Each value with the label before it, or with the one above it in a form that goes on as a table of causes."""
    above: dict[int, str] = {}
    for row in rows:
        line, cells = Paragraph(row_text(row), row.location), filled(row)
        if (
            len(cells) > 1
            and all(label_chance(cell) > _LABEL for cell in cells)
            and expected_role(cells[-1]) in ANSWERING
        ):
            above = {at: cell for at, cell in enumerate(row.cells) if cell}
        elif above and not listed_roles(cells[0]):
            pairs = [(above[at], cell) for at, cell in enumerate(row.cells) if cell and at in above]
            yield from (Piece(text, line, label=label, row=row.location.line) for label, text in pairs)
        elif len(cells) > 1:
            above = {}
            labels = [
                at for at, cell in enumerate(cells[:-1]) if at == 0 or (at % 2 == 0 and label_chance(cell) > _LABEL)
            ]
            for at, end in zip(labels, [*labels[1:], len(cells)], strict=True):
                yield Piece("\n".join(cells[at + 1 : end]), line, label=cells[at], row=1)
        else:
            yield from plain_pieces([row])


def cause_pieces(layout: Layout) -> Iterator[Piece]:
    """Of a table that has causes or checks with their remedies, and no column that names a fault."""
    above: dict[int, str] = {}
    for row in layout.body:
        line, cells = Paragraph(row_text(row), row.location), dict(enumerate(row.cells))
        above = {at: above.get(at, "") if at in row.merged else cells.get(at, "") for at in layout.roles}
        for field in row_fields(above, layout, row):
            yield Piece(field.text, line, label=field.label, role=field.role, row=field.row)


def plain_pieces(rows: Sequence[Row]) -> Iterator[Piece]:
    for row in rows:
        if len(cells := filled(row)) > 1:
            yield Piece(
                " ".join(" ".join(cells).split()), Paragraph(row_text(row), row.location), row=row.location.line
            )
            continue
        for block in (line_block(text, row.location) for text in cells[0].split("\n")):
            level = block.level if isinstance(block, Heading) else None
            yield Piece(block.text, Paragraph(block.text, row.location), level)
