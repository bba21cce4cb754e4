"""A fault, put into the lines and fields of a reply."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from actions.phrases import Phrases
from actions.reply import Button, Citation, FaultView, Line, Source, Style, Verb
from extraction.folding import squeeze
from extraction.records import Cause, Location, Step
from kb.corrections.model import written_by_owner
from kb.graph.model import Document, Fault, Kind

_LONGEST_TITLE = 60
_LONGEST_MARKED = 2000


def fault_view(fault: Fault) -> FaultView:
    record = fault.record
    return FaultView(
        id=fault.id,
        name=record.name,
        corrected=written_by_owner(fault),
        equipment=record.equipment,
        parts=record.parts,
        codes=record.codes,
        symptoms=record.symptoms,
        causes=record.causes,
        checks=record.checks,
        remedies=record.remedies,
        effects=record.effects,
        warnings=record.warnings,
        source=_source(fault),
        steps=record.steps,
        references=record.references,
    )


def _source(fault: Fault) -> Source:
    file, at = fault.document.name, fault.record.location
    if at.has_lines:
        return Source(file, at.line, at.last_line)
    return Source(file, page=at.page, sheet=at.sheet, heading=at.heading, row=at.row)


def shorten(text: str, length: int = _LONGEST_TITLE) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def heading(fault: Fault, say: Phrases) -> str:
    record = fault.record
    asides = [
        text
        for text in (*record.codes, *record.parts[-2:-1], *record.equipment[:3])
        if squeeze(text) not in squeeze(record.title)
    ]
    title = shorten(record.title, 2 * _LONGEST_TITLE)
    return say("bracketed", text=title, aside=shorten(" ".join(asides))) if asides else title


def show_button(fault: Fault, say: Phrases) -> Button:
    return Button(shorten(heading(fault, say)), Verb.SHOW.on(fault.id))


def place(fault: Fault, say: Phrases) -> str:
    return place_in(fault.document.name, fault.record.location, say)


def place_in(file: str, at: Location, say: Phrases) -> str:
    if at.page:
        return say("place_page", file=file, page=at.page)
    if part := at.sheet or at.heading:
        return say("place_row" if at.row else "place_heading", file=file, part=shorten(part), row=at.row)
    return say("place", file=file, line=at.line)


def source_line(fault: Fault, say: Phrases) -> Line:
    return cite(fault.document, fault.record.location, fault.record.passage, say, fault.id)


def cite(document: Document, at: Location, quoted: str, say: Phrases, fault_id: str | None = None) -> Line:
    citation = Citation(document.id, document.name, at.page, quoted[:_LONGEST_MARKED] if at.page else "")
    return Line(Style.SOURCE, say("source", place=place_in(document.name, at, say)), fault_id, citation=citation)


def mention(fault: Fault, say: Phrases, number: int | None = None) -> Line:
    """A fault in a list of faults."""
    text = f"{heading(fault, say)} — {place(fault, say)}"
    return Line(Style.ITEM, text, fault.id) if number is None else Line(Style.TEXT, f"{number}. {text}", fault.id)


def facts(kind: Kind, texts: tuple[str, ...], say: Phrases, style: Style = Style.TEXT) -> Iterator[Line]:
    if texts:
        yield Line(style, say("labelled", label=say(kind), text=say.join(texts)))


def warnings(fault: Fault) -> list[Line]:
    return [Line(Style.WARNING, text) for text in fault.record.warnings]


def observed(fault: Fault) -> tuple[str, ...]:
    """The symptoms, where they say more than the name does."""
    return tuple(text for text in fault.record.symptoms if text != fault.record.name)


def card(
    fault: Fault, say: Phrases, confirmed: Counter[tuple[str, str]] | None = None, first: Kind | None = None
) -> list[Line]:
    """All about one fault: cause and fix first, unless its symptoms or effects were asked for."""
    record = fault.record
    fix = [*causes_and_remedies(fault, confirmed or Counter(), say)]
    if not any(cause.remedies for cause in record.causes):
        fix += _step_lines(record.steps)
    if not (record.steps or (record.causes and record.all_remedies)):
        fix.append(Line(Style.NOTE, say("no_cause" if record.all_remedies else "no_remedy")))
    fix += warnings(fault)
    seen, effects = [*facts(Kind.SYMPTOM, observed(fault), say)], [*facts(Kind.EFFECT, fault.record.effects, say)]
    if first == Kind.SYMPTOM:
        body = (seen + effects or [Line(Style.NOTE, say("no_symptom"))]) + fix
    elif first == Kind.EFFECT:
        body = (effects or [Line(Style.NOTE, say("no_effect"))]) + seen + fix
    else:
        body = fix + seen + effects
    return [Line(Style.TITLE, heading(fault, say), fault.id), *body, source_line(fault, say)]


def causes_and_remedies(fault: Fault, confirmed: Counter[tuple[str, str]], say: Phrases) -> Iterator[Line]:
    record = fault.record
    paired = any(cause.remedies for cause in record.causes)
    if record.causes:
        yield Line(Style.LABEL, say("causes_and_remedies" if paired else "causes"))
    for cause in sorted(record.causes, key=lambda cause: -confirmed[fault.id, cause.text]):
        yield from _cause_lines(cause, confirmed[fault.id, cause.text], say)
    yield from facts(Kind.CHECK, record.checks, say)
    if record.remedies:
        yield Line(Style.LABEL, say("other_remedies" if paired else "remedies"))
        yield from (Line(Style.ITEM, remedy) for remedy in record.remedies)


def _step_lines(steps: tuple[Step, ...]) -> Iterator[Line]:
    for part, run in groupby(steps, lambda step: step.part):
        if part:
            yield Line(Style.LABEL, part)
        yield from (
            Line(Style.DETAIL if step.depth else Style.TEXT, f"{step.label} {step.text}".strip()) for step in run
        )


def _cause_lines(cause: Cause, times: int, say: Phrases) -> Iterator[Line]:
    text = say("bracketed", text=cause.text, aside=say("confirmed", count=times)) if times else cause.text
    yield Line(Style.ITEM, f"{text} → {say.join(cause.remedies)}" if cause.remedies else text)
    yield from facts(Kind.CHECK, cause.checks, say, Style.DETAIL)
