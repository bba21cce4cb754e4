"""Whatever the reply, each page is one that the app takes, and no text is lost."""

import io

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from actions.reply import Button, Line, Span, Status, Style
from bot.channels import shell
from bot.channels.apps.pages import Page, paginate
from bot.channels.highlights import runs
from bot.channels.slack import blocks
from bot.channels.slack.events import typed
from bot.channels.teams import cards
from bot.messages import ChatResponse
from tests.slack.stand_in import broken_rules
from tests.teams.stand_in import refusal

words = st.lists(st.sampled_from([*'轴a <>&*_:。"\\🔧', "{{DATE("]), min_size=1, max_size=6).map("".join)
texts = st.builds(lambda word, times: "轴" + word * times, words, st.sampled_from([0, 1, 20, 80, 1500]))
spans = st.sampled_from([(), (Span(0, 1, "answer"),), tuple(Span(at, at + 2, "answer") for at in range(0, 900, 3))])
lines = st.builds(Line, st.sampled_from(Style), texts, spans=spans)
replies = st.builds(list.__mul__, st.lists(lines, min_size=1, max_size=4), st.sampled_from([1, 1, 1, 25]))
buttons = st.lists(st.builds(Button, texts.map(lambda text: text[:60]), st.just("narrow:" + "a" * 200)), max_size=12)


def pages_of(reply, limit, offered):
    pages = paginate(reply, limit)
    assert all(pages)
    assert sorted("".join(line.text for page in pages for line in page)) == sorted("".join(line.text for line in reply))
    return [Page([*page, Line(Style.NOTE, "回答较长")], "zh", offered) for page in pages[:3]]


@settings(max_examples=40)
@given(replies, buttons)
def test_slack_takes_every_page(reply, offered):
    for page in pages_of(reply, blocks.LIMIT, offered * 3):
        assert list(broken_rules(blocks.message(page, "U1"))) == []


@settings(max_examples=40)
@given(replies, buttons)
def test_teams_takes_every_page(reply, offered):
    for page in pages_of(reply, cards.LIMIT, offered):
        content = cards.card(page, "29:" + "a" * 90)
        attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": content}
        assert refusal({"attachments": [attachment]}) is None


@given(st.text("<>&;|@#!ltgamp轴 "))
def test_what_slack_escapes_comes_back_as_typed(text):
    assert typed(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")) == text


def test_a_reply_that_fits_is_left_as_it_is():
    reply = [Line(Style.TITLE, "标题"), Line(Style.ITEM, "很长" * 1000), Line(Style.SOURCE, "出处")]
    assert paginate(reply, blocks.LIMIT) == [reply]


def test_a_long_line_is_cut_between_words_and_begins_on_the_first_page():
    text = "set P1234 to 56789 " * 400
    pages = paginate([Line(Style.TITLE, "Title"), Line(Style.ITEM, text)], blocks.LIMIT)
    assert len(pages[0]) > 1
    assert [word for page in pages for line in page for word in line.text.split()] == ["Title", *text.split()]


QUOTED = [
    Line(Style.QUOTE, "🔧 *M8* | 25 N·m @here", spans=(Span(9, 15, "answer"),)),
    Line(Style.QUOTE, "[b]{{DATE(x)}}", spans=(Span(0, 3, "other"),)),
    Line(Style.WARNING, "Wait 5 min", spans=(Span(5, 10, "answer"),)),
]


def test_slack_shows_the_answering_words_in_bold():
    quote, warning = (block["elements"][0] for block in blocks.message(Page(QUOTED, "en"), "U1")["blocks"])
    assert (quote["type"], warning["type"]) == ("rich_text_quote", "rich_text_section")
    assert [(each["text"], "style" in each) for each in quote["elements"] + warning["elements"]] == [
        ("🔧 *M8* | ", False),
        ("25 N·m", True),
        (" @here\n[b]{{DATE(x)}}", False),
        ("⚠ Wait ", False),
        ("5 min", True),
    ]


def test_teams_highlights_the_answering_words():
    inlines = [run for block in cards.card(Page(QUOTED, "en"), "29:a")["body"] for run in block["inlines"]]
    assert [run["text"] for run in inlines if run.get("highlight")] == ["25 N·m", "5 min"]
    assert not [run for run in inlines if "{{DATE" in run["text"]]


def test_the_shell_highlights_the_answering_words():
    console = Console(file=io.StringIO(), force_terminal=True, color_system="standard")
    shell.render(console, ChatResponse("c", Status.ANSWER, "", [], [], QUOTED, "en"))
    assert "🔧 *M8* | \x1b[1;7m25 N·m\x1b[0m @here" in console.file.getvalue()
    assert "[b]{{DATE(x)}}" in console.file.getvalue()


def test_highlights_stay_on_their_words_when_a_line_is_cut():
    text = "word " * 900 + "25 N·m" + " word" * 100
    pages = paginate([Line(Style.ITEM, text, spans=(Span(4500, 4506, "answer"),))], blocks.LIMIT)
    assert [piece for page in pages for line in page for piece, is_marked in runs(line) if is_marked] == ["25 N·m"]
