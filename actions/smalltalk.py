"""Greetings, help, and whatever is not about a fault."""

from actions.diagnose import adopt, present
from actions.guide import wait_at_step
from actions.reply import Reply, Status
from actions.turn import Turn
from kb.search.followup import Thread

_KNOWN_SHARE = 0.5


def smalltalk(turn: Turn) -> Reply:
    """The documents outvote the intent: a new manual's faults may look like nothing Rasa was trained on."""
    question = turn.question
    is_specific = question.codes or question.identifiers or question.scope.documents or question.machines
    # Chat that names nothing of the trade is only searched if the documents have a good part of its words.
    if is_specific or question.concepts or turn.search.index.share_held(question.unlisted_words) > _KNOWN_SHARE:
        finding = turn.finding
        is_trade = len(question.concepts) > 1 or question.scope.documents
        if finding.is_likely or (finding.is_offered and is_trade):
            adopt(turn, Thread([turn.message], finding))
            return present(turn, finding)
    if turn.context.repair and turn.intent in ("greet", "out_of_scope", "wait"):
        return wait_at_step(turn, turn.context.repair)
    return turn.tell(Status.CHAT, turn.intent)
