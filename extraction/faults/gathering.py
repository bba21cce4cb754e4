"""A document's blocks, read as tables of faults and as entries in running text."""

from collections.abc import Iterator, Sequence

from rapidfuzz.fuzz import partial_ratio

from extraction.faults.drafts import Draft
from extraction.faults.entries import read_entries
from extraction.faults.forms import cause_pieces, form_pieces, is_form, plain_pieces, transposed
from extraction.faults.headers import ColumnMap, Layout, filled, find_layouts, give_roles
from extraction.faults.indexes import link_index
from extraction.faults.labels import ANSWERING, LAYOUT_CUES, NAMING, Role, expected_role, label_chance, listed_roles
from extraction.faults.lists import numbering
from extraction.faults.logs import logged_drafts
from extraction.faults.notices import Notice, add_notices, notices_in, warning_in
from extraction.faults.pieces import Piece, cut_at_labels
from extraction.faults.series import is_among_faults
from extraction.faults.settling import settle_roles
from extraction.faults.tables import is_failed_repair, row_text, table_drafts, tidy_rows
from extraction.folding import fold
from extraction.readers.blocks import Block, Heading, Paragraph, Row, Table

_LONGEST_CAPTION = 80
_BETWEEN_PARTS = 3  # lines between a table and the rest of it
_ENOUGH = 1.0


class Gathering:
    def __init__(self, blocks: Sequence[Block], title: str, maps: Sequence[ColumnMap]) -> None:
        self.drafts: list[Draft] = []
        self.layouts: list[Layout] = []
        self.table_titles: dict[int, tuple[str, ...]] = {}  # by the line of each fault
        self.unread: list[Layout] = []  # tables that may be about faults
        self.failed_repairs: list[Row] = []
        self._title = title
        items = list(_with_layouts(blocks, maps))
        give_roles([item for item in items if isinstance(item, Layout)], maps)
        lines, lists = self._lines(items)
        pieces = cut_at_labels(lines)
        entries = read_entries(pieces, title)
        for layout, place in lists:
            self._add_list(layout, place.section)
        self.unlinked = link_index(self.drafts, entries.drafts)
        self.drafts += [*entries.drafts, *logged_drafts(entries.rest)]
        self.drafts.sort(key=lambda draft: draft.location.line)
        add_notices(self.drafts, list(notices_in(entries.rest)))

    def _lines(self, items: Sequence[Piece | Layout]) -> tuple[list[Piece], list[tuple[Layout, Piece]]]:
        """A table of faults leaves one line in its place. The others become lines."""
        lines: list[Piece] = []
        lists, headings = [], list[Piece]()
        for item in items:
            if isinstance(item, Piece):
                lines.append(item)
                if (level := item.level) is not None:
                    headings = [above for above in headings if (above.level or 0) < level] + [item]
                continue
            place = Piece("", Paragraph("", item.location), row=1, trail=tuple(headings), is_list=True)
            around = [*item.headers, *map(row_text, item.titles), place.line.location.sheet or ""]
            around += [line.text[-_LONGEST_CAPTION:] for line in lines[-1:] if not line.row]
            is_placed = is_among_faults(place, self._title) or LAYOUT_CUES["about_faults"].search(
                fold(" ".join(around))
            )
            if item.has(*NAMING) and _evidence(item) + 0.5 * bool(is_placed) + 0.3 * (len(items) == 1) >= _ENOUGH:
                lines.append(place)
                lists.append((item, place))
            elif (
                item.has(Role.CAUSE, Role.REMEDY, Role.EXPLANATION)
                and not item.has(*NAMING, Role.CATALOGUE)
                and _is_plain(item)
            ):
                lines += [*plain_pieces(item.titles), *cause_pieces(item)]
            else:
                lines += plain_pieces([*item.titles, *item.header_rows, *item.body])
                if (is_placed and item.trouble > 0.5) or len(items) == 1 or item.location.sheet:
                    self.unread.append(item)
        return lines, lists

    def _add_list(self, layout: Layout, section: str) -> None:
        sheet = layout.location.sheet or ""
        warned = {row: text for row in layout.body if not filled(row)[1:] and (text := warning_in(filled(row)[0]))}
        failed = [row for row in layout.body if is_failed_repair(row, layout)]
        self.failed_repairs += failed
        left_out = {*warned, *failed}
        layout.body = [row for row in layout.body if row not in left_out]
        drafts = list(table_drafts(layout, sheet or section))
        if (
            drafts
            and self.drafts
            and (continued := _continued(drafts[0]))
            and partial_ratio(continued[:40], fold(self.drafts[-1].passage[0])) > 85
        ):
            rest = drafts.pop(0)
            self.drafts[-1].fields += [field for field in rest.fields if field.role not in NAMING]
            self.drafts[-1].extend_to(rest.location, "\n".join(rest.passage))
        settle_roles(drafts, has_causes=layout.has(Role.CAUSE))
        titles = [*map(row_text, layout.titles[-3:])]
        warnings = [*filter(None, (warning_in(row_text(row)) for row in layout.titles)), *warned.values()]
        add_notices(drafts, [Notice(text, "", draft.location.line) for draft in drafts[:1] for text in warnings])
        self.table_titles |= dict.fromkeys((draft.location.line for draft in drafts), (*titles, sheet))
        self.drafts += drafts
        self.layouts.append(layout)


def _continued(draft: Draft) -> str:
    """The name, if it says that the fault goes on from the page before."""
    name = fold("".join([*draft.texts(Role.NAME), *draft.texts(Role.SYMPTOM)]))
    return name[: found.start()] if (found := LAYOUT_CUES["continued"].search(name)) else ""


def _evidence(layout: Layout) -> float:
    """That a table lists faults, and not settings, terminals or upkeep."""
    if layout.is_sure:
        return _ENOUGH
    said = {role for at, role in layout.roles.items() if label_chance(layout.headers[at]) > 0.6}
    plain = {role for at, role in layout.roles.items() if role == expected_role(layout.headers[at])} & said
    explains = layout.has(*ANSWERING, Role.CHECK, Role.EFFECT)
    if not (explains or layout.has(Role.EVENT)):  # a bare list is one only if it names each thing once
        naming = [at for at, role in layout.roles.items() if role in NAMING]
        key = next((at for at in naming if layout.roles[at] == Role.CODE), naming[0])
        cells = [row.cells[key] for row in layout.body if row.cells[key:] and row.cells[key]]
        if len(naming) < 2 or not said or len(set(cells)) < 0.7 * len(layout.body):
            return 0.0
    if not said and (len(layout.body) < 3 if not any(layout.headers) else layout.trouble < 0.5):
        return 0.0
    score = layout.trouble + 0.7 * (Role.CAUSE in plain) + 0.3 * (Role.SYMPTOM in plain)
    score += 0.3 * (explains or layout.has(Role.EVENT))
    score += 0.2 * bool(plain & {Role.REMEDY, Role.EXPLANATION}) - 0.5 * layout.has(Role.CATALOGUE)
    is_named = Role.CAUSE in plain or any(NAMING.intersection(listed_roles(header)) for header in layout.headers)
    return score if is_named else min(score, 0.9)  # by its cells alone, it needs its place to speak for it too


def _is_plain(layout: Layout) -> bool:
    return any(expected_role(header) in ANSWERING and label_chance(header) > 0.6 for header in layout.headers)


def _with_layouts(blocks: Sequence[Block], maps: Sequence[ColumnMap]) -> Iterator[Piece | Layout]:
    above: tuple[str, ...] = ()
    gap = 0
    for block in blocks:
        if not isinstance(block, Table):
            line = Paragraph(block.text, block.location) if isinstance(block, Heading) else block
            yield Piece(block.text, line, block.level if isinstance(block, Heading) else None)
            gap += 1 + _BETWEEN_PARTS * bool(isinstance(block, Heading) and numbering(block.text))
            continue
        rows = tidy_rows(block)
        if rows and is_form(rows) and not (rows := transposed(rows) or []):
            yield from form_pieces(tidy_rows(block))
        if not rows:
            continue
        may_go_on = gap <= _BETWEEN_PARTS and len(rows[0].cells) == len(above) and not rows[0].location.sheet
        for layout in find_layouts(rows, maps, may_go_on=may_go_on):
            layout.headers = above if may_go_on and not layout.header_rows else layout.headers
            if layout.body or layout.header_rows:
                yield layout
            above, gap = layout.headers, 0
