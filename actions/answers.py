"""The three replies to a question: here it is, which is it, and it is not in the documents."""

from collections.abc import Callable, Sequence

from actions import paper_views, showing, views
from actions.reply import Button, Line, Reply, Status, Style, Verb
from actions.turn import Result, Turn
from kb.diagnosis.unanswered import unanswered_note
from kb.graph.model import Fault, Kind
from kb.search import Finding, Verdict
from kb.search.browse import closest_cause
from kb.search.fault_ranker import Ranked, origin

MOST_CHOICES = 4
_WORTH_MENTION = 0.03  # of the first result's share of belief
_NEAREST_FROM = 0.12


def answer(turn: Turn, result: Result, others: Sequence[Result] = ()) -> Reply:
    say = turn.say
    lines, onward = showing.shown(turn, result)
    if others:
        lines += [Line(Style.LABEL, say("also_possible")), *(showing.mention(turn, other) for other in others)]
    buttons = [*(showing.show_button(turn, other) for other in others), *onward]
    if isinstance(result, Fault):
        if len(result.record.causes) + len(faults_among(others)) > 1:
            buttons.append(Button(say("show_guide"), Verb.GUIDE.on(result.id)))
        if result.record.causes:
            buttons.append(Button(say("show_similar"), Verb.SIMILAR.on(result.id)))
        further_lines, further_buttons = paper_views.related_reading(turn, result)
        lines, buttons = lines + further_lines, buttons + further_buttons
    turn.context.subject, turn.context.reading = showing.id_of(result), None
    turn.context.further = next((button.id for button in onward if button.title == say("read_on")), "")
    if others or not turn.context.choices:
        turn.context.choices = [Verb.SHOW.on(showing.id_of(each)) for each in (result, *others)]
    # A program takes the first of `faults` for the answer, so none follows an excerpt.
    faults = faults_among([result, *others]) if isinstance(result, Fault) else []
    return turn.scoped_reply(Status.ANSWER, lines, faults, buttons, is_demo=result.document.demo)


def faults_among(results: Sequence[Result]) -> list[Fault]:
    return [result for result in results if isinstance(result, Fault)]


def consequences(turn: Turn, finding: Finding, faults: Sequence[Fault]) -> Reply:
    say = turn.say
    lines = [Line(Style.LABEL, say("leads_to"))]
    for number, fault in enumerate(faults, 1):
        cause = closest_cause(fault, finding.question)
        lines.append(views.mention(fault, say, number))
        lines += views.facts(Kind.CAUSE, (cause,) if cause else (), say, Style.DETAIL)
        lines += views.facts(Kind.SYMPTOM, views.observed(fault), say, Style.DETAIL)
        lines += views.facts(Kind.EFFECT, fault.record.effects, say, Style.DETAIL)
    turn.context.subject = faults[0].id
    return turn.reply(Status.ANSWER, lines, faults, offer(turn, faults))


def offer(turn: Turn, results: Sequence[Result]) -> list[Button]:
    buttons = [showing.show_button(turn, result) for result in results]
    turn.context.choices = [button.id for button in buttons]
    return buttons


def ask_which(turn: Turn, results: Sequence[Result], phrase: str) -> Reply:
    say, faults = turn.say, faults_among(results)
    if len(results) == 1:
        phrase = "is_it_this" if faults else "is_it_here"
    lines = [Line(Style.TEXT, say(phrase))]
    for number, result in enumerate(results, 1):
        lines.append(showing.mention(turn, result, number))
        lines += [Line(Style.DETAIL, detail)] if (detail := showing.detail(turn, result)) else []
    buttons = [*offer(turn, results), Button(say("none_of_these"), Verb.NONE.on())]
    return turn.scoped_reply(
        Status.CLARIFY, lines, faults, buttons, is_demo=any(each.document.demo for each in results)
    )


def clarify(turn: Turn, finding: Finding, results: Sequence[Result]) -> Reply:
    """Ask about the equipment or the axis where that parts the likeliest two faults; else list the results."""
    ranked = {candidate.id: candidate for candidate in finding.ranked}
    question, faults = finding.question, faults_among(results)
    if len(faults) < len(results):
        return ask_which(turn, results[:MOST_CHOICES], "which_fault")
    facets: list[tuple[str, Callable[[Ranked], object], Callable[[Fault], str]]] = []
    if question.codes and not (question.makes or question.models or question.scope.documents):
        facets.append(
            ("which_equipment", origin, lambda fault: " ".join(fault.record.equipment[:2]) or fault.document.name)
        )
    if not question.positions and all(len(ranked[fault.id].profile.positions) == 1 for fault in faults[:MOST_CHOICES]):
        facets.append(
            (
                "which_position",
                lambda candidate: candidate.profile.positions,
                lambda fault: turn.say(
                    "position", position="/".join(sorted(ranked[fault.id].profile.positions)).upper()
                ),
            )
        )
    for phrase, value, title in facets:
        groups: dict[object, list[Fault]] = {}
        for fault in faults:
            groups.setdefault(value(ranked[fault.id]), []).append(fault)
        named = {title(group[0]): group for group in groups.values()}
        if len(named) == len(groups) > 1 and value(ranked[faults[0].id]) != value(ranked[faults[1].id]):
            return _ask_facet(turn, phrase, named)
    return ask_which(turn, faults[:MOST_CHOICES], "which_fault")


def _ask_facet(turn: Turn, phrase: str, groups: dict[str, list[Fault]]) -> Reply:
    say = turn.say
    lines, buttons = [Line(Style.TEXT, say(phrase))], []
    for number, (title, group) in enumerate(groups.items(), 1):
        first = group[0]
        lines.append(Line(Style.TEXT, f"{number}. {title}"))
        lines.append(Line(Style.DETAIL, f"{views.shorten(first.record.title)} — {views.place(first, say)}", first.id))
        buttons.append(
            Button(views.shorten(title), Verb.NARROW.on(",".join(fault.id for fault in group[:MOST_CHOICES])))
        )
    turn.context.choices = [button.id for button in buttons]
    faults = [group[0] for group in groups.values()]
    return turn.reply(Status.CLARIFY, lines, faults, [*buttons, Button(say("none_of_these"), Verb.NONE.on())])


def decline(turn: Turn, finding: Finding) -> Reply:
    say, question = turn.say, finding.question
    if not turn.search.index.size:
        return turn.tell(Status.NOT_FOUND, "empty")
    if finding.verdict == Verdict.NOT_UNDERSTOOD:
        return turn.tell(Status.CHAT, "need_symptom" if question.names_equipment else "not_understood")
    note_unanswered(turn)
    if finding.verdict == Verdict.UNKNOWN_CODE:
        equipment = say("of_that_equipment") if question.names_equipment else ""
        lines = [Line(Style.TEXT, say("unknown_code", code=" / ".join(question.codes.values()), equipment=equipment))]
    else:
        lines = [Line(Style.TEXT, say("not_covered"))]
    nearest = turn.results(plausible(finding)[:2]) if finding.covered >= _NEAREST_FROM else []
    if nearest:
        lines += [Line(Style.LABEL, say("nearest")), *(showing.mention(turn, each) for each in nearest)]
    return turn.scoped_reply(Status.NOT_FOUND, lines, faults_among(nearest), offer(turn, nearest))


def note_unanswered(turn: Turn) -> None:
    question = " ".join(message.text for message in turn.context.messages) or turn.message.text
    turn.knowledge.later.put(unanswered_note(question))


def plausible(finding: Finding) -> list[str]:
    """The ids of the first result and of those that could still be meant."""
    first = finding.ranked[0]
    floor = first.share * (_WORTH_MENTION if finding.verdict == Verdict.SURE else _WORTH_MENTION / 10)
    return [
        ranked.id
        for ranked in finding.ranked[:8]
        if ranked.share >= floor and ranked.features["machine_differs"] <= first.features["machine_differs"]
    ]
