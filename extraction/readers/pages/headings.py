"""Which paragraphs are headings, and of which level, by the styles of the document itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from rapidfuzz import fuzz

from extraction.folding import HAN, squeeze
from extraction.readers.pages.lines import BULLETS, LABEL, LEADERS
from extraction.readers.pages.paragraphs import Measures, Text
from extraction.readers.pages.shapes import Bookmark
from extraction.readers.pages.wording import is_bare_chapter, is_caption, is_chapter, is_signal

_LARGER = 1.12  # times the size of the text
_LONGEST = 160  # bytes
_FEWEST_ENTRIES = 4
_WORD = re.compile(rf"[^\W\d_]{{3}}|[{HAN}] ?[{HAN}]|\b[A-Z]{{2}}\b")
_DOTTED = re.compile(
    rf"((?:\d{{1,2}}|[A-Z])(?:[.-]\d{{1,2}}){{1,5}})\.?"
    rf"(?: (?![a-z]|[A-Za-z]{{1,2}}\b(?! [A-Za-z]))|(?=[{HAN}]|[A-Z][A-Za-z]{{2}}))"
)
# How a title is numbered, from the widest section to the narrowest.
_NUMBERINGS = [
    re.compile(pattern)
    for pattern in (
        "[一二三四五六七八九十]+[、.．]",
        "[(（][一二三四五六七八九十]+[)）]",
        r"\d{3}\. ",
        r"\d{1,2}(?:[.．、](?!\d)| (?=\D))",
        r"[A-Z]\. ",
        r"[a-z]\. ",
        r"[(（]?\d{1,2}[)）]",
        r"[(（]?[A-Za-z][)）]",
    )
]
_CHAPTER, _ENTRY, _CAPITALS, _NUMBERED, _DOTS, _PLAIN = 0, 1, 2, 10, 13.5, 30
_ENTRY_CODE = re.compile(
    rf"((?:[^\W\d]{{1,12}}[ .:：-]{{0,2}}){{0,2}})"
    rf"(\d(?:[\dA-F.-]| (?=\d))*\d[A-Z]?)(?![\d,%])[:：.]?(?: |$|(?=[{HAN}]))"
)


class _Style(NamedTuple):
    size: float
    numbering: float
    bold: bool
    underlined: bool


class Title(NamedTuple):
    level: int
    with_next: bool  # the paragraph after it is the rest of it


def find_headings(texts: Sequence[Text | None], bookmarks: Sequence[Bookmark], body: Measures) -> dict[int, Title]:
    """By their place among the `texts`, where None stands for a table."""
    size = body.size
    shaped = {index: text for index, text in enumerate(texts) if text and _has_shape(text)}
    marked, entries = _bookmarked(texts, bookmarks), _entries(texts, size)
    prose = [text for text in texts if text]
    styled = {index for index, text in shaped.items() if _stands_out(text, size, bold_body=body.bold)}
    styled -= {
        index
        for index in _out_of_series(shaped)
        if not shaped[index].bold and shaped[index].first.size <= _LARGER * size
    }
    if len(styled) < len(prose) / 200 or not styled:
        styled |= _typed_in_capitals(shaped, prose)
    styled -= {index + 1 for index, with_next in entries.items() if with_next}
    styles = {
        index: _style(text, entry=index in entries)
        for index, text in enumerate(texts)
        if text and (index in styled or index in marked or index in entries)
    }
    sure = {*marked, *entries}
    wordings = Counter(text.text for text in shaped.values())
    for index in sorted(styles.keys() - sure, reverse=True):
        # What is printed again and again just before a heading closes a section.
        closing = index + 1 in styles and wordings[shaped[index].text] > 2 and shaped[index].lines[0].indent > 8 * size
        if closing or _is_in_warning(index, texts) or not _opens_something(index, texts, styles, size):
            del styles[index]
    pages = {index: text.lines[0].sheet.page for index, text in enumerate(texts) if text}
    for index in _contents({index: shaped[index].text for index in styles if index in shaped}, pages) - marked.keys():
        del styles[index]
    opening = {index for index, alone in entries.items() if alone and index + 1 not in styles}
    for index in [index for index in styles if index in shaped and is_bare_chapter(shaped[index].text)]:
        if (
            index + 1 in styles
            and pages[index + 1] == pages[index]
            and styles[index + 1].numbering in (_CAPITALS, _PLAIN)
        ):
            del styles[index + 1]
            opening.add(index)
    return {index: Title(level, index in opening) for index, level in _levels(styles, marked, pages).items()}


def _contents(titles: dict[int, str], pages: dict[int, int]) -> set[int]:
    """The lines of a table of contents are set like the headings that they name, which come later."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for index in sorted(titles):
        places[squeeze(titles[index]).rstrip("0123456789")].append(index)
    early = max(pages.values(), default=0) / 6 + 2
    listed = [
        index
        for found in places.values()
        if len(found) < 5
        for index in found[:-1]
        if pages[index] < min(early, pages[found[-1]])
    ]
    named, printed = Counter(pages[index] for index in listed), Counter(pages[index] for index in titles)
    return (
        {
            index
            for index in titles
            if named[pages[index]] >= max(2, 0.3 * printed[pages[index]])
            and index - 1 in pages
            and pages[index - 1] == pages[index]
        }
        if len(listed) > 5
        else set()
    )


def _out_of_series(texts: dict[int, Text]) -> set[int]:
    """In plain type, "3.2 Wiring" is told from "3.2 Ohms" by a 3.1 or a 3.3 elsewhere."""
    numbers = {
        index: re.split("[.-]", found[1]) for index, text in texts.items() if (found := _DOTTED.match(text.text))
    }
    known = {(*parts[:-1], int(parts[-1])) for parts in numbers.values()}
    return {
        index
        for index, (*parent, last) in numbers.items()
        if last != "1" and not known & {(*parent, int(last) - 1), (*parent, int(last) + 1)}
    }


def _has_shape(text: Text) -> bool:
    words = text.text
    if len(text.lines) > 3 or len(words.encode()) > _LONGEST or not _WORD.search(words) or text.first.turned:
        return False
    if words[0] in BULLETS + "-–—*" or words.endswith(tuple("。，,;；")) or LEADERS.search(words):
        return False
    return not (is_caption(words) or is_signal(words) or is_signal(re.split("[:：!！]", words)[0]))


def _stands_out(text: Text, size: float, *, bold_body: bool) -> bool:
    first, words = text.first, text.text
    if first.size < 0.88 * size or (words[0].islower() and not LABEL.match(words) and first.size < 1.3 * size):
        return False
    if first.gapped and words[-1].isdigit():  # a line of the contents
        return False
    if first.size > _LARGER * size:
        return not (words.endswith(".") and len(words) > 40)
    numbered = _DOTTED.match(words)
    if words.endswith((".", "!", "！")) or first.gapped or (words.endswith((":", "：")) and not numbered):
        return False
    if (text.bold and not bold_body) or (first.underlined and len(text.lines) == 1 and text.gap > 0.3):
        return True
    plain = len(text.lines) == 1 and len(words.encode()) < 70 and not re.search("[,，。;；]", words)
    chapter = (is_chapter(words) or _NUMBERINGS[0].match(words)) and (text.gap > 0.5 or not words.isascii())
    return plain and bool((numbered and "-" not in numbered[1]) or chapter)


def _typed_in_capitals(shaped: dict[int, Text], prose: Sequence[Text]) -> set[int]:
    """A typewriter has no other way to make a title."""
    if sum(text.text.isupper() for text in prose) > len(prose) / 3:
        return set()
    capitals = {index: text for index, text in shaped.items() if text.text.isupper() and text.text.isascii()}
    return {
        index
        for index, text in capitals.items()
        if text.gap > 0.6 and len(text.lines) == 1 and not text.first.gapped and not text.text.endswith((".", ":"))
    }


def _style(text: Text, *, entry: bool) -> _Style:
    words = text.text
    numbering: float = _PLAIN
    if entry or is_chapter(words):
        numbering = _ENTRY if entry else _CHAPTER
    elif dotted := _DOTTED.match(words):
        numbering = _DOTS + len(re.findall(r"[.-](?!0$)", dotted[1])) / 20
    elif (kind := next((n for n, each in enumerate(_NUMBERINGS) if each.match(words)), None)) is not None:
        numbering = _NUMBERED + kind
    elif words.isupper() and words.isascii():
        numbering = _CAPITALS
    return _Style(round(text.first.size), numbering, text.bold, text.first.underlined and numbering == _PLAIN)


def _opens_something(index: int, texts: Sequence[Text | None], styles: dict[int, _Style], size: float) -> bool:
    """A heading has text, a table or a lesser heading under it. A label in a drawing has other labels around it."""
    text, style = texts[index], styles[index]
    assert text
    sheet, first = text.lines[0].sheet, text.first
    if _DOTS <= style.numbering < _DOTS + 0.5 and (style.bold or style.size > _LARGER * size):
        return True
    if (
        any(
            box.holds(first) and 3 * first.size < box.height < 0.6 * sheet.height and box.width > first.width
            for box in sheet.pictures
        )
        and first.left > 0.25 * sheet.width
    ):
        return False
    centred = abs(first.x - sheet.width / 2) < 0.025 * sheet.width
    if style.numbering in (_CAPITALS, _PLAIN) and text.lines[0].indent > 3 * size:
        nearby = [other.first for other in texts[index + 1 : index + 4] if other and len(other.text.encode()) > 20]
        aligned = (
            any(-size < other.left - first.left < 4 * size for other in nearby) or None in texts[index + 1 : index + 2]
        )
        if len(text.text.encode()) < 5 or not (centred or aligned or index + 1 in styles):
            return False
    if index + 1 in styles:
        return _rank(style) < _rank(styles[index + 1]) or (style.numbering == _CHAPTER)
    if index + 1 == len(texts):
        return False
    for following in texts[index + 1 : index + 4]:
        if following is None:
            return True
        alike = abs(following.first.size - first.size) < 0.5 and following.bold and text.bold
        if alike and following is texts[index + 1] and following.gap < 0.6 and style.numbering >= _PLAIN:
            return False  # the first line of a text that is all bold
        if following.first.size > first.size + 1:
            break
        if (
            len(following.text.encode()) > 25
            or LABEL.match(following.text)
            or abs(following.first.left - first.left) < 3
        ):
            return True
    near_margin = text.lines[0].indent < 3 * size
    return near_margin and (style.size > _LARGER * size or style.numbering < _PLAIN)


def _is_in_warning(index: int, texts: Sequence[Text | None]) -> bool:
    before, text = texts[index - 1] if index else None, texts[index]
    return bool(before and text and is_signal(before.text) and text.gap < 3 and text.first.size <= before.first.size)


def _rank(style: _Style) -> tuple[float, ...]:
    return -style.size, style.numbering, not style.bold, not style.underlined


def _levels(styles: dict[int, _Style], marked: dict[int, int], pages: dict[int, int]) -> dict[int, int]:
    """Each heading stands under the last one that outranks it."""
    last_used = {style: pages[index] for index, style in sorted(styles.items())}
    widest = min(marked.values(), default=0)

    def outranks(one: int, other: int) -> bool:
        ours, theirs = styles[one], styles[other]
        if one not in marked and ours.numbering in (_CAPITALS, _PLAIN):
            # The large type of a cover or a divider opens no section.
            if last_used[ours] + 1 < pages[other] and ours.size > theirs.size and pages[one] == last_used[ours]:
                return False
            if marked.get(other) == widest and ours.size <= theirs.size:
                return False
        if all(_DOTS <= style.numbering < _DOTS + 0.5 for style in (ours, theirs)):
            return ours.numbering < theirs.numbering
        if one in marked and other in marked:
            return marked[one] < marked[other]
        if ours.numbering == _CHAPTER != theirs.numbering and other == one + 1:
            return True
        return _rank(ours) < _rank(theirs)

    open_: list[int] = []
    levels = {}
    for index in sorted(styles):
        while open_ and not outranks(open_[-1], index):
            open_.pop()
        open_.append(index)
        levels[index] = len(open_)
    return levels


def _bookmarked(texts: Sequence[Text | None], bookmarks: Sequence[Bookmark]) -> dict[int, int]:
    """The level of each paragraph that a bookmark names."""
    pages = {bookmark.page for bookmark in bookmarks}
    on_page: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    for index, text in enumerate(texts):
        if text and text.lines[0].sheet.page in pages and _has_shape(text):
            on_page[text.lines[0].sheet.page].append((index, squeeze(text.text)))
    marked: dict[int, int] = {}
    for bookmark in bookmarks:
        title = squeeze(bookmark.title)
        scores = [(_likeness(title, words), -index) for index, words in on_page[bookmark.page] if index not in marked]
        if scores and max(scores)[0] >= 88:
            marked[-max(scores)[1]] = bookmark.level
    return marked


def _likeness(title: str, words: str) -> float:
    """A bookmark may have the heading's number or lack it."""
    digits = "0123456789"
    return max(fuzz.ratio(title, words), 0.95 * fuzz.ratio(title.lstrip(digits), words.lstrip(digits)))


def _entries(texts: Sequence[Text | None], size: float) -> dict[int, bool]:
    """Lines of one shape, each with a code of its own, that open a stretch of text: "TASK 12-34", "ALARM 207 Overload".

    Says for each whether it is only the code, with its title in the next paragraph.
    """
    shapes: defaultdict[tuple[str, str], list[tuple[int, Text, re.Match[str]]]] = defaultdict(list)
    for index, text in enumerate(texts):
        found = text and len(text.lines) < 3 and text.gap > 0.3 and _ENTRY_CODE.match(text.text)
        if (
            text
            and found
            and text.first.size > 0.88 * size
            and not is_caption(text.text)
            and not LEADERS.search(text.text)
        ):
            shape = re.sub(r"[\dA-F]+", "0", found[2])
            if found[1] or (len(found[2]) > 3 and not _DOTTED.match(text.text) and found.end() < len(text.text)):
                shapes[found[1].strip(), shape].append((index, text, found))
    entries = {}
    most = max(map(len, shapes.values()), default=0)
    for members in shapes.values():
        places = [index for index, _, _ in members]
        if len(members) < max(_FEWEST_ENTRIES, most / 20) or len(
            Counter(found[2] for _, _, found in members)
        ) < 0.7 * len(members):
            continue
        at_margin = median(text.lines[0].indent for _, text, _ in members) < 1.5 * size
        sentences = sum(text.text.endswith((".", "。", ",")) for _, text, _ in members) > len(members) / 2
        if at_margin and not sentences and median(b - a for a, b in pairwise(places)) >= 3:
            for index, text, found in members:
                title = texts[index + 1] if index + 1 < len(texts) else None
                titled = (
                    title
                    and len(title.text) < 250
                    and not LABEL.match(title.text)
                    and not re.search("[:：]", title.text[:25])
                )
                entries[index] = bool(found.end() == len(text.text) and titled)
    return entries
