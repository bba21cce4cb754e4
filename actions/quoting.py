"""A document's own lines in a reply, with the answering words marked."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from actions import views
from actions.phrases import Phrases
from actions.reply import Button, Line, Span, Style, Verb
from extraction.outline import size
from kb.graph.model import Fault, passage_id
from kb.search import Search
from kb.search.answering import answering_words
from kb.search.excerpts import MOST_BYTES, Excerpt, lines_of, warning_lines
from kb.search.question import Question

_LONGEST_PREVIEW = 110
_SENTENCES = re.compile(r".{200,}?(?:[。；]|\. )|.+")


class Quotation(NamedTuple):
    lines: list[Line]
    further: str = ""  # what a button must name to go on with it
    beginning: str = ""  # and to read its section from the start


def quote_excerpt(excerpt: Excerpt, search: Search, question: Question | None) -> Quotation:
    texts, first, found = lines_of(excerpt.passages), excerpt.passages[0], excerpt.found
    if first.runs_on or excerpt.beginning is not None:
        texts[0] = f"… {texts[0]}"
    if first.header and first.header not in texts:
        texts.insert(0, first.header)
    own = [at for at, text in enumerate(texts) if any(line.strip() in text for line in found.text.split("\n"))]
    lines = _styled(
        texts, [at for at in own if texts[at] not in (found.header, *found.headings)] or own, search, question
    )
    before, after = (
        [Line(Style.WARNING, text) for text in own] for own in (excerpt.warned_before, excerpt.warned_after)
    )
    places = ("" if at is None else passage_id(excerpt.document, at) for at in (excerpt.further, excerpt.beginning))
    return Quotation([*before, *lines, *after], *places)


def quote_fault(
    fault: Fault, search: Search, question: Question | None, start: int = 0, room: int = MOST_BYTES
) -> Quotation:
    """As much of its source as fits, from the piece `start` on."""
    pieces = [
        f"\n{piece}" if not number else piece
        for line in fault.record.passage.split("\n")
        for number, piece in enumerate(_SENTENCES.findall(line))
    ]
    stop = start + 1
    while stop < len(pieces) and size("".join(pieces[start : stop + 1])) <= room:
        stop += 1
    texts = "".join(pieces[start:stop]).strip().split("\n")
    return Quotation(_styled(texts, range(len(texts)), search, question), f"{fault.id}-{stop}" * (stop < len(pieces)))


def excerpt_lines(excerpt: Excerpt, quotation: Quotation, say: Phrases) -> Iterator[Line]:
    quoted = {line.text for line in quotation.lines}
    if above := [heading for heading in excerpt.passages[0].headings[-2:] if heading not in quoted]:
        yield Line(Style.TITLE, " › ".join(map(views.shorten, above)))
    yield from quotation.lines
    yield excerpt_source(excerpt, say)


def excerpt_source(excerpt: Excerpt, say: Phrases, fault_id: str | None = None) -> Line:
    return views.cite(excerpt.document, excerpt.found.location, excerpt.found.text, say, fault_id)


def further_buttons(quotation: Quotation, say: Phrases) -> list[Button]:
    targets = {"read_on": quotation.further, "read_from_start": quotation.beginning}
    return [Button(say(title), Verb.READ.on(target)) for title, target in targets.items() if target]


def preview(excerpt: Excerpt, search: Search, question: Question | None) -> str:
    """The words for which it is offered."""
    found = excerpt.found
    texts = found.text.split("\n")
    texts = [text for text in texts if text not in (found.header, *found.headings)] or texts
    marked = question and answering_words(texts, question, search)
    return views.shorten(texts[marked.line][marked.start :] if marked else " ".join(texts), _LONGEST_PREVIEW)


def _styled(texts: list[str], may_answer: Sequence[int], search: Search, question: Question | None) -> list[Line]:
    marked = question and answering_words([texts[at] for at in may_answer], question, search)
    spans = {may_answer[marked.line]: (Span(marked.start, marked.end, "answer"),)} if marked else {}
    warnings = set(warning_lines(texts))
    return [
        Line(Style.WARNING if at in warnings else Style.QUOTE, text, spans=spans.get(at, ()))
        for at, text in enumerate(texts)
    ]
