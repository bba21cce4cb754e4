"""What an action is given, and what it remembers for the next turn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from actions.attribution import attributed
from actions.phrases import Phrases, phrases
from actions.reply import Button, Language, Line, Reply, Status, Style, Verb
from actions.views import fault_view
from kb.aliases import Aliases
from kb.graph.model import Fault
from kb.graph.store import GraphStore
from kb.knowledge import Knowledge
from kb.search import Finding, Search
from kb.search.excerpts import MOST_BYTES, Excerpt, excerpt_of
from kb.search.question import Message, Question

Result = Fault | Excerpt


class Repair(Struct):
    """Guided troubleshooting in progress."""

    id: str
    relevance: dict[str, float]
    current: str = ""  # the key of the step that was shown last
    passed: dict[str, Verb] = {}  # the steps that were ruled out or skipped, in that order
    is_asked_if_fixed: bool = False


class Reading(Struct):
    """The papers that were last recommended."""

    query: str = ""
    like: str = ""  # the id of a paper, in place of a query
    listed: int = 0
    opened: str = ""  # the id of the paper that was last shown in full


class Context(Struct, omit_defaults=True):
    """The value of Rasa's `context` slot. Every field is bounded, so turn 200 costs what turn 5 does."""

    language: Language = "en"
    scope: str = ""  # the equipment that was named last, which limits the search until another is
    messages: Sequence[Message] = ()  # that make up the question in hand
    subject: str | None = None  # the fault or passage that was last answered with
    candidates: dict[str, float] = {}  # those that fit that question, best first, with their shares of belief
    places: dict[str, str] = {}  # for a fault among them, the passage of it that was found
    typeable: dict[str, str] = {}  # the ids of the last reply's buttons for reading and for the scope, by their titles
    further: str = ""  # the id of the button that goes on with the last quotation
    choices: Sequence[str] = ()  # the ids of the buttons that "the second one" counts along
    unlisted: Sequence[str] = ()  # faults that "more" has yet to show
    repair: Repair | None = None
    instruction: str = ""  # the control instruction that a read-back would answer
    reading: Reading | None = None

    def begin_topic(self, messages: Sequence[Message] = ()) -> None:
        self.messages, self.subject, self.candidates = messages, None, {}
        self.choices, self.unlisted, self.repair = (), (), None
        self.instruction, self.reading, self.places, self.further = "", None, {}, ""


@dataclass
class Turn:
    knowledge: Knowledge
    intent: str
    message: Message
    context: Context
    button: str | None = None
    confidence: float = 1.0  # in the intent

    @property
    def say(self) -> Phrases:
        return phrases(self.context.language)

    @property
    def store(self) -> GraphStore:
        return self.knowledge.store

    @cached_property
    def search(self) -> Search:
        return self.knowledge.search()

    @cached_property
    def aliases(self) -> Aliases:
        return Aliases(self.store, self.search)

    @cached_property
    def question(self) -> Question:
        """This message, read by itself."""
        return self.search.reader.read([self.message])

    @cached_property
    def glance(self) -> Finding:
        """What this message finds by itself, within the conversation's scope, before any reranking."""
        held = self.context.scope
        return self.search.shortlist(self.search.reader.read([self.message], held) if held else self.question)

    @cached_property
    def finding(self) -> Finding:
        return self.search.settle(self.glance)

    @cached_property
    def topic(self) -> Question | None:
        """The question in hand, for marking its answer."""
        return self.search.reader.read(self.context.messages, self.context.scope) if self.context.messages else None

    def results(self, ids: Sequence[str]) -> list[Result]:
        """Less any that are gone."""
        faults = {fault.id: fault for fault in self.store.faults([each for each in ids if "-" not in each])}
        return [result for each in ids if (result := self.excerpt(each) if "-" in each else faults.get(each))]

    def excerpt(self, passage: str, *, onward: bool = False, room: int = MOST_BYTES) -> Excerpt | None:
        return excerpt_of(self.knowledge.extracted, self.search, passage, onward=onward, room=room)

    def fault(self, fault_id: str | None) -> Fault | None:
        return next(iter(self.store.faults([fault_id])), None) if fault_id else None

    def reply(
        self,
        status: Status,
        lines: list[Line],
        faults: Iterable[Fault] = (),
        buttons: Iterable[Button] = (),
        *,
        is_demo: bool = False,
    ) -> Reply:
        faults = list(faults)
        lines = list(attributed(lines, faults, self.say))
        if is_demo or any(fault.document.demo for fault in faults):
            lines = [*lines, Line(Style.NOTE, self.say("demo"))]
        return Reply(status, lines, [*map(fault_view, faults)], list(buttons), self.context.language)

    def scoped_reply(
        self,
        status: Status,
        lines: list[Line],
        faults: Iterable[Fault],
        buttons: list[Button],
        *,
        is_demo: bool = False,
    ) -> Reply:
        """It says which equipment the search was limited to, and offers to lift that."""
        if self.context.scope:
            lines = [*lines, Line(Style.NOTE, self.say("scope", equipment=self.context.scope))]
            buttons = [*buttons, Button(self.say("unscope"), Verb.UNSCOPE.on())]
        return self.reply(status, lines, faults, buttons, is_demo=is_demo)

    def tell(self, status: Status, phrase: str, **values: object) -> Reply:
        return self.reply(status, [Line(Style.TEXT, text) for text in self.say(phrase, **values).split("\n")])
