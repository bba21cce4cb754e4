"""Letters into spans, which end at a wide gap or a rule. Raised digits stay raised, so that 10⁶ is not 106."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from extraction.readers.pages.letters import Letters
from extraction.readers.pages.lines import GAP, WIDE
from extraction.readers.pages.shapes import Box, Span
from extraction.readers.runs import LOWERED, RAISABLE, RAISED

# A line does not break inside a Latin word, before closing punctuation, or after opening punctuation.
_FIRST_WORD = re.compile(r"[(（\[“‘《【\"]*(?:[!-\u024f]+|.)[,.，。、；：！？;:!?)）\]”’》】\"]*")
_LONGEST_SCRIPT = 8  # letters
_MOST_STRIKES = 1000  # rules that are tried on a page


def to_spans(letters: Letters, rules: Sequence[Box]) -> tuple[list[Span], list[Box]]:
    """The spans, and the underlining that was typed."""
    if not len(letters):
        return [], []
    left, right, baseline, size = letters["left"], letters["right"], letters["y"], letters["size"]
    em = np.maximum(size[1:], size[:-1])
    gap = (left[1:] - right[:-1]) / em
    cut = (gap > GAP) | (left[1:] < left[:-1] - 0.3 * em) | (np.abs(np.diff(baseline)) > 0.15 * em)
    cut |= np.abs(np.diff(size)) > 0.25 * em
    _cut_at_rules(letters, np.flatnonzero(~cut & (gap > 0.1)), rules, cut)
    # Typesetters leave a little room between Chinese and Latin letters, where nobody typed a space.
    narrow = letters["code"] < WIDE
    spaced = letters["typed_space"].copy()
    spaced[:-1] |= ~cut & narrow[1:] & narrow[:-1] & (letters["spaced"][:-1] | (gap > 0.3))
    texts = letters["text"].copy()
    texts[_underlined_pluses(letters, rules)] = "±"
    texts[spaced] = np.strings.add(texts[spaced], " ")
    pieces, rights = texts.tolist(), right.tolist()
    starts = np.r_[0, np.flatnonzero(cut) + 1]
    ends = np.r_[starts[1:], len(letters)]
    middles = (starts + ends) // 2
    bold = np.add.reduceat(letters["bold"].astype(int), starts) > 0.85 * (ends - starts)
    spans, underlines = [], []
    columns = starts, ends, left[starts], baseline[middles], size[middles], bold, letters["index"][starts]
    for start, end, x, y, points, heavy, order in zip(*(column.tolist() for column in columns), strict=True):
        text = "".join(pieces[start:end])
        if not text.strip("_ "):
            underlines.append(Box(x, y + 0.1 * points, rights[end - 1], y + 0.1 * points))
        elif word := _FIRST_WORD.match(text):
            first = rights[min(start + word.end(), end) - 1] - x
            spans.append(
                Span(x, y - 0.8 * points, rights[end - 1], y + 0.2 * points, text, points, first, heavy, order)
            )
    return _with_scripts(spans), underlines


def struck_out(letters: Letters, rules: Sequence[Box]) -> NDArray[np.bool_]:
    """The letters with a rule through them that begins and ends where they do, as a line of a drawing does not."""
    struck = np.zeros(len(letters), bool)
    level = [rule for rule in rules if rule.height < 2.5 and rule.width > 8][:_MOST_STRIKES]
    if not level or not len(letters):
        return struck
    left, right, baseline, size = (letters[name].copy() for name in ("left", "right", "y", "size"))
    for rule in level:
        rise = (baseline - rule.y) / size
        under = np.flatnonzero(
            (rise > 0.18) & (rise < 0.5) & (left + right > 2 * rule.left) & (left + right < 2 * rule.right)
        )
        if len(under) > 1:
            ends = max(abs(left[under].min() - rule.left), abs(right[under].max() - rule.right))
            struck[under] |= ends < 0.35 * size[under[0]] and (right[under] - left[under]).sum() > 0.7 * rule.width
    return struck


def _underlined_pluses(letters: Letters, rules: Sequence[Box]) -> list[int]:
    """The typist's ±."""
    pluses = np.flatnonzero(letters["code"] == ord("+")).tolist()
    short = [rule for rule in rules if rule.height < rule.width < 12][:500] if pluses else []

    def is_under(rule: Box, plus: np.void) -> bool:
        ends = max(abs(rule.left - plus["left"]), abs(rule.right - plus["right"]))
        return bool(ends < 0.2 * plus["size"] and 0 <= rule.y - plus["y"] < 0.25 * plus["size"])

    return [index for index in pluses if any(is_under(rule, letters[index]) for rule in short)]


def _cut_at_rules(letters: Letters, gaps: NDArray[np.intp], rules: Sequence[Box], cut: NDArray[np.bool_]) -> None:
    uprights = np.array([(rule.x, rule.top, rule.bottom) for rule in rules if rule.height > max(rule.width, 5)])
    if not len(uprights):
        return
    for part in np.array_split(gaps, 1 + len(gaps) * len(uprights) // 10**6):
        before, after = letters["right"][part, None], letters["left"][part + 1, None]
        y = (letters["y"] - 0.3 * letters["size"])[part, None]
        x, top, bottom = uprights.T
        cut[part] = ((before - 0.5 < x) & (x < after + 0.5) & (top - 1 < y) & (y < bottom + 1)).any(axis=1)


def _with_scripts(spans: Iterable[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in spans:
        script = _script(kept[-1], span) if kept and len(span.text) <= _LONGEST_SCRIPT else None
        if script is None:
            kept.append(span)
        else:
            kept[-1].text += script
            kept[-1].right = span.right
    return kept


def _script(base: Span, span: Span) -> str | None:
    """How to write a span that is a superscript or a subscript of the one before it."""
    gap = (span.left - base.right) / base.size
    rise = (base.bottom - 0.2 * base.size - span.bottom + 0.2 * span.size) / base.size
    smaller = span.size < 0.92 * base.size
    if not (-0.3 < gap < (0.45 if smaller else 0.1) and -0.55 < rise < 0.75 and span.size <= 1.01 * base.size):
        return None
    after_digit = base.text[-1].isdigit()
    if rise > 0.18 and RAISABLE.fullmatch(span.text) and (smaller or base.text[-1].isalnum()):
        return span.text.translate(RAISED)
    if rise > 0.18 and after_digit and span.text[0] in "0123456789+-−–":
        return f"^{span.text}"
    if smaller and abs(rise) > 0.1:
        return span.text.translate(LOWERED) if after_digit else span.text
    return None
