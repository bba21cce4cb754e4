"""The items of a cell or a section, however they are numbered."""

import re
import unicodedata

from extraction.faults.labels import LABEL_WORDS, LAYOUT_CUES
from extraction.folding import fold, squeeze, tidy

_CIRCLED = "①-⑳⑴-⒛❶-❿"
_NUMBER = (
    rf"(?P<circled>[{_CIRCLED}])|[(<\[](?P<bracketed>\d{{1,2}})[)>\]]"
    r"|(?<![\da-z.\-])(?P<plain>\d{1,2}) ?(?:[、)]|\.(?!\d))"
)
_NUMBERED = re.compile(_NUMBER)
_AT_LINE_START = (
    r"[-–*] |[•·●○■□▪◆◇►➢\uf000-\uf0ff]|\(?[a-z]\)|[a-z](?:\. |、|\.(?=[^!-~]))(?![a-z]\.)"
    r"|[一二三四五六七八九十]{1,2}、|\([一二三四五六七八九十]\)"
)
MARKER = re.compile(rf" *(?:{_NUMBER}|{_AT_LINE_START}) *")
_BARE_NUMBER = re.compile(r"^(?P<plain>\d{1,2}) (?=[^\W\d])", re.MULTILINE)
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d+)+\.? ?(?![\d.]|[a-z%]{1,3}\b)|\d{1,2} (?=[^!-~]{3})")
_BOUNDARY = "\n ;。,.:"
_EDGES = " ;；,，。:：、"
_PLACEHOLDERS = {"", *map(squeeze, LABEL_WORDS["placeholders"])}


def is_placeholder(text: str) -> bool:
    return squeeze(text) in _PLACEHOLDERS


def trim(text: str) -> str:
    return tidy(text).strip(_EDGES).removesuffix(".")


def join_lines(text: str) -> str:
    """Undo line wrapping: English needs a space at the join, Chinese none."""
    return re.sub(r"(?<![!-~])\n|\n(?![!-~])", "", text).replace("\n", " ")


def split_items(text: str) -> list[str]:
    """Split at a run of numbers 1, 2, 3…; failing that, at line breaks and Chinese semicolons."""
    markers = _numbered_run(fold(text)) or _bare_run(fold(text))
    if markers:
        ends = [marker.start() for marker in markers[1:]] + [len(text)]
        items = [join_lines(text[marker.end() : end]) for marker, end in zip(markers, ends, strict=True)]
        lead = text[: markers[0].start()]
        if lead.strip() and not fold(lead).rstrip().endswith(":"):
            items.insert(0, join_lines(lead))
    else:
        items = [strip_marker(line) for line in re.split(r"\n|；|;(?![ -~])", _unwrapped(text))]
    return [item for item in map(trim, items) if item]


def _unwrapped(text: str) -> str:
    """A line with no bullet goes on from the one above if that has one, or if it begins in mid-sentence."""
    lines: list[str] = []
    for line in text.split("\n"):
        above = lines[-1] if lines and not fold(lines[-1]).endswith((".", "。", ";", ":")) else ""
        is_cut = (
            numbering(above) or above.endswith((",", "，", "、")) or (line[:1].islower() and not above[:1].islower())
        )
        if above and is_cut and not numbering(line):
            lines[-1] = join_lines(f"{above}\n{line}")
        else:
            lines.append(line)
    return "\n".join(lines)


def numbering(line: str) -> str:
    """How the line is numbered: the same for "(1)" and "(12)", and for any bullet. Empty if it is not."""
    marker = MARKER.match(folded := fold(line)) or _SECTION_NUMBER.match(folded)
    style = (
        re.sub(
            f"[\\d{_CIRCLED}一二三四五六七八九十]+",
            lambda digits: "0" if digits[0].isascii() else "①",
            marker[0].strip(),
        )
        if marker
        else ""
    )
    letter = "A" if line[: len(style) + 1].isupper() else "a"
    return re.sub("[a-z]", letter, style) if re.search(r"\w", style) else "-" * bool(style)


def without_number(title: str) -> str:
    """Of a section or an item; a converted document may have both a bullet and a number."""
    for _ in range(2):
        number = _SECTION_NUMBER.match(fold(title)) or MARKER.match(fold(title))
        title = title[number.end() :] if number else title
    return title


def strip_marker(line: str) -> str:
    marker = MARKER.match(fold(line))
    return (
        strip_marker(line[marker.end() :])
        if marker and marker[0].strip() == "-"
        else line[marker.end() if marker else 0 :]
    )


def continues(line: str, before: str) -> bool:
    """Whether the line is numbered as the item after `before`."""
    numbers = [re.search(r"\d+", marker[0]) for text in (line, before) if (marker := MARKER.match(text))]
    if len(numbers) == 2 and numbers[0] and numbers[1] and int(numbers[0][0]) != int(numbers[1][0]) + 1:
        return False
    return bool(numbering(line)) and numbering(line) == numbering(before)


def _bare_run(folded: str) -> list[re.Match[str]]:
    """Lines numbered with no punctuation: only an unbroken count tells them from quantities."""
    run = list(_BARE_NUMBER.finditer(folded))
    return run if len(run) > 1 and all(int(marker["plain"]) == n for n, marker in enumerate(run, 1)) else []


def _numbered_run(folded: str) -> list[re.Match[str]]:
    run: list[re.Match[str]] = []
    for marker in _NUMBERED.finditer(folded):
        before = folded[marker.start() - 1] if marker.start() else "\n"
        number = int(unicodedata.numeric(marker[0])) if marker["circled"] else int(marker[marker.lastgroup or 0])
        if not run:
            belongs = before == "\n" or (number == 1 and (before in _BOUNDARY or bool(marker["circled"])))
        else:
            # Inside a line, only the next number after a pause counts: "关节2、3" is no list.
            in_turn = number == len(run) + 1 and (before in _BOUNDARY or marker.lastgroup != "plain")
            in_turn &= not LAYOUT_CUES["numbered_thing"].search(folded[max(marker.start() - 12, 0) : marker.start()])
            in_turn &= bool(folded[marker.end() : marker.end() + 2].partition("\n")[0].strip())
            belongs = marker.lastgroup == run[0].lastgroup and (before == "\n" or in_turn)
        if belongs:
            run.append(marker)
    return run
