"""Guided troubleshooting: one check at a time, to a fix or an honest end."""

import secrets
from copy import copy

from actions import views
from actions.choices import more, other_candidates
from actions.diagnose import diagnose, is_about_subject, locate, otherwise, present
from actions.reply import Button, Line, Reply, Status, Style, Verb
from actions.turn import Repair, Turn
from kb.diagnosis.outcomes import record_outcome
from kb.diagnosis.steps import Step, plan
from kb.graph.model import Kind
from kb.search import Verdict
from kb.vocabulary.text import normalise

SURELY_FIXED = 0.7
_TELLING = ("describe_fault", "add_detail", "correct")


def start_guide(turn: Turn, fault_id: str | None = None) -> Reply:
    context = turn.context
    if not fault_id and not is_about_subject(turn):
        finding = locate(turn)
        if finding.verdict != Verdict.SURE or not finding.ranked[0].profile.has_advice:
            return present(turn, finding)
    elif not fault_id and not context.subject and any(choice.startswith(Verb.NARROW) for choice in context.choices):
        # Causes are pooled over faults, but never over machines or axes that the asker has yet to choose between.
        return present(turn, turn.search.find(context.messages, context.scope))
    elif not (fault_id := fault_id or context.subject) and context.candidates:
        fault_id = next(iter(context.candidates))
    relevance = {fault_id: 1.0} if fault_id and fault_id != next(iter(context.candidates), None) else context.candidates
    if not relevance:
        return turn.tell(Status.CHAT, "no_subject")
    context.repair = Repair(secrets.token_hex(8), relevance)
    return _next_step(turn, context.repair)


def report_fixed(turn: Turn) -> Reply:
    repair = turn.context.repair
    if not repair or _is_new_question(turn):
        return otherwise(turn, Status.CHAT, "glad")
    if not turn.button and turn.confidence < SURELY_FIXED:  # a misheard "fixed" would teach a wrong cause
        return ask_if_fixed(turn, repair)
    if not (step := _current_step(turn, repair)):
        return turn.tell(Status.CHAT, "expired")
    record_outcome(turn.store, repair.id, step.fault, step.cause.text)
    turn.context.repair, turn.context.choices = None, ()
    return turn.tell(Status.CHAT, "guide_fixed", cause=step.name)


def ask_if_fixed(turn: Turn, repair: Repair) -> Reply:
    if not (step := _current_step(turn, repair)):
        return turn.tell(Status.CHAT, "expired")
    repair.is_asked_if_fixed = True
    question = Line(Style.TEXT, turn.say("did_it_fix", cause=step.name))
    return turn.reply(Status.CLARIFY, [question], [step.fault], _step_buttons(turn, repair))


def report_not_this(turn: Turn) -> Reply:
    if _is_new_question(turn):
        return present(turn, locate(turn))
    if not (repair := turn.context.repair):
        return _after_trying(turn) or other_candidates(turn)
    repair.passed[repair.current] = Verb.NOT_THIS
    return _next_step(turn, repair)


def skip_step(turn: Turn) -> Reply:
    if not (repair := turn.context.repair):
        return otherwise(turn, Status.CHAT, "no_subject")
    repair.passed[repair.current] = Verb.SKIP
    return _next_step(turn, repair)


def previous_step(turn: Turn) -> Reply:
    if not (repair := turn.context.repair):
        return otherwise(turn, Status.CHAT, "no_guide")
    if repair.passed:
        repair.passed.popitem()
    return _next_step(turn, repair)


def stop_guide(turn: Turn) -> Reply:
    if not turn.context.repair or _is_new_question(turn):
        return otherwise(turn, Status.CHAT, "acknowledged")
    turn.context.repair, turn.context.choices = None, ()
    return turn.tell(Status.CHAT, "guide_stopped")


def wait_at_step(turn: Turn, repair: Repair) -> Reply:
    """For talk in the middle of a guide that says nothing about the step."""
    return turn.reply(Status.CHAT, [Line(Style.TEXT, turn.say("guide_waits"))], [], _step_buttons(turn, repair))


def diagnose_or_stay(turn: Turn) -> Reply:
    """In a guide, words that only lead back to its own fault tell how the step went."""
    repair = turn.context.repair
    if not repair or turn.intent not in _TELLING or turn.question.codes:
        return diagnose(turn)
    before = copy(turn.context)
    reply = diagnose(turn)
    if next(iter(turn.context.candidates), None) not in repair.relevance:
        return reply
    turn.context = before
    return ask_if_fixed(turn, repair)


def go_on(turn: Turn) -> Reply:
    """In a guide, "continue" asks for the next step; elsewhere, for more of a list."""
    return skip_step(turn) if turn.context.repair and not turn.question.concepts else more(turn)


def step_token(repair: Repair) -> str:
    """Ties a button to its step, so that pressing an old one again does nothing."""
    return f"{repair.id}-{repair.current}"


def _current_step(turn: Turn, repair: Repair) -> Step | None:
    return next((step for step in plan(turn.store, turn.aliases, repair.relevance) if step.key == repair.current), None)


def _after_trying(turn: Turn) -> Reply | None:
    """滤网洗过了还是报警 rules out one cause of the answer, and not the answer: guide through the others."""
    if not (subject := turn.context.subject) or not turn.question.concepts:
        return None
    vocabulary, relevance = turn.search.vocabulary, {subject: 1.0}
    parts = {head for head in turn.question.concepts if vocabulary.kind(head) == "parts"}

    def names_a_part(step: Step) -> bool:
        told = normalise(vocabulary.rewrite(";".join((step.cause.text, *step.cause.remedies))))
        return any(concept.head in parts for concept in vocabulary.concepts(told))

    steps = plan(turn.store, turn.aliases, relevance)
    tried = next(filter(names_a_part, steps), None)  # a second cause may be another defect of the same part
    if not tried or len(steps) == 1:
        return None
    turn.context.repair = Repair(secrets.token_hex(8), relevance, passed={tried.key: Verb.NOT_THIS})
    return _next_step(turn, turn.context.repair)


def _is_new_question(turn: Turn) -> bool:
    """A report may name the part that was checked; one that finds another fault is a question."""
    if turn.button or not (turn.question.describes or turn.question.codes):
        return False
    finding = turn.finding
    if not turn.context.candidates:
        return finding.is_offered or bool(turn.question.concepts)
    return finding.verdict == Verdict.SURE and finding.ranked[0].id not in turn.context.candidates


def _next_step(turn: Turn, repair: Repair) -> Reply:
    say, steps = turn.say, plan(turn.store, turn.aliases, repair.relevance)
    left = [step for step in steps if step.key not in repair.passed]
    if not left:
        turn.context.repair, turn.context.choices = None, ()
        skipped = [Line(Style.ITEM, step.name) for step in steps if repair.passed[step.key] == Verb.SKIP]
        ending = "guide_skipped" if skipped else "guide_failed" if steps else "guide_impossible"
        return turn.reply(Status.NOT_FOUND, [Line(Style.TEXT, say(ending)), *skipped])
    step = left[0]
    repair.current, repair.is_asked_if_fixed = step.key, False
    buttons = _step_buttons(turn, repair)
    turn.context.subject, turn.context.choices = step.fault.id, [button.id for button in buttons]
    return turn.reply(
        Status.ANSWER, _step_lines(turn, step, len(steps) - len(left) + 1, len(steps)), [step.fault], buttons
    )


def _step_buttons(turn: Turn, repair: Repair) -> list[Button]:
    return [Button(turn.say(verb), verb.on(step_token(repair))) for verb in (Verb.FIXED, Verb.NOT_THIS, Verb.SKIP)]


def _step_lines(turn: Turn, step: Step, number: int, total: int) -> list[Line]:
    say, record = turn.say, step.fault.record
    title = say("step", number=number, total=total, cause=step.cause.text or say("step_without_cause"))
    evidence = [say("cases", count=step.cases)] if step.cases > 1 else []
    evidence += [say("confirmed", count=step.confirmed)] if step.confirmed else []
    remedies = (*step.cause.remedies, *record.remedies)
    return [
        Line(Style.TITLE, say("bracketed", text=title, aside=say.join(evidence)) if evidence else title),
        *views.warnings(step.fault),
        *views.facts(Kind.CHECK, (*step.cause.checks, *record.checks), say),
        *views.facts(Kind.REMEDY, remedies, say),
        *([] if remedies else [Line(Style.NOTE, say("no_remedy"))]),
        Line(Style.NOTE, say("of_fault", title=views.heading(step.fault, say))),
        views.source_line(step.fault, say),
    ]
