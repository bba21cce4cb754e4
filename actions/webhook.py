"""Rasa's action protocol: a tracker in, events and a response out."""

import json
import logging
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from actions import atc, browse, buttons, diagnose, guide, notes, papers, smalltalk
from actions.language import language_of
from actions.reply import Reply, Verb
from actions.turn import Context, Turn
from extraction.errors import PaiguError
from extraction.folding import squeeze
from kb.knowledge import Knowledge
from kb.search.question import Message

GATEWAY_CHANNEL = "paigu"

ACTIONS: dict[str, Callable[[Turn], Reply]] = {
    "action_atc": atc.control_instruction,
    "action_diagnose": guide.diagnose_or_stay,
    "action_extract_note": notes.extract_note,
    "action_part_faults": browse.part_faults,
    "action_similar": browse.similar,
    "action_entity": browse.entity,
    "action_count": browse.count,
    "action_choose": buttons.choose,
    "action_more": guide.go_on,
    "action_start_guide": guide.start_guide,
    "action_report_fixed": guide.report_fixed,
    "action_report_not_this": guide.report_not_this,
    "action_skip_step": guide.skip_step,
    "action_previous_step": guide.previous_step,
    "action_stop_guide": guide.stop_guide,
    "action_affirm": buttons.affirm,
    "action_papers": papers.papers,
    "action_smalltalk": smalltalk.smalltalk,
}
_EASILY_MISTAKEN = (
    browse.count,
    browse.part_faults,
    browse.similar,
    guide.go_on,
    guide.skip_step,
    guide.start_guide,
    smalltalk.smalltalk,
)

logger = logging.getLogger(__name__)


class Slots(Struct):
    code: tuple[str, ...] | None = None
    equipment: tuple[str, ...] | None = None
    part: tuple[str, ...] | None = None
    button: str | None = None
    context: str | None = None


class Intent(Struct):
    name: str
    confidence: float = 1.0


class LatestMessage(Struct):
    text: str
    intent: Intent


class Tracker(Struct):
    slots: Slots
    latest_message: LatestMessage
    latest_input_channel: str | None = None


class ActionCall(Struct):
    next_action: str
    tracker: Tracker


class Result(Struct, frozen=True):
    """Exactly one of the two is set."""

    reply: Reply | None = None
    error: str | None = None


def run_action(knowledge: Knowledge, call: ActionCall) -> dict[str, Any]:
    """Never raises: Rasa would meet a failed action with silence."""
    slots, latest = call.tracker.slots, call.tracker.latest_message
    context = msgspec.json.decode(slots.context or "{}", type=Context)
    message = Message("" if slots.button else latest.text, slots.code or (), slots.equipment or (), slots.part or ())
    context.language = language_of(message.text, context.language)
    turn = Turn(knowledge, latest.intent.name, message, context, slots.button, latest.intent.confidence)
    changed: dict[str, str | None] = {
        name: None for name in ("code", "equipment", "part", "button") if getattr(slots, name)
    }
    try:
        action = ACTIONS[call.next_action]
        if pressed := context.typeable.get(squeeze(message.text)):
            action, turn.button, turn.message = buttons.choose, pressed, Message("")
        overruled = diagnose.second_opinion(turn) if action in _EASILY_MISTAKEN else None
        result = Result(reply=overruled or action(turn))
        offered = result.reply.buttons if result.reply else ()
        turn.context.typeable = {squeeze(b.title): b.id for b in offered if b.id.startswith((Verb.READ, Verb.UNSCOPE))}
        changed["context"] = msgspec.json.encode(turn.context).decode()
    except PaiguError as error:
        result = Result(error=turn.say("store_failed", reason=error))
    except Exception:
        logger.exception("%s failed", call.next_action)
        result = Result(error=turn.say("failed"))
    slot_events = [{"event": "slot", "name": name, "value": value} for name, value in changed.items()]
    return {
        "events": [*slot_events, {"event": "followup", "name": "action_listen"}],  # spares Rasa a second prediction
        "responses": [_response(result, call.tracker.latest_input_channel)],
    }


def _response(result: Result, channel: str | None) -> dict[str, Any]:
    if channel == GATEWAY_CHANNEL:  # as one string, which Rasa neither splits, fills in, nor copies field by field
        return {"custom": {"result": msgspec.json.encode(result).decode()}}
    if result.reply is None:
        return {"text": result.error}
    buttons = [{"title": b.title, "payload": "/choose" + json.dumps({"button": b.id})} for b in result.reply.buttons]
    return {"text": result.reply.text, "buttons": buttons}
