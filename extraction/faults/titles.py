"""What the title of an entry is made of: a number or a code, and a name."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

from extraction.codes import find_codes
from extraction.equipment import find_equipment
from extraction.faults.labels import LABEL_WORDS, LAYOUT_CUES, any_of
from extraction.faults.lists import numbering, trim, without_number
from extraction.folding import fold, squeeze
from extraction.roles import WRONG, chance

_MARKERS = any_of(LABEL_WORDS["case_markers"])
_NUMBER = r"(?:\d{1,4}(?:-\d{1,3}(?=[ :]))?|[一二三四五六七八九十]{1,3})"
_CASE = re.compile(
    rf"[【\[]?(?P<word>{_MARKERS}) ?{_NUMBER}(?P<range> ?[^\w.:、] ?(?:{_MARKERS})? ?\d{{1,4}}(?= ?[.:、]))?"
    r"(?: ?[.:、】\]] ?| |$)"
)
_TITLE_ENDING = re.compile(f"(?:{any_of(LABEL_WORDS['title_endings'])})$")
_CODE = (
    r"(?:0x[\da-f]+|[a-z]{1,5}[-._]?\d[\da-f]*h?|[a-z]{2,3} \d{2,5}|\d{3,9}"
    r"|\d\d(?=-\d\d[-\d]| \d{3} )|(?(word)\d+|(?!)))"
    r"(?:[-._]\d+[a-z]?|\[[^\]]{1,9}\]|-[a-z]{1,4}[-.]?\d+)*"
)
_LEADING_CODE = re.compile(
    rf"[\[【(]?(?P<word>(?:{any_of(LABEL_WORDS['code_markers'])})(?: ?no\.?)?[ :#]*)?"
    rf"(?P<code>{_CODE}(?:(?: ?[/~,、] ?| to ){_CODE})*|(?P<letters>[a-z][a-z.\-]{{0,3}}[a-z]))"
    r"(?:[\]】)]|\.?(?![!-9;-~]))[ :\-–—、]*"
)
_TRAILING_CODE = re.compile(r" ?[(\[](?:[a-z]+ )?(?P<code>[a-z]{0,4}[-. ]?\d[\da-z.\- ]{1,14})[)\]]$")
_MORE_DIGITS = re.compile(r"\d{2,4}(?: |$)")
_CHAPTERS = set(map(squeeze, LABEL_WORDS["chapters"]))
_ENOUGH_FOR_ANY_PREFIX = 4


class Title(NamedTuple):
    style: str  # what the titles of one list have in common; empty if there is nothing to tell by
    name: str
    code: str = ""  # only its neighbours can tell E01 from a model or a terminal
    is_case: bool = False
    is_announced: bool = False  # "Alarm 3100"
    is_shared: bool = False  # by a range of cases, each with its own number below


@lru_cache(maxsize=2**14)
def parse_title(line: str) -> Title:
    if (case := _CASE.match(fold(line))) and "。" not in (name := trim(line[case.end() :])):
        ending = _TITLE_ENDING.search(fold(name))
        return Title(case["word"], name[: ending.start() if ending else None], "", True, False, bool(case["range"]))
    bare = without_number(line)
    found = _LEADING_CODE.match(fold(bare))
    code = bare[slice(*found.span("code"))] if found else ""
    is_date = found and not found["word"] and LAYOUT_CUES["logged_at"].fullmatch(code)
    if not found or (found["letters"] and code[1:].islower()) or is_date:
        return Title("?" if LAYOUT_CUES["question"].search(fold(bare)) and bare == line else numbering(line), bare)
    shape = "aa" if found["letters"] else "0" if code[0].isdigit() else "a0"
    style = f"{numbering(line)}{squeeze(found['word'] or '')} {shape}"
    return Title(style, bare[found.end() :], code, is_announced=bool(found["word"]))


def case_number(line: str) -> int:
    """The length of the "Case 4:" that a line opens with."""
    return case.end() if (case := _CASE.match(fold(line))) else 0


def has_code(line: str) -> bool:
    """With a digit in it: letters alone are as often an abbreviation."""
    return any(map(str.isdigit, parse_title(line).code))


def is_chapter(title: str) -> bool:
    return squeeze(without_number(title)) in _CHAPTERS


def trouble_chance(line: str) -> float:
    """That a title tells of something wrong."""
    title = parse_title(line)
    name = title.name if has_code(line) else without_number(line)
    return 0.0 if is_chapter(line) or not squeeze(name) else chance(name, *WRONG)


def split_codes(lines: Sequence[str], *, announced: bool) -> list[Title]:
    """The titles of one list. Each keeps its code if others begin likewise, or its prefix leaves no doubt."""
    titles = [_with_code(line) for line in lines]
    models = {title.code for line, title in zip(lines, titles, strict=True) if title.code and _is_model(line)}
    if 2 * len(models) >= len({title.code for title in titles}):  # and not one that happens to stand before "pump"
        titles = [Title("", title.name) if title.code in models else title for title in titles]
    distinct = {(title.code, *_digit_groups(title.name)): title for title in titles if title.code}.values()
    families = Counter(_family(title) for title in distinct)
    styles = Counter(title.style for title in distinct)
    # Codes such as 243 121 00 go on after a space, where most of the list's do.
    spaced = median_low([len(_digit_groups(title.name)) for title in distinct] or [0]) if len(distinct) > 1 else 0
    parsed = []
    for line, title in zip(lines, titles, strict=True):
        count = max(families[_family(title)], styles[title.style] * (styles[title.style] >= _ENOUGH_FOR_ANY_PREFIX))
        in_series = count > 1 and 2 * count >= len(set(lines)) and (announced or not title.style.endswith("aa"))
        if title.code and (in_series or title.is_announced or _family(title) in ("e", "f") or find_codes(title.code)):
            more = "".join(_digit_groups(title.name)[:spaced])
            parsed.append(title._replace(code=f"{title.code} {more}".strip(), name=title.name[len(more) :]))
        else:
            parsed.append(Title("", line))
    return parsed


def _with_code(line: str) -> Title:
    title = parse_title(line)
    if not title.code and (trailing := _TRAILING_CODE.search(fold(line))):
        return Title("(0)", line[: trailing.start()], line[slice(*trailing.span("code"))])
    is_phrase = LAYOUT_CUES["about_faults"].match(fold(title.name))  # "ALM910报警的故障" is no name without its code
    is_run_in = not line.partition(title.code or " ")[2].startswith((" ", ":", "：", "]", "】", "."))
    return Title("", line) if is_run_in and (is_phrase or len(find_codes(line)) > 1) else title


def _is_model(line: str) -> bool:
    return any(named.start == 0 for named in find_equipment(line))


def _family(title: Title) -> str:
    return "aa" if title.style.endswith("aa") else re.sub(r"[^a-z].*", "", fold(title.code))


def _digit_groups(text: str) -> list[str]:
    groups, at = [], 0
    while group := _MORE_DIGITS.match(text, at):
        groups.append(group[0])
        at = group.end()
    return groups
