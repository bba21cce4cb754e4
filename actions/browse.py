"""Questions about the knowledge base itself: a part's faults, similar faults, an entity, counts."""

import re

from actions import answers, choices, papers, views
from actions.diagnose import diagnose, is_about_subject, locate, otherwise, present
from actions.reply import Line, Reply, Status, Style
from actions.turn import Turn
from kb.graph.model import Kind, edges_of
from kb.search import Verdict
from kb.search.browse import MOST_FAULTS, faults_of, find_entity, similar_faults
from kb.search.question import Message, Question
from kb.vocabulary.text import PATTERNS

_MOST_SIMILAR = 5
_MOST_NEIGHBOURS = 6
_MOST_PAGES = 5
_LIST = re.compile(PATTERNS["asks_for_list"])
_RECORDS = re.compile(PATTERNS["records"])


def part_faults(turn: Turn) -> Reply:
    question = turn.question
    names_symptom = any(turn.search.vocabulary.kind(head) == "symptoms" for head in question.concepts)
    if question.codes or names_symptom or question.is_about_no_fault or not _LIST.search(question.wording):
        return diagnose(turn)
    found = faults_of(turn.search, question, choices.PAGE * _MOST_PAGES)
    if not found.ids and (slotted := _slotted(turn)):
        found = faults_of(turn.search, slotted, choices.PAGE * _MOST_PAGES)
    if not found.ids:
        return diagnose(turn)
    turn.context.begin_topic([turn.message])
    return choices.listing(turn, [Line(Style.LABEL, turn.say("listing", count=found.total))], found.ids)


def similar(turn: Turn, fault_id: str | None = None) -> Reply:
    if not fault_id and turn.context.reading and not turn.question.concepts:
        return papers.similar(turn)
    if described := not fault_id and not is_about_subject(turn):
        finding = locate(turn)
        if finding.verdict != Verdict.SURE or not finding.ranked[0].profile.fault:
            return present(turn, finding)
        turn.context.subject = finding.ranked[0].id
    if not (fault := turn.fault(fault_id or turn.context.subject)):
        return turn.tell(Status.CHAT, "expired" if fault_id else "no_subject")
    say, title = turn.say, views.shorten(fault.record.title)
    if not (found := similar_faults(turn.store, turn.aliases, fault, _MOST_SIMILAR)):
        if described:
            return answers.answer(turn, fault)
        return turn.tell(Status.NOT_FOUND, "no_similar", title=title)
    lines = [Line(Style.LABEL, say("similar", title=title))]
    for number, (other, shared) in enumerate(found, 1):
        lines += [views.mention(other, say, number), Line(Style.DETAIL, say("shares", shared=say.join(shared[:3])))]
    faults = [other for other, _ in found]
    return turn.reply(Status.ANSWER, lines, faults, answers.offer(turn, faults))


def entity(turn: Turn) -> Reply:
    if turn.question.is_about_no_fault:
        return diagnose(turn)
    say = turn.say
    found = find_entity(turn.store, turn.aliases, turn.search, turn.question)
    if not found or found.node.kind == Kind.CODE:
        return part_faults(turn)
    turn.context.begin_topic([turn.message])
    if found.node.kind == Kind.FAULT and len(found.faults) == 1:
        return answers.answer(turn, found.faults[0])
    count = f"{MOST_FAULTS}+" if len(found.faults) == MOST_FAULTS else len(found.faults)
    lines = [Line(Style.TITLE, say("entity", kind=say(found.node.kind), text=found.node.text, count=count))]
    wordings = [node.text for node in (found.node, *found.aliases)]
    if found.aliases:
        lines.append(Line(Style.TEXT, say("labelled", label=say("aliases"), text=say.join(wordings[1:]))))
    neighbours = dict.fromkeys(
        edge.target
        for fault in found.faults
        for edge in edges_of(fault.record)
        # Of a cause's faults, only that cause's own checks and remedies are its neighbours.
        if found.node.kind != Kind.CAUSE
        or edge.target.kind not in (Kind.CAUSE, Kind.CHECK, Kind.REMEDY)
        or edge.cause in wordings
    )
    for kind in Kind:
        texts = tuple(node.text for node in neighbours if node.kind == kind and node.text not in wordings)
        lines += views.facts(kind, texts[:_MOST_NEIGHBOURS] + ("…",) * (len(texts) > _MOST_NEIGHBOURS), say)
    return choices.listing(turn, lines, [fault.id for fault in found.faults[: choices.PAGE * _MOST_PAGES]])


def count(turn: Turn) -> Reply:
    if not _RECORDS.search(turn.question.wording):
        return otherwise(turn, Status.CHAT, "out_of_scope")
    say = turn.say
    if slotted := _slotted(turn):
        total = faults_of(turn.search, slotted, 0).total
        return turn.tell(Status.ANSWER if total else Status.NOT_FOUND, "count_of", subject=slotted.wording, count=total)
    counts = turn.store.counts()
    entities = [f"{say(kind)} {number}" for kind, number in counts.entities.items()]
    relations = [f"{name} {number}" for name, number in counts.relations.items()]
    lines = [
        Line(Style.TITLE, say("counts", documents=counts.entities[Kind.DOCUMENT], faults=counts.entities[Kind.FAULT])),
        Line(Style.TEXT, say("labelled", label=say("entities"), text=say.join(entities))),
        Line(Style.TEXT, say("labelled", label=say("relations"), text=say.join(relations))),
    ]
    return turn.reply(Status.ANSWER, lines)


def _slotted(turn: Turn) -> Question | None:
    """Just the equipment and the parts, without the words that padded the question."""
    names = " ".join((*turn.message.equipment, *turn.message.parts))
    return turn.search.reader.read([Message(names)]) if names else None
