"""A document's running text, cut at the labels of its own template, each with its role."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from extraction.faults.labels import (
    ANSWERING,
    ASIDES,
    LAYOUT_CUES,
    Filed,
    Role,
    assign_roles,
    expected_role,
    label_chance,
    label_key,
)
from extraction.faults.labels import listed_roles as listed
from extraction.faults.lines import Mark, later_marks, opening_marks
from extraction.faults.lists import numbering, without_number
from extraction.faults.titles import case_number, has_code, is_chapter, parse_title, trouble_chance
from extraction.folding import fold, unwrap
from extraction.readers.blocks import Paragraph
from extraction.roles import ADVICE, Kind, chance

_GROUP_TITLE = re.compile(r"[一二三四五六七八九十]{1,2}、[^。;,:]{2,30}")
_GROUP_LEVEL = 8
STRAY_LEVEL = 9
_OFTEN = 3
_LINES_JUDGED = 3  # under each label


@dataclass(slots=True)
class Piece:
    """A line, or the part of one from a label to the next. The text is without the label."""

    text: str
    line: Paragraph
    level: int | None = None  # of a heading
    label: str = ""
    role: Role | None = None
    row: int = 0  # of a table
    trail: tuple["Piece", ...] = ()  # the headings above it
    is_list: bool = False  # it stands for a table of faults, which is read apart

    @property
    def is_heading(self) -> bool:
        return self.level is not None and not self.label

    @property
    def section(self) -> str:
        return " / ".join(without_number(heading.text) for heading in self.trail)


def cut_at_labels(lines: Sequence[Piece]) -> list[Piece]:
    """Cells of tables come with their labels, and some with their roles."""
    is_label = _label_test(lines)
    _lower_stray_headings(lines, is_label)
    pieces: list[Piece] = []
    trail: tuple[Piece, ...] = ()
    last_role = None
    for line in lines:
        last_role = last_role if line.level is None and not case_number(line.text) else None
        for piece in [line] if line.row else _cut(line, is_label, trail, role=last_role):
            if piece.is_heading and (level := piece.level) is not None:
                trail = tuple(above for above in trail if (above.level or 0) < level)
            piece.trail = trail
            trail += (piece,) * piece.is_heading
            if piece.label and (role := expected_role(piece.label)) not in (Role.WARNING, Role.NOTE):
                last_role = role
            pieces.append(piece)
    _give_roles(pieces)
    return pieces


def _lower_stray_headings(lines: Sequence[Piece], is_label: Callable[[Mark, Piece], bool]) -> None:
    """Amid a list of coded entries, large type opens no section if it recurs ("END OF TASK"), or if a PDF has it
    before the entry's labels are through."""
    headings = [line for line in lines if line.level is not None]
    styles = [parse_title(line.text).style if has_code(line.text) else "" for line in headings]
    counts = Counter(line.text for line in headings)
    distinct = Counter(style for style, line in zip(styles, headings, strict=True) if style and counts[line.text] == 1)
    for style, count in distinct.most_common(1):
        coded = [at for at, own in enumerate(styles) if own == style]
        for start, end in pairwise(coded) if count > _OFTEN else ():
            is_inside = False
            for line in reversed(headings[start + 1 : end]):
                if any(is_label(mark, line) for mark in opening_marks(line.text)):
                    is_inside = bool(line.line.location.page)
                elif numbering(line.text) or LAYOUT_CUES["about_faults"].search(fold(line.text)):
                    is_inside = False
                elif is_inside or counts[line.text] > 1:
                    line.level = STRAY_LEVEL


def _label_test(lines: Sequence[Piece]) -> Callable[[Mark, Piece], bool]:
    """Words that are not plainly a label are one if they recur, set as the plain ones are."""
    counts: Counter[tuple[str, str]] = Counter()
    forms: Counter[str] = Counter()
    plain: Counter[str] = Counter()
    for line in (line for line in lines if not line.row):
        for mark in opening_marks(line.text):
            counts[label_key(mark.label), form := _form(mark, line)] += 1
            if mark.is_plain and expected_role(mark.label) not in (Role.WARNING, *ASIDES):
                forms[form] += 1
                plain[label_key(mark.label)] += 1
    commonest = max(plain.values(), default=0)
    usual = {form for form, count in forms.items() if count > 1 and 10 * count >= max(forms.values())}

    def is_label(mark: Mark, line: Piece) -> bool:
        if mark.is_plain:
            return True
        form = _form(mark, line)
        times, is_set_off = counts[label_key(mark.label), form], form in (" colon", " bracket", "- colon")
        if (
            form in usual
            and (line.level or numbering(line.text))
            and listed(mark.label)
            and numbering(line.text) != "-"
        ):
            return True
        if (
            times >= _OFTEN
            and mark.form.endswith("space")
            and not mark.label.isascii()
            and label_chance(mark.label) > 0.9
        ):
            return expected_role(mark.label) in (*ANSWERING, Role.SYMPTOM)
        if (
            times < max(2, commonest * (0.03 if listed(mark.label) else 0.2))
            or not (form in usual or is_set_off or (line.level and times >= _OFTEN))
            or has_code(mark.label)
        ):
            return False
        if form.strip() in ("alone", "space", "dash", "- alone") and not line.line.bold:
            return times >= _OFTEN and label_chance(mark.label) > 0.8
        if times >= max(_OFTEN, 0.7 * commonest) or (form in usual and line.level and mark.form.endswith("alone")):
            return True
        says_something = chance(mark.label, *ADVICE, Kind.CAUSE, Kind.TROUBLE, Kind.VALUE, Kind.CODE)
        return label_chance(mark.label) > 0.5 or says_something < (0.8 if form in usual else 0.6)

    return is_label


def _form(mark: Mark, line: Piece) -> str:
    return mark.form if line.level is None else f"#{mark.form}"


def _cut(
    line: Piece, is_label: Callable[[Mark, Piece], bool], trail: Sequence[Piece], *, role: Role | None
) -> Iterator[Piece]:
    """`role` is that of the last label since a heading or a case's title."""
    in_story, may_open = role == Role.NARRATIVE, role is None or line.level is not None

    def counts(mark: Mark) -> bool:
        """In a story, "可能的原因有：" brings up suspects."""
        if in_story or (marks and expected_role(marks[-1].label) == Role.NARRATIVE):
            suspects = expected_role(mark.label) == Role.CAUSE and LAYOUT_CUES["suspects"].search(fold(mark.label))
            return mark.is_plain and bool(listed(mark.label)) and not suspects and not mark.form.endswith("space")
        return is_label(mark, line)

    text, marks = line.text, list[Mark]()
    if not (line.level is not None and has_code(text)) and not (may_open and _opens_chapter(line, trail)):
        start = case_number(text)
        marks += [
            mark._replace(start=start, end=start + mark.end)
            for mark in opening_marks(text[start:])
            if counts(mark) and (not start or mark.form == " colon")
        ][:1]
    for mark in [*later_marks(text), *_fused(text)]:
        is_known = bool(marks) or (
            listed(mark.label) and expected_role(mark.label) in (*ANSWERING, Role.SYMPTOM, Role.WARNING)
        )
        is_known = is_known and (bool(listed(mark.label)) or not mark.is_plain)
        if is_known and mark.start >= (marks[-1].end if marks else 0) and counts(mark._replace(form=" colon")):
            marks.append(mark)
    ends = [mark.start for mark in marks] + [len(text)]
    if ends[0]:
        is_group = line.level is None and _GROUP_TITLE.fullmatch(fold(text))
        lead = text[: case_number(text)] + unwrap(text[case_number(text) : ends[0]])
        yield replace(line, text=lead.strip(), level=_GROUP_LEVEL if is_group else line.level)
    for mark, end in zip(marks, ends[1:], strict=True):
        level = None if mark.start else line.level
        yield replace(line, text=unwrap(text[mark.end : end].strip()), label=mark.label, level=level)


def _fused(text: str) -> Iterator[Mark]:
    """OCR runs a case's first label into the end of its title."""
    if case_number(text) and (found := LAYOUT_CUES["fused_label"].search(fold(text))):
        yield Mark(found[0][:-1], " colon", *found.span())


def _opens_chapter(line: Piece, trail: Sequence[Piece]) -> bool:
    """A word such as "Troubleshooting" labels a remedy under a fault's title; elsewhere it heads a chapter."""
    if not is_chapter(line.text) or fold(line.text).endswith(":"):
        return False
    above = [heading.text for heading in trail if line.level is None or (heading.level or 0) < line.level][-1:]
    is_heading = line.level is not None or expected_role(line.text) != Role.DESCRIPTION
    return is_heading and not any(has_code(title) or trouble_chance(title) > 0.5 for title in above)


def _give_roles(pieces: Sequence[Piece]) -> None:
    labels: dict[str, str] = {}
    filed: defaultdict[str, list[str]] = defaultdict(list)
    for at, piece in enumerate(pieces):
        if piece.label and not piece.role:
            labels.setdefault(key := label_key(piece.label), piece.label)
            filed[key].append(piece.text or "\n".join(_lines_below(pieces[at + 1 : at + 1 + _LINES_JUDGED])))
    roles = assign_roles([Filed(labels[key], filed[key]) for key in labels], without=(Role.CATALOGUE,))
    role_of = dict(zip(labels, roles, strict=True))
    for piece in pieces:
        if piece.label and not piece.role:
            warns = listed(piece.label) == [Role.WARNING]  # whatever it says
            piece.role = Role.WARNING if warns else role_of[label_key(piece.label)] or Role.IGNORED


def _lines_below(pieces: Sequence[Piece]) -> Iterator[str]:
    for piece in pieces:
        if piece.label:
            return
        yield piece.text
