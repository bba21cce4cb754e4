"""Going on from a list of results: pick one, reject them, or see more."""

from collections.abc import Sequence

from actions import answers, papers, quoting, showing, views
from actions.diagnose import otherwise
from actions.reply import Button, Line, Reply, Status, Style, Verb
from actions.turn import Result, Turn
from kb.corrections.model import is_edited
from kb.graph.model import Fault

PAGE = 8


def show(turn: Turn, ids: Sequence[str]) -> Reply:
    results = turn.results(ids[: answers.MOST_CHOICES])
    if not results:
        return turn.tell(Status.CHAT, "expired")
    # The asker has chosen, so the other candidates no longer take part in a guide.
    turn.context.candidates = {each: turn.context.candidates.get(each, 1.0) for each in map(showing.id_of, results)}
    turn.context.repair = None
    if len(results) == 1:
        return answers.answer(turn, results[0])
    turn.context.subject = None
    return answers.ask_which(turn, results, "which_fault")


def read_on(turn: Turn, target: str) -> Reply:
    """`target` is a passage's id, or a fault's with the piece of its source to begin at."""
    fault_id, _, start = target.partition("-")
    if start.isdigit() and (fault := turn.fault(fault_id)) and not is_edited(fault):
        quotation = quoting.quote_fault(fault, turn.search, None, int(start))
        lines, is_demo = [*quotation.lines, views.source_line(fault, turn.say)], fault.document.demo
    elif excerpt := turn.excerpt(target, onward=True):
        quotation = quoting.quote_excerpt(excerpt, turn.search, None)
        lines, is_demo = [*quoting.excerpt_lines(excerpt, quotation, turn.say)], excerpt.document.demo
    else:
        return turn.tell(Status.CHAT, "expired")
    buttons = quoting.further_buttons(quotation, turn.say)
    turn.context.further = buttons[0].id if buttons else ""
    return turn.reply(Status.ANSWER, lines, buttons=buttons, is_demo=is_demo)


def other_candidates(turn: Turn) -> Reply:
    """The asker rejects the answer, or all that was offered."""
    context = turn.context
    if not context.messages:
        return turn.tell(Status.CHAT, "no_subject")
    offered = [fault_id for choice in context.choices for fault_id in choice.partition(":")[2].split(",")]
    rejected = [context.subject] if context.subject else offered
    context.candidates = {fault_id: share for fault_id, share in context.candidates.items() if fault_id not in rejected}
    context.subject = None
    if results := turn.results(list(context.candidates)[: answers.MOST_CHOICES]):
        return answers.ask_which(turn, results, "which_other")
    answers.note_unanswered(turn)
    context.choices = ()
    return turn.tell(Status.NOT_FOUND, "none_noted")


def more(turn: Turn) -> Reply:
    context, question = turn.context, turn.question
    if context.reading and not question.concepts:
        return papers.more(turn)
    if context.unlisted:
        return listing(turn, [], context.unlisted)
    names_more = question.concepts or question.positions or question.codes or question.names_equipment
    if not names_more and context.further:
        return read_on(turn, context.further.partition(":")[2])
    if not names_more and context.subject and (subject := turn.results([context.subject])):
        return _all_of(turn, subject[0])
    if not names_more and context.candidates:
        return listing(turn, [Line(Style.LABEL, turn.say("also_possible"))], list(context.candidates))
    return otherwise(turn, Status.CHAT, "nothing_more" if context.messages else "no_subject")


def _all_of(turn: Turn, subject: Result) -> Reply:
    """More about the result in hand, once all of it has been shown, is the others that fit."""
    lines = [*showing.shown(turn, subject).lines, Line(Style.NOTE, turn.say("that_is_all"))]
    others = turn.results([each for each in turn.context.candidates if each != turn.context.subject])
    if others:
        lines.append(Line(Style.LABEL, turn.say("also_possible")))
        lines += [showing.mention(turn, other, number) for number, other in enumerate(others, 1)]
    faults = answers.faults_among([subject, *others]) if isinstance(subject, Fault) else []
    return turn.reply(Status.ANSWER, lines, faults, answers.offer(turn, others), is_demo=subject.document.demo)


def listing(turn: Turn, lines: list[Line], ids: Sequence[str]) -> Reply:
    results = turn.results(ids[:PAGE])
    turn.context.unlisted = ids[PAGE:]
    buttons = answers.offer(turn, results)
    if turn.context.unlisted:
        buttons.append(Button(turn.say("show_more"), Verb.MORE.on()))
    lines = [*lines, *(showing.mention(turn, result, number) for number, result in enumerate(results, 1))]
    return turn.reply(Status.ANSWER, lines, answers.faults_among(results), buttons)
