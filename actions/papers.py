"""Literature: on a subject, like a pasted abstract, or like a paper in the last list."""

from collections.abc import Callable

from actions import paper_views, views
from actions.diagnose import diagnose
from actions.reply import Button, Line, Reply, Status, Style, Verb
from actions.turn import Reading, Turn
from kb.library.requests import read_request
from kb.library.store import is_demo

PAGE = 5
_MOST_PAGES = 10


def papers(turn: Turn) -> Reply:
    request, reading = read_request(turn.message.text), turn.context.reading
    if reading and request.place is not None:
        return _at_place(turn, request.place, show)
    if reading and not request.subject:
        return more(turn) if request.wants_more and not (request.wants_alike and reading.opened) else similar(turn)
    has_library = turn.knowledge.library.index() is not None
    if not request.is_about_literature or (request.is_pasted and not has_library):  # the intent was wrong
        return diagnose(turn)
    if not has_library:
        return turn.tell(Status.NOT_FOUND, "no_library")
    fault = turn.fault(turn.context.subject)
    if not (subject := request.subject or (fault and fault.record.title)):
        return turn.tell(Status.CHAT, "which_topic")
    label = turn.say("papers_like_text") if request.is_pasted else turn.say("papers_about", topic=subject)
    return _listing(turn, Reading(query=subject), label)


def similar(turn: Turn, paper_id: str = "") -> Reply:
    if not paper_id:
        place, choices = read_request(turn.message.text).place, turn.context.choices
        opened = turn.context.reading.opened if turn.context.reading else ""
        if place is not None or (not opened and len(choices) == 1):
            return _at_place(turn, place or 0, similar)
        if not (paper_id := opened):
            return turn.tell(Status.CHAT, "which_paper")
    index = turn.knowledge.library.index()
    if not (paper := index and index.paper(paper_id)):
        return turn.tell(Status.CHAT, "expired")
    return _listing(turn, Reading(like=paper_id), turn.say("papers_like", title=views.shorten(paper_views.name(paper))))


def more(turn: Turn) -> Reply:
    return _listing(turn, turn.context.reading or Reading(), turn.say("papers_further"))


def show(turn: Turn, paper_id: str) -> Reply:
    if read_request(turn.message.text).wants_alike:  # "more like the first one" was taken for a choice
        return similar(turn, paper_id)
    index = turn.knowledge.library.index()
    if not (paper := index and index.paper(paper_id)):
        return turn.tell(Status.CHAT, "expired")
    if turn.context.reading:
        turn.context.reading.opened = paper_id
    lines = paper_views.card(paper_id, paper, turn.say)
    return _reply(turn, lines, [paper_id], [Button(turn.say("show_like_paper"), Verb.LIKE_PAPER.on(paper_id))])


def _at_place(turn: Turn, place: int, action: Callable[[Turn, str], Reply]) -> Reply:
    listed = [target for kind, _, target in (c.partition(":") for c in turn.context.choices) if kind == Verb.PAPER]
    if not listed or place > len(listed):
        return turn.tell(Status.CHAT, "which_paper")
    return action(turn, listed[place - 1])


def _listing(turn: Turn, reading: Reading, label: str) -> Reply:
    say, start = turn.say, reading.listed
    limit = min(start + PAGE + 1, PAGE * _MOST_PAGES)
    found = turn.knowledge.library.worth_reading(reading.query, limit, like=reading.like)[start:]
    if not (page := found[:PAGE]):
        return turn.tell(Status.NOT_FOUND, "no_more_papers" if start else "no_papers")
    lines = [Line(Style.LABEL, label)]
    for number, each in enumerate(page, 1):
        lines.append(Line(Style.TEXT, f"{number}. {paper_views.citation(each.id, each.paper, say)}"))
        lines += paper_views.shared_terms(each.shared, say)
    buttons = [paper_views.paper_button(each.id, each.paper) for each in page]
    turn.context.begin_topic()
    turn.context.reading = Reading(reading.query, reading.like, start + len(page))
    turn.context.choices = [button.id for button in buttons]
    if len(found) > PAGE:
        buttons.append(Button(say("show_more"), Verb.MORE.on()))
    return _reply(turn, lines, [each.id for each in page], buttons)


def _reply(turn: Turn, lines: list[Line], paper_ids: list[str], buttons: list[Button]) -> Reply:
    if any(map(is_demo, paper_ids)):
        lines = [*lines, Line(Style.NOTE, turn.say("demo_papers"))]
    return turn.reply(Status.ANSWER, lines, buttons=buttons)
