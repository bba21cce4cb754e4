"""A button, pressed or picked by its place in the list."""

import re

from actions import browse, choices, guide, papers
from actions.diagnose import diagnose, otherwise, without_scope
from actions.reply import Reply, Status, Verb
from actions.turn import Turn
from extraction.equipment import DIGITS
from extraction.folding import fold
from kb.vocabulary.text import PATTERNS

_ORDINAL = re.compile(PATTERNS["ordinal"])
_ORDINAL_WORDS: dict[str, int] = PATTERNS["ordinal_words"]
_REPORTS = {Verb.FIXED: guide.report_fixed, Verb.NOT_THIS: guide.report_not_this, Verb.SKIP: guide.skip_step}


def choose(turn: Turn) -> Reply:
    if turn.button is None:
        position, offered = _position(fold(turn.message.text)), turn.context.choices
        if position is None or not offered or turn.question.concepts or turn.question.units:
            return diagnose(turn)
        if position > len(offered):
            return turn.tell(Status.CHAT, "no_such_choice")
        turn.button = offered[position - 1]
    verb, _, target = turn.button.partition(":")
    match verb:
        case Verb.SHOW | Verb.NARROW:
            return choices.show(turn, target.split(","))
        case Verb.NONE:
            turn.context.subject = None
            return choices.other_candidates(turn)
        case Verb.MORE:
            return choices.more(turn)
        case Verb.READ:
            return choices.read_on(turn, target)
        case Verb.UNSCOPE:
            return without_scope(turn)
        case Verb.SIMILAR:
            return browse.similar(turn, target)
        case Verb.PAPER:
            return papers.show(turn, target)
        case Verb.LIKE_PAPER:
            return papers.similar(turn, target)
        case Verb.GUIDE:
            return guide.start_guide(turn, target)
        case _ if verb in _REPORTS and turn.context.repair and target == guide.step_token(turn.context.repair):
            return _REPORTS[Verb(verb)](turn)
    return turn.tell(Status.CHAT, "expired")


def affirm(turn: Turn) -> Reply:
    """A "yes" presses a button only after a question that it answers."""
    context = turn.context
    if repair := context.repair:
        if not repair.is_asked_if_fixed or turn.confidence < guide.SURELY_FIXED:
            return guide.ask_if_fixed(turn, repair)
        turn.button = Verb.FIXED.on(guide.step_token(repair))
    elif not context.subject and len(context.choices) == 1:
        turn.button = context.choices[0]
    return choose(turn) if turn.button else otherwise(turn, Status.CHAT, "acknowledged")


def _position(text: str) -> int | None:
    """Counted from 1; the last is 0."""
    for word, position in _ORDINAL_WORDS.items():
        if re.search(f"(?<![a-z]){word}(?![a-z])", text):
            return position
    number = _ORDINAL.search(text)
    return int(number[0].translate(DIGITS)) if number else None
