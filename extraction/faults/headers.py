"""Finding a table's header, and what each of its columns holds."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from statistics import fmean

from msgspec import Struct

from extraction.faults.advice import sentences
from extraction.faults.labels import (
    ANSWERING,
    ASIDES,
    NAMING,
    Filed,
    Role,
    assign_roles,
    expected_role,
    label_chance,
    listed_roles,
    sample,
)
from extraction.faults.lines import split_labels
from extraction.folding import fold, squeeze, tidy
from extraction.readers.blocks import Row
from extraction.records import Location
from extraction.roles import ADVICE, WRONG, Kind, mean_chance

_HEADER_WITHIN = 30  # rows
_LONGEST_HEADER = 40  # characters
_DATE = re.compile(
    r"(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d\d?月\d\d?日)(?!\d).{0,12}"
)
_CODE = re.compile(r"[a-z]{0,4}[-. ]?\d[\da-z.\-]{0,9}")
_MOST = 0.8


class ColumnMap(Struct, frozen=True):
    """Roles that a user gave to columns, for any table that has all of `headers`. Headers are squeezed."""

    roles: dict[str, Role]
    headers: tuple[str, ...] = ()


@dataclass
class Layout:
    headers: tuple[str, ...]  # blank if the table has none
    titles: list[Row] = field(default_factory=list)  # what stands above the header
    header_rows: list[Row] = field(default_factory=list)
    body: list[Row] = field(default_factory=list)
    roles: dict[int, Role] = field(default_factory=dict)  # of every column that was understood
    is_sure: bool = False  # the user gave the roles, or the cells have labels of their own
    trouble: float = 0  # how far what names its rows tells of something wrong

    def has(self, *roles: Role) -> bool:
        return any(role in roles for role in self.roles.values())

    @property
    def unread(self) -> list[str]:
        aside = (header for at, header in enumerate(self.headers) if self.roles.get(at, Role.IGNORED) == Role.IGNORED)
        return [header for header in aside if squeeze(header) and not listed_roles(header)]

    @property
    def location(self) -> Location:
        return [*self.header_rows, *self.body][0].location


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def given_roles(headers: Sequence[str], maps: Sequence[ColumnMap]) -> dict[int, Role]:
    keys = [*map(squeeze, headers)]
    fitting = [entry.roles for entry in maps if set(entry.headers) <= set(keys)]
    return {at: roles[key] for roles in fitting for at, key in enumerate(keys) if key in roles}


def find_layouts(rows: Sequence[Row], maps: Sequence[ColumnMap], *, may_go_on: bool) -> Iterator[Layout]:
    """A sheet may hold several tables, one below another, and a long table may repeat its header.

    A table that `may_go_on` from the one above has a header only if its words say so.
    """
    wide = [at for at, row in enumerate(rows[:_HEADER_WITHIN]) if len(filled(row)) > 1]
    plain = (at for at in wide if given_roles(rows[at].cells, maps) or _is_header(rows[at], is_first=at == wide[0]))
    first = next(plain, wide[0] if wide and not may_go_on and _may_be_header(rows[wide[0]]) else None)
    layout = Layout(("",) * max(len(row.cells) for row in rows))
    for at, (row, following) in enumerate(pairwise([*rows, None])):
        assert row is not None
        if any(row.cells == header.cells for header in layout.header_rows):
            continue
        if at != first and not (at > (first or 0) and _is_all_labels(row)):
            layout.body.append(row)
            continue
        titles = layout.body if at == first else [layout.body.pop() for row in layout.body[-1:] if not filled(row)[1:]]
        if at != first:
            yield layout
        layout = Layout(tuple(map(tidy, row.cells)), titles, [row])
        if following and _is_second_header(row, following):
            layout.headers = _stacked(layout.headers, following.cells)
            layout.header_rows.append(following)
    yield layout


def _is_header(row: Row, *, is_first: bool) -> bool:
    cells = filled(row)
    listed = sum(bool(listed_roles(cell)) for cell in cells)
    return not any(":" in fold(cell) for cell in cells) and (
        (is_first or listed > 1) and fmean(map(label_chance, cells)) >= 0.6 and not any(map(str.isdigit, cells))
    )


def _may_be_header(row: Row) -> bool:
    """In words that nobody has seen."""
    cells = filled(row)
    is_brief = all(len(cell) <= _LONGEST_HEADER and not any(map(str.isdigit, cell)) for cell in cells)
    return is_brief and mean_chance(cells, *WRONG, *ADVICE) < 0.5 + fmean(map(label_chance, cells))


def _is_all_labels(row: Row) -> bool:
    cells = filled(row)
    if len(cells) < 2 or any(len(cell) > _LONGEST_HEADER or cell[-1].isdigit() for cell in cells):
        return False
    return sum(bool(listed_roles(cell)) for cell in cells) >= max(2, 0.7 * len(cells))


def _is_second_header(upper: Row, lower: Row) -> bool:
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    if any(below and not above for above, below in pairs):
        return bool(filled(lower)) and fmean(map(label_chance, filled(lower))) >= 0.7
    return _is_all_labels(lower)


def _stacked(upper: Sequence[str], lower: Sequence[str]) -> tuple[str, ...]:
    """The lower header says enough alone, unless it is as vague as "Name"."""
    headers, span = [], ""
    for above, below in zip_longest(upper, map(tidy, lower), fillvalue=""):
        span = above or (span if below else "")
        headers.append(below if below and expected_role(below) in ANSWERING else f"{span} {below}".strip())
    return tuple(headers)


def give_roles(layouts: Sequence[Layout], maps: Sequence[ColumnMap]) -> None:
    """Tables with the same header are one template, and are judged together."""
    alike = defaultdict(list)
    for layout in layouts:
        alike[tuple(map(squeeze, layout.headers)) if any(layout.headers) else id(layout)].append(layout)
    for group in alike.values():
        headers = group[0].headers
        rows = [row for layout in group for row in layout.body if any(row.cells[1:])]
        columns = [[row.cells[at] for row in rows if any(row.cells[at : at + 1])] for at in range(len(headers))]
        given = given_roles(headers, maps)
        roles = dict(sorted((_roles(headers, columns) | given).items()))
        names = [at for at, role in roles.items() if role in NAMING - {Role.CODE}] or list(roles)[:2]
        trouble = max(
            (mean_chance([cell.partition("\n")[0] for cell in sample(columns[at])], *WRONG) for at in names), default=0
        )
        for layout in group:
            layout.roles, layout.is_sure, layout.trouble = roles, bool(given) or any(map(_has_labels, columns)), trouble


def _roles(headers: Sequence[str], columns: Sequence[Sequence[str]]) -> dict[int, Role]:
    plain = {at: role for at, cells in enumerate(columns) if (role := _by_shape(headers[at], cells))}
    rest = [at for at, cells in enumerate(columns) if at not in plain and (cells or listed_roles(headers[at]))]
    judged = assign_roles([Filed(headers[at], columns[at]) for at in rest], without=(Role.SIMILAR,))
    roles = dict(sorted((plain | {at: role for at, role in zip(rest, judged, strict=True) if role}).items()))
    # A symptom and a cause are worded alike: where the headers leave it open, the symptom is on the left.
    wrong = [at for at, role in roles.items() if role in (Role.NAME, Role.SYMPTOM, Role.DESCRIPTION, Role.CAUSE)]
    open_ = [at for at in wrong if label_chance(headers[at]) < 0.6]
    if open_ and open_[0] == wrong[0] and all(roles[at] == Role.CAUSE for at in wrong if at not in open_):
        roles[open_[0]] = Role.SYMPTOM if roles[open_[0]] == Role.CAUSE else roles[open_[0]]
    if len(wrong) > 1 and wrong[-1] in open_ and all(roles[at] != Role.CAUSE for at in wrong[1:]):
        roles[wrong[-1]] = Role.CAUSE
    for at, role in roles.items():
        if role == Role.NAME and expected_role(headers[at]) == Role.DESCRIPTION:  # the first of them is the name
            roles[at] = role = Role.DESCRIPTION
        is_category = len(columns[at]) > 3 and 2 * len(set(columns[at])) < len(columns[at])
        is_vague = role == Role.NAME or (role in (Role.SYMPTOM, Role.DESCRIPTION) and not listed_roles(headers[at]))
        has_other = any(other != at and roles[other] in (Role.NAME, Role.SYMPTOM) for other in roles)
        is_kind = is_vague and has_other and (is_category or mean_chance(sample(columns[at]), Kind.THING) > 0.6)
        is_order = role == Role.CODE and Role.EVENT in roles.values() and listed_roles(headers[at]) != [Role.CODE]
        if is_kind or is_order:
            roles[at] = Role.IGNORED
    if Role.EVENT in roles.values() and NAMING.isdisjoint(roles.values()):  # troubles and jobs, mixed in one column
        roles |= {at: Role.SYMPTOM for at in rest if at not in roles and mean_chance(sample(columns[at]), *WRONG) > 0.3}
    if Role.EVENT in roles.values() and ANSWERING.isdisjoint(roles.values()):  # what was done, under any header
        for at in (at for at in rest if roles.get(at) in (None, Role.IGNORED, Role.NOTE)):
            endings = [sentences(cell)[-1] for cell in sample(columns[at]) if len(sentences(cell)) > 1]
            if 2 * len(endings) > len(sample(columns[at])) and mean_chance(endings, *ADVICE, Kind.STORY) > 0.4:
                roles[at] = Role.EXPLANATION
    return roles


def _has_labels(cells: Sequence[str]) -> bool:
    """Whether most cells hold "Cause: …" or the like."""
    labelled = (split_labels(" ".join(cell.split())) for cell in sample(cells) if ":" in fold(cell))
    return 2 * sum(any(part.role in ANSWERING for part in parts) for parts in labelled) > len(sample(cells))


def _by_shape(header: str, cells: Sequence[str]) -> Role | None:
    """Dates, codes under a header such as "Fault", and numbers that only count the rows."""
    if cells and fmean(bool(_DATE.fullmatch(fold(cell))) for cell in sample(cells)) >= _MOST:
        return Role.EVENT
    if _has_labels(cells) and not listed_roles(header):
        return Role.DESCRIPTION
    is_naming = expected_role(header) in NAMING
    if is_naming and cells and all(_CODE.fullmatch(fold(cell)) and not cell.isdigit() for cell in sample(cells)):
        return Role.CODE
    numbers = [int(digits) for cell in cells if re.fullmatch(r"0|[1-9]\d{0,5}", digits := squeeze(cell), re.ASCII)]
    if not cells or len(numbers) < _MOST * len(cells) or expected_role(header) in (Role.EVENT, Role.EQUIPMENT):
        return None
    counts = numbers[0] == 1 and all(after in (before, before + 1, 1) for before, after in pairwise(numbers))
    is_code = expected_role(header) == Role.CODE or Role.CODE in listed_roles(header)
    if listed_roles(header) == [Role.CODE] or (is_code and not counts):
        return Role.CODE
    return Role.IGNORED if counts or max(numbers) < 100 or expected_role(header) in ASIDES else None
