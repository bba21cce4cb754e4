"""What is wrong, why, and how to fix it."""

import re

from actions import answers
from actions.reply import Reply, Status
from actions.turn import Turn
from kb.graph.model import Fault
from kb.search import Finding, Verdict
from kb.search.followup import BRIEF_DETAIL, LONGEST_DETAIL, Thread, follow, leans_back, renumbered, scope_after
from kb.search.question import Message
from kb.vocabulary.text import PATTERNS

_ADDING = ("add_detail", "correct")
_ABOUT_CONSEQUENCES = ("ask_effect", "ask_symptom")
_ASKING = ("ask_manual", "ask_cause", "ask_remedy", "ask_code", *_ABOUT_CONSEQUENCES)
_DOUBTFUL = 0.5
_SURE = 0.9
_SUBSTITUTES = re.compile(PATTERNS["substitutes"])
_GENERAL = set(PATTERNS["general"])


def diagnose(turn: Turn) -> Reply:
    if is_about_subject(turn):
        if turn.context.subject and (subject := turn.results([turn.context.subject])):
            return answers.answer(turn, subject[0])
        if waiting := turn.results(list(turn.context.candidates)[: answers.MOST_CHOICES]):
            return answers.ask_which(turn, waiting, "which_fault")
        return turn.tell(Status.CHAT, "no_subject" if turn.intent in _ASKING else "not_understood")
    return present(turn, locate(turn))


def is_about_subject(turn: Turn) -> bool:
    """Whether the message names nothing new: "怎么修", "what causes it"."""
    question = turn.question
    if (
        question.codes
        or question.identifiers
        or question.names_equipment
        or question.positions
        or question.strange_equipment
    ):
        return False
    kinds = {turn.search.vocabulary.kind(head) for head in question.concepts - _GENERAL}
    asks = turn.intent in (*_ASKING, "start_guide") or turn.confidence < _DOUBTFUL
    elliptical = asks and turn.context.subject and not kinds & {"parts", "symptoms"}
    if turn.intent == "ask_manual":
        is_brief = False
    elif leans_back(question):
        is_brief = len(question.unlisted) <= LONGEST_DETAIL
    else:
        is_brief = len(question.unlisted) <= BRIEF_DETAIL and not question.is_about_no_fault
    return not question.describes or bool(elliptical and is_brief)


def locate(turn: Turn) -> Finding:
    """Search, and make the result the topic of the conversation."""
    thread = _search(turn, adds=turn.intent in _ADDING)
    adopt(turn, thread)
    return thread.finding


def _search(turn: Turn, *, adds: bool) -> Thread:
    if changed := _opposite(turn) or renumbered(turn.search, turn.context.messages, turn.message):
        return Thread([changed], turn.search.find([changed], turn.context.scope))
    messages, held, finding = [turn.message], turn.context.scope, turn.glance
    if turn.intent in _ABOUT_CONSEQUENCES and not finding.question.codes:  # of a fault, or of a cause?
        from_cause = turn.search.shortlist(turn.search.reader.read(messages, held, from_cause=True))
        names_a_cause = from_cause.is_offered and from_cause.ranked[0].is_matched_by_cause
        if names_a_cause and (turn.intent == "ask_effect" or from_cause.right >= finding.right):
            finding = from_cause
    thread = follow(turn.search, turn.context.messages, held, Thread(messages, finding), adds=adds)
    if _only_repeats(turn, thread):
        thread = Thread(messages, turn.glance)
    settled = turn.finding if thread.finding is turn.glance else turn.search.settle(thread.finding)
    if thread.is_doubted and settled.verdict == Verdict.SURE:
        settled = settled._replace(verdict=Verdict.UNSURE)
    return Thread(thread.messages, settled)


def _only_repeats(turn: Turn, thread: Thread) -> bool:
    """那低压呢 asks about something else, so the last answer again is no answer where the message finds another."""
    firsts = [finding.ranked[0].id for finding in (thread.finding, turn.glance) if finding.is_offered]
    is_other = turn.question.describes and _SUBSTITUTES.search(turn.question.wording)
    return bool(is_other and len(firsts) == 2 and firsts[0] == turn.context.subject != firsts[1])


def without_scope(turn: Turn) -> Reply:
    """Search all the documents from now on, and for the last question too unless it named the equipment itself."""
    context = turn.context
    last, context.scope = context.messages[-1:], ""
    question = turn.search.reader.read(last)
    if not question.is_searchable or question.names_equipment:
        context.begin_topic()
        return turn.tell(Status.CHAT, "unscoped")
    adopt(turn, thread := Thread(last, turn.search.find(last)))
    return present(turn, thread.finding)


def _opposite(turn: Turn) -> Message | None:
    """The last question turned round, if that is all that the message asks: 那欠压呢, after the code for 过压."""
    question, vocabulary = turn.question, turn.search.vocabulary
    if len(question.concepts) != 1 or question.codes or question.names_equipment or question.positions:
        return None
    [head] = question.concepts
    if not turn.context.messages or head not in vocabulary.opposites:
        return None
    if not turn.search.reader.read(turn.context.messages).codes:
        earlier = "；".join(message.text for message in turn.context.messages)
    elif subject := turn.fault(turn.context.subject):  # the code is of the old trouble, so ask by its name
        earlier = " ".join((*subject.record.equipment[:2], subject.record.title))
    else:
        return None
    turned = vocabulary.turned_to(head, vocabulary.rewrite(earlier))
    return Message(turned) if turned else None


def second_opinion(turn: Turn) -> Reply | None:
    """Where Rasa is in doubt, a message that finds a fault, alone or with the ones before it, is about that fault."""
    question = turn.question
    says_something = question.concepts or question.codes or question.positions or question.names_equipment
    if turn.button or turn.context.repair or turn.confidence >= _DOUBTFUL or not says_something:
        return None
    thread = _search(turn, adds=False)
    if not thread.finding.is_offered:
        return None
    adopt(turn, thread)
    return present(turn, thread.finding)


def adopt(turn: Turn, thread: Thread) -> None:
    turn.context.begin_topic(thread.messages)
    turn.context.scope = scope_after(thread.finding, turn.context.scope)
    if thread.finding.is_offered:
        found = {ranked.id: ranked for ranked in thread.finding.ranked}
        kept = [found[each] for each in answers.plausible(thread.finding)]
        turn.context.candidates = {ranked.id: round(ranked.share, 4) for ranked in kept}
        turn.context.places = {ranked.id: ranked.profile.id for ranked in kept if ranked.is_inside_fault}


def present(turn: Turn, finding: Finding) -> Reply:
    results = turn.results(list(turn.context.candidates)[: 2 * answers.MOST_CHOICES])
    if not results:
        return answers.decline(turn, finding)
    if finding.verdict == Verdict.UNSURE:
        return answers.clarify(turn, finding, results)
    faults = answers.faults_among(results)
    codes = {code for fault in faults[:2] for code in fault.record.codes if code.isalpha()}
    if finding.question.codes and len(set(map(str.lower, codes))) < len(codes):  # a drive can have both OL and oL
        return answers.ask_which(turn, faults[:2], "which_fault")
    if finding.question.from_cause and isinstance(results[0], Fault):
        caused = {ranked.id for ranked in finding.ranked if ranked.is_matched_by_cause}
        return answers.consequences(turn, finding, [faults[0], *(fault for fault in faults[1:5] if fault.id in caused)])
    return answers.answer(turn, results[0], results[1:3])


def otherwise(turn: Turn, status: Status, phrase: str) -> Reply:
    """For a message whose intent makes no sense here: if it describes a fault, the intent was wrong."""
    question = turn.question
    kinds = {turn.search.vocabulary.kind(head) for head in question.concepts}
    names_more = question.codes or question.positions or question.names_equipment
    describes = names_more or "parts" in kinds or len(question.concepts) > 1
    goes_on = turn.context.messages and leans_back(question) and (question.concepts or question.unlisted)
    if not turn.button and (describes or (goes_on and turn.confidence < _SURE) or turn.finding.is_likely):
        return present(turn, locate(turn))
    return turn.tell(status, phrase)
