"""Faults in a table: one a row, or one over several rows whose leading cells are blank, merged or the same."""

import html
import re
from collections.abc import Iterator

from msgspec.structs import replace

from extraction.equipment import find_equipment
from extraction.faults.drafts import Draft, Field
from extraction.faults.headers import Layout, filled
from extraction.faults.labels import ANSWERING, ASIDES, LABEL_WORDS, LAYOUT_CUES, NAMING, Role, expected_role
from extraction.faults.lists import MARKER, continues, without_number
from extraction.folding import fold, squeeze, tidy, unwrap
from extraction.procedures import references_in
from extraction.readers.blocks import Row, Table
from extraction.roles import Kind, chance

_MOST_FIELDS = 20  # of one row
_DITTO = set(LABEL_WORDS["ditto"])
# Maintenance systems export their rich text as it is stored.
_LINE_BREAK = re.compile(r"</?(?:br|p|div|li)(?: [^<>]*)?/?>|_x000D_", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:b|i|u|em|strong|span|font|ul|ol)(?: [^<>]*)?>")
_ENTITY = re.compile(r"&#?\w+;")
_GROUP_NUMBER = re.compile(r"[一二三四五六七八九十]{1,2}、")

Cells = dict[int, str]


def tidy_rows(table: Table) -> list[Row]:
    """The rows that hold something, with single spaces and no empty lines in their cells."""
    rows = (replace(row, cells=tuple(cell and _tidy_cell(cell) for cell in row.cells)) for row in table.rows)
    return [row for row in rows if any(row.cells)]


def _tidy_cell(cell: str) -> str:
    plain = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", _LINE_BREAK.sub("\n", cell)))
    return unwrap("\n".join(filter(None, map(tidy, plain.split("\n")))))


def row_text(row: Row) -> str:
    return " | ".join(map(tidy, filled(row)))


def table_drafts(layout: Layout, section: str) -> Iterator[Draft]:
    roles: dict[int, Role] = {at: role for at, role in layout.roles.items() if role not in ASIDES}
    naming = NAMING - {Role.DESCRIPTION} if {Role.NAME, Role.SYMPTOM} & set(roles.values()) else NAMING
    identifying = [at for at, role in roles.items() if role in naming or role in (Role.EQUIPMENT, Role.PART)]
    is_log = layout.has(Role.EVENT)
    # A table that never leaves a name blank repeats it instead, for each of the fault's causes.
    named = [at for at in identifying if roles[at] in naming]
    always_named = all(any(_cell(row, at) for at in named) for row in layout.body if filled(row)[1:])
    one_cause_a_row = always_named and Role.CAUSE in roles.values() and not is_log
    is_bare = not layout.has(*ANSWERING, Role.CHECK, Role.EFFECT, Role.EVENT) and not layout.is_sure
    header, is_index = squeeze("".join(layout.headers)), _is_index(layout)
    above: Cells = dict.fromkeys(roles, "")
    draft, group = None, ""
    for row in layout.body:
        if _is_caption(row, layout, identifying):
            group = "" if LAYOUT_CUES["footer"].match(fold(row_text(row))) else without_number(row_text(row))
            continue
        stated = {at: _cell(row, at) for at in roles}
        if not any(stated.values()) or squeeze("".join(row.cells)) == header:
            continue
        cells = {at: above[at] if at in row.merged or fold(cell) in _DITTO else cell for at, cell in stated.items()}
        same_fault = not any(stated[at] for at in identifying) and not (is_log and _has_own_entry(row, layout))
        if not same_fault:
            cells |= _inherited(row, layout, above, is_log=is_log)
            same_fault = one_cause_a_row and cells != above and all(cells[at] == above[at] for at in identifying)
        if draft and same_fault:
            cells |= {at: above[at] for at in identifying}
            own = [at for at in cells if at not in identifying]
        else:
            own = list(cells)
            if draft:
                yield draft
            draft = Draft(row.location, " / ".join(filter(None, (section, group))), is_bare=is_bare, is_index=is_index)
        fields = row_fields({at: cells[at] for at in own}, layout, row)
        if not _carry_on_lists(draft, row_fields({at: stated[at] for at in own}, layout, row)):
            draft.fields += fields
        draft.extend_to(row.location, row_text(row))
        above = cells
    if draft:
        yield draft


def _is_index(layout: Layout) -> bool:
    """Whether it has numbers where its header promises what to do."""
    promised = [at for at, header in enumerate(layout.headers) if expected_role(header) in (*ANSWERING, Role.IGNORED)]
    cells = {at: " ".join(_cell(row, at) for row in layout.body[:20]) for at in promised}
    numbered = [at for at, text in cells.items() if sum(map(str.isdigit, text)) > sum(map(str.isalpha, text)) > 0]
    is_pointer = any(expected_role(layout.headers[at]) != Role.IGNORED or references_in(cells[at]) for at in numbered)
    return is_pointer and not any(role in ANSWERING for at, role in layout.roles.items() if at not in numbered)


def row_fields(cells: Cells, layout: Layout, row: Row) -> list[Field]:
    """Causes come first, so that a row's remedy follows its cause whatever the order of the columns."""
    columns = sorted(cells, key=lambda at: layout.roles[at] != Role.CAUSE)
    return [Field(layout.roles[at], cells[at], row.location.line, layout.headers[at]) for at in columns if cells[at]]


def is_failed_repair(row: Row, layout: Layout) -> bool:
    """By its result, or by the last words of what was done."""
    is_log = layout.has(Role.EVENT)
    for at, cell in enumerate(row.cells):
        role = layout.roles.get(at, Role.IGNORED)
        if cell and role == Role.OUTCOME and chance(cell, Kind.FAILED) > max(chance(cell, Kind.WORKED), 0.15):
            return True
        ending = re.split(r"[,;。] ?|\. ", fold(cell).rstrip("。. "))[-1] if is_log else ""
        if role in (*ASIDES, Role.REMEDY) and LAYOUT_CUES["failed_repair"].fullmatch(ending):
            return True
    return False


def _carry_on_lists(draft: Draft, fields: list[Field]) -> bool:
    """Add the fields to the draft's numbered lists, if each is the next item of one.

    A spreadsheet puts the lines of a pasted cell in rows of their own, and sharing such a row pairs nothing.
    """
    lists = {field.role: field for field in draft.fields[-_MOST_FIELDS:]}
    last_items = {role: fold(field.text.rpartition("\n")[2]) for role, field in lists.items()}
    if not all(MARKER.match(last_items.get(role, "")) for role in (Role.CAUSE, Role.REMEDY)):
        return False
    if not all(continues(fold(field.text), last_items.get(field.role, "")) for field in fields):
        return False
    for field in fields:
        lists[field.role].text += f"\n{field.text}"
    return True


def _cell(row: Row, at: int) -> str:
    return row.cells[at] if at < len(row.cells) else ""


def _is_caption(row: Row, layout: Layout, identifying: list[int]) -> bool:
    """Whether the row heads a group of rows, or is a total or a footnote."""
    at, text = next((at, fold(cell)) for at, cell in enumerate(row.cells) if cell)
    if at > min(layout.roles) or row.merged:
        return False
    if LAYOUT_CUES["footer"].match(text):
        return True
    return len(filled(row)) == 1 and (at not in identifying or bool(_GROUP_NUMBER.match(text)))


def _has_own_entry(row: Row, layout: Layout) -> bool:
    return any(cell and layout.roles.get(at, Role.IGNORED) in ASIDES for at, cell in enumerate(row.cells[:2]))


def _inherited(row: Row, layout: Layout, above: Cells, *, is_log: bool) -> Cells:
    """Leading blanks mean "as above", so a sub-component resets with its component.

    A blank code is borrowed only together with a blank name, and nothing is borrowed past a log's date or number.
    """
    blank: dict[int, Role] = {}
    for at, cell in enumerate(row.cells):
        role = layout.roles.get(at, Role.IGNORED)
        if cell and (role not in ASIDES or is_log):
            break
        if role not in ASIDES:
            blank[at] = role
    borrowed = {Role.EQUIPMENT, Role.PART, *((Role.NAME, Role.CODE) if Role.NAME in blank.values() else ())}
    if any(_is_other_machine(row, above[at]) for at, role in blank.items() if role == Role.EQUIPMENT):
        return {}
    return {at: above[at] for at, role in blank.items() if role in borrowed}


def _is_other_machine(row: Row, equipment: str) -> bool:
    """Whether the row names a make, model or kind of machine, and not that of the row above."""
    ours, theirs = find_equipment(" ".join(row.cells[:3])), find_equipment(equipment, any_model=True)
    kinds = {named.kind for named in ours} & {named.kind for named in theirs}
    return bool(kinds) and {named.key for named in ours}.isdisjoint(named.key for named in theirs)
