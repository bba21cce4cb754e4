"""One result, in full: a fault's card, a fault with its source's own words, or an excerpt."""

from collections import Counter
from typing import NamedTuple

from actions import quoting, views
from actions.reply import Button, Line, Style, Verb, plain
from actions.turn import Result, Turn
from extraction.folding import squeeze
from extraction.outline import size
from extraction.outline.passages import CELL_BREAK
from extraction.records import FaultRecord
from kb.corrections.model import is_edited
from kb.diagnosis.outcomes import confirmations
from kb.graph.model import Fault, Kind, edges_of, passage_id
from kb.search.excerpts import MOST_BYTES, Excerpt
from kb.search.twins import twins_of

_ASKED_FOR = {"ask_symptom": Kind.SYMPTOM, "ask_effect": Kind.EFFECT}
_LONGEST_LABEL = 14  # letters left over in a line or cell once its facts are taken out
_LONGEST_SUMMARY = 600  # bytes of causes and fixes above a quotation
_MOST_OTHER_FIXES = 4


class Shown(NamedTuple):
    lines: list[Line]
    buttons: list[Button]


def shown(turn: Turn, result: Result) -> Shown:
    if isinstance(result, Fault):
        return _fault(turn, result)
    quotation = quoting.quote_excerpt(result, turn.search, turn.topic)
    return Shown([*quoting.excerpt_lines(result, quotation, turn.say)], quoting.further_buttons(quotation, turn.say))


def id_of(result: Result) -> str:
    return result.id if isinstance(result, Fault) else passage_id(result.document, result.position)


def mention(turn: Turn, result: Result, number: int | None = None) -> Line:
    if isinstance(result, Fault):
        return views.mention(result, turn.say, number)
    text = f"{_title(turn, result)} — {views.place_in(result.document.name, result.found.location, turn.say)}"
    return Line(Style.ITEM, text) if number is None else Line(Style.TEXT, f"{number}. {text}")


def detail(turn: Turn, result: Result) -> str:
    """What helps to tell it from the other choices."""
    if isinstance(result, Fault):
        causes = tuple(cause.text for cause in result.record.causes)
        return views.shorten(turn.say.join((*views.observed(result), *result.record.effects) or causes), 80)
    return quoting.preview(result, turn.search, turn.topic) if result.found.headings else ""


def show_button(turn: Turn, result: Result) -> Button:
    if isinstance(result, Fault):
        return views.show_button(result, turn.say)
    title = views.shorten(_title(turn, result), 30)
    return Button(views.shorten(" · ".join(filter(None, (title, detail(turn, result))))), Verb.SHOW.on(id_of(result)))


def is_read_whole(record: FaultRecord) -> bool:
    """Whether its facts leave nothing of its source out but labels."""
    facts = sorted(
        {squeeze(record.name), *(squeeze(edge.target.text) for edge in edges_of(record))}, key=len, reverse=True
    )
    for part in record.passage.replace(CELL_BREAK, "\n").split("\n"):
        left = squeeze(part)
        for fact in facts if len(left) > _LONGEST_LABEL else ():
            left = left.replace(fact, "")
        if size(left.translate(dict.fromkeys(b"0123456789"))) > 2 * _LONGEST_LABEL and not any(
            left in fact for fact in facts
        ):
            return False
    return True


def _title(turn: Turn, excerpt: Excerpt) -> str:
    headings = excerpt.found.headings
    return views.shorten(headings[-1]) if headings else quoting.preview(excerpt, turn.search, turn.topic)


def _fault(turn: Turn, fault: Fault) -> Shown:
    say, record = turn.say, fault.record
    confirmed = confirmations(turn.store, [fault.id])
    *card, source = views.card(fault, say, confirmed, _ASKED_FOR.get(turn.intent))
    place = turn.context.places.get(fault.id)
    if is_edited(fault) or (is_read_whole(record) and (place is None or _size(card) <= MOST_BYTES)):
        # Of a log's row that records no repair, or was asked for by its number, the rest is worth telling.
        is_bare = not (record.causes or record.all_remedies) or (turn.topic and turn.topic.codes and not record.codes)
        is_bare_row = bool(is_bare and CELL_BREAK in record.passage and not is_edited(fault))
        card += [Line(Style.QUOTE, record.passage)] * is_bare_row
        return Shown([*card, *_repeats(turn, fault), source], [])
    summary = _summary(turn, fault, confirmed)
    if place and (excerpt := turn.excerpt(place, room=MOST_BYTES - _size(summary))):
        quotation, source = (
            quoting.quote_excerpt(excerpt, turn.search, turn.topic),
            quoting.excerpt_source(excerpt, say, fault.id),
        )
    else:
        quotation = quoting.quote_fault(fault, turn.search, turn.topic, room=MOST_BYTES - _size(summary))
    quoted = squeeze("".join(line.text for line in quotation.lines))
    warnings = [line for line in views.warnings(fault) if squeeze(line.text) not in quoted]
    label = [Line(Style.LABEL, say("original"))] if len(summary) > 1 else []
    lines = [*summary, *label, *quotation.lines, *warnings, *_repeats(turn, fault), source]
    return Shown(lines, quoting.further_buttons(quotation, say))


def _summary(turn: Turn, fault: Fault, confirmed: Counter[tuple[str, str]]) -> list[Line]:
    """Its title, and as much of its reading as leaves room for the source: all of its fixes, or none."""
    title = Line(Style.TITLE, views.heading(fault, turn.say), fault.id)
    asked = _ASKED_FOR.get(turn.intent)
    first = (
        [*views.facts(asked, views.observed(fault) if asked == Kind.SYMPTOM else fault.record.effects, turn.say)]
        if asked
        else []
    )
    advice = [*views.causes_and_remedies(fault, confirmed, turn.say)]
    causes = [*views.facts(Kind.CAUSE, tuple(cause.text for cause in fault.record.causes), turn.say)]
    choices = (causes,) if fault.record.steps else (advice, causes)  # a procedure's fixes depend on its order
    return [title, *first, *next((lines for lines in choices if _size(lines) <= _LONGEST_SUMMARY), [])]


def _repeats(turn: Turn, fault: Fault) -> list[Line]:
    """Of a log's rows that say the same: how many there are, and what else was done in them."""
    ids, count = twins_of(turn.search, fault)
    if count < 2:
        return []
    done = Counter(remedy for twin in turn.store.faults(ids) for remedy in twin.record.all_remedies)
    others = tuple(remedy for remedy, _ in done.most_common() if remedy not in fault.record.all_remedies)
    lines = [Line(Style.NOTE, turn.say("repeats", count=count))]
    return lines + [Line(Style.ITEM, remedy) for remedy in others[:_MOST_OTHER_FIXES]]


def _size(lines: list[Line]) -> int:
    return sum(size(plain(line)) + 1 for line in lines)
