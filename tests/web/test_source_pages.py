"""Quotations and their pages, in Chromium. The replies are given here, so that no Rasa is needed."""

from contextlib import asynccontextmanager, closing

import msgspec
import pytest
from aiohttp.test_utils import TestServer
from playwright.sync_api import expect
from reportlab.platypus import PageBreak

from actions.phrases import phrases
from actions.reply import Button, Line, Span, Status, Style
from actions.views import card, cite
from bot.channels.web import build_application
from bot.gateway import Gateway
from bot.home import open_knowledge
from bot.messages import ChatResponse
from bot.settings import Settings
from bot.standalone import in_background
from extraction.records import Location
from kb.graph.store import document_faults
from kb.ingest import Ingester, find_document
from tests.extraction.printing import print_pdf, table, text
from tests.web.pages import ACCESS_TOKEN, ADMIN_TOKEN, PHONE, ask, assert_accessible
from tests.web.test_chat_page import HOST_PAGE

OIL = "The bearing housing takes 0.35 litres of ISO VG 68 oil."
ROWS = [
    ("Code", "Fault", "Cause", "Remedy"),
    ("P01", "Pump does not prime", "Air leaks in at the flange", "Renew the gasket"),
    ("P02", "Pump is noisy", "The strainer is blocked", "Clean the strainer"),
]
SAY = phrases("en")
MARKED_PIXELS = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red - data[at + 2] > 60).length;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, sites):
    """The server's address, and its store."""
    home = tmp_path_factory.mktemp("pages")
    story = text("Tarnwick TW-40 pump", 20), PageBreak(), text("Lubrication", 14), text(OIL), PageBreak(), table(ROWS)
    (home / "rules.txt").write_text("Wear ear defenders in the pump house.", "utf-8")
    settings = Settings(home=home, token=ACCESS_TOKEN, admin_token=ADMIN_TOKEN, origins=sites[1])

    @asynccontextmanager
    async def serving(knowledge):
        async with TestServer(build_application(Gateway(settings, knowledge))) as server:
            yield f"http://127.0.0.1:{server.port}"

    with closing(open_knowledge(settings)) as knowledge:
        for path in (print_pdf(home / "Tarnwick TW-40.pdf", *story), home / "rules.txt"):
            Ingester(knowledge.extracted).ingest(path)
        with in_background(serving(knowledge)) as (url, _):
            yield url, knowledge.extracted


def answered(page, *lines, buttons=()):
    body = msgspec.json.encode(ChatResponse("c", Status.ANSWER, "", [], list(buttons), list(lines), "en"))
    page.route("**/api/chat", lambda call: call.fulfill(body=body, headers={"Access-Control-Allow-Origin": "*"}))
    return ask(page, "a question")


def oil(store):
    source = cite(find_document(store, "Tarnwick TW-40.pdf"), Location(1, 1, page=2), OIL, SAY)
    return Line(Style.QUOTE, OIL, spans=(Span(26, 37, "answer"),)), source


def test_a_quotation_opens_its_page_on_a_phone(open_page, site):
    url, store = site
    page = open_page(f"{url}/#token={ACCESS_TOKEN}", locale="en-GB", **PHONE)
    answer = answered(page, *oil(store), buttons=[Button("Read on", "a_new_verb:a-target")])
    expect(answer.locator("blockquote mark")).to_have_text("0.35 litres")
    answer.get_by_role("button", name="Tarnwick TW-40.pdf").click()
    picture = page.get_by_role("img", name="Page 2 of 3")
    expect(picture).to_be_visible()
    assert picture.evaluate(MARKED_PIXELS) > 5000
    assert_accessible(page)

    whole = picture.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert picture.bounding_box()["width"] == pytest.approx(2 * whole, abs=2)
    touch = page.context.new_cdp_session(page)
    top = page.locator(".frame").bounding_box()["y"] + 100
    for kind, gap in (("touchStart", 80), ("touchMove", 60), ("touchMove", 40)):
        fingers = [{"x": 180 + side * gap, "y": top} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("() => document.querySelector('canvas').style.width === '100%'")

    page.get_by_role("button", name="Next page").click()
    assert page.get_by_role("img", name="Page 3 of 3").evaluate(MARKED_PIXELS) == 0
    expect(page.get_by_role("button", name="Next page")).to_be_disabled()
    page.get_by_role("button", name="Previous page").click()
    assert picture.evaluate(MARKED_PIXELS) > 5000


def test_rows_are_a_table_and_stay_text(open_page, site):
    url, store = site
    page = open_page(f"{url}/#token={ACCESS_TOKEN}", locale="en-GB", **PHONE)
    answer = answered(
        page,
        Line(Style.QUOTE, "| Torque | <img src=x>"),
        Line(Style.QUOTE, "🔧 M8 | 25 N·m | dry", spans=(Span(7, 19, "answer"),)),
        Line(Style.WARNING, "Wait 5 min", spans=(Span(5, 10, "answer"),)),
        cite(find_document(store, "rules.txt"), Location(1, 1), "", SAY),
    )
    expect(answer.locator("td")).to_have_text(["", "Torque", "<img src=x>", "🔧 M8", "25 N·m", "dry"])
    expect(answer.locator("mark")).to_have_text(["25 N·m", "dry", "5 min"])
    expect(answer.locator(".source")).to_contain_text("rules.txt")
    expect(answer.get_by_role("button")).to_have_count(0)
    assert_accessible(page)


def test_a_passage_among_the_choices_is_its_own_button(open_page, site):
    page = open_page(f"{site[0]}/#token={ACCESS_TOKEN}", locale="en-GB")
    lines = Line(Style.TEXT, "1. Lubrication — pump.pdf, page 2"), Line(Style.DETAIL, OIL)
    answer = answered(page, *lines, buttons=[Button("Lubrication", "show:a-passage"), Button("None", "none:")])
    expect(answer.locator(".choice .detail")).to_have_text(["pump.pdf, page 2", OIL])
    expect(answer.locator(".chip")).to_have_text(["None"])


def test_a_fault_s_page_opens_in_the_widget_under_a_strict_policy(open_page, site, sites):
    (url, store), (folder, allowed, _) = site, sites
    (folder / "pages.html").write_text(HOST_PAGE.format(url=url, token=ACCESS_TOKEN), "utf-8")
    page = open_page(f"{allowed}/pages.html")
    page.get_by_role("button", name="Open the troubleshooting assistant").click()
    *_, noisy = document_faults(store, find_document(store, "Tarnwick TW-40.pdf").id)
    answered(page, *card(noisy, SAY)).get_by_role("button", name="Tarnwick TW-40.pdf").click()
    assert page.get_by_role("img", name="Page 3 of 3").evaluate(MARKED_PIXELS) > 5000
    expect(page.locator(".passage")).to_contain_text("The strainer is blocked")


def test_a_page_that_cannot_be_shown_says_why(open_page, site):
    url, store = site
    page, (quotation, source) = open_page(f"{url}/#token={ACCESS_TOKEN}", locale="en-GB"), oil(store)
    gone = msgspec.structs.replace(source, citation=msgspec.structs.replace(source.citation, document="gone"))
    answered(page, quotation, gone).get_by_role("button", name="Tarnwick TW-40.pdf").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("has been removed")


def test_the_console_lists_passages_and_opens_a_fault_s_page(open_page, site):
    page = open_page(f"{site[0]}/console#token={ADMIN_TOKEN}", locale="en-GB")
    page.get_by_role("navigation").get_by_role("link", name="Documents").click()
    expect(page.get_by_role("listitem").filter(has_text="TW-40.pdf")).to_contain_text("Seems to be about: Tarnwick")
    expect(page.get_by_role("listitem").filter(has_text="rules.txt")).to_contain_text("1 passage0 faults")
    page.get_by_role("link", name="rules.txt").click()
    expect(page.get_by_role("main")).to_contain_text("No fault was read")
    page.go_back()
    page.get_by_role("link", name="TW-40.pdf").click()
    page.get_by_role("button", name="See the page").last.click()
    assert page.get_by_role("img", name="Page 3 of 3").evaluate(MARKED_PIXELS) > 5000
    assert_accessible(page)
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
