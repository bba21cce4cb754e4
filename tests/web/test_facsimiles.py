"""A cited page's picture, over HTTP."""

import asyncio
import io
from contextlib import closing

import pypdfium2
import pytest
from PIL import Image
from reportlab.platypus import PageBreak

from bot.channels.web import facsimiles
from extraction import facsimile
from extraction.errors import PaiguError
from kb.graph import open_store
from kb.quotations import marks_on
from tests.extraction.printing import print_pdf, table, text
from tests.graph.test_store import put
from tests.web.pages import ACCESS_TOKEN, bearer

ROWS = [("Code", "Fault", "Remedy"), ("P01", "Pump is noisy", "Call service"), ("P02", "Seal drips", "Call service")]
PAGES = "/api/documents/pump.pdf/pages"


@pytest.fixture(scope="module")
def pdf(tmp_path_factory):
    path = tmp_path_factory.mktemp("pdf") / "pump.pdf"
    return print_pdf(path, text("轴承箱加注 0.35 升润滑油。"), PageBreak(), table(ROWS)).read_bytes()


@pytest.fixture
async def client(serve, pdf, tmp_path):
    started = await serve(token=ACCESS_TOKEN)
    started.session.headers.update(bearer(ACCESS_TOKEN))
    with closing(open_store(tmp_path / "home")) as store:
        for name, original in {"pump.pdf": pdf, "bad.pdf": pdf[:300], "old.pdf": b"", "notes.txt": b"text"}.items():
            put(store, name, original=original)
    return started


def ink(picture, box):
    """The share of dark pixels."""
    image = Image.open(io.BytesIO(picture)).convert("L")
    part = image.crop([round(share * side) for share, side in zip(box, image.size * 2, strict=True)])
    return sum(part.histogram()[:128]) / (part.width * part.height)


async def test_a_row_is_marked_and_not_the_same_words_in_another(client):
    async def marks(quoted):
        return await (await client.post(f"{PAGES}/2/marks", json={"quoted": quoted})).json()

    response = await client.get(f"{PAGES}/2")
    assert response.content_type == "image/webp"
    first, second = await marks(" | ".join(ROWS[1])), await marks(" | ".join(ROWS[2]))
    assert (second["pages"], len(first["marks"]), len(second["marks"])) == (2, 3, 3)
    assert max(box[3] for box in first["marks"]) < min(box[1] for box in second["marks"])
    picture = await response.read()
    assert all(ink(picture, box) > 0.05 for box in second["marks"])
    assert (await marks("Nothing of the kind stands here"))["marks"] == (await marks(""))["marks"] == []


def test_marks_follow_a_page_that_is_turned_and_cropped(pdf):
    document, changed = pypdfium2.PdfDocument(pdf), io.BytesIO()
    document[1].set_cropbox(50, 500, 560, 830)
    document[1].set_rotation(90)
    document.save(changed)
    page = facsimile.draw_page(changed.getvalue(), 2)
    boxes = marks_on(page, "Seal drips")
    around = [min(box[0] for box in boxes), min(box[1] for box in boxes), *map(max, [*zip(*boxes, strict=True)][2:])]
    assert ink(page.picture, around) > 0.05
    assert around[3] - around[1] > around[2] - around[0]


def test_chinese_is_marked(pdf):
    assert len(marks_on(facsimile.draw_page(pdf, 1), "轴承箱加注0.35升润滑油。")) == 1


async def test_it_needs_the_token_of_asking(client):
    client.session.headers.clear()
    assert (await client.get(f"{PAGES}/1")).status == (await client.post(f"{PAGES}/1/marks", json={})).status == 401


async def test_each_page_that_cannot_be_shown_says_why(client):
    for path, status, words in (
        ("bad.pdf/pages/1", 422, "damaged"),
        ("pump.pdf/pages/3", 404, "1 to 2"),
        ("old.pdf/pages/1", 404, "ingest it again"),
        ("notes.txt/pages/1", 404, "only a PDF"),
        ("gone.pdf/pages/1", 404, "removed"),
    ):
        response = await client.get(f"/api/documents/{path}")
        assert (response.status, words in (await response.json())["error"]) == (status, True)
    assert (await client.get(f"{PAGES}/1")).status == 200


def test_a_page_that_takes_too_long_is_given_up(pdf, monkeypatch):
    monkeypatch.setattr(facsimile, "_SECONDS", 0)
    with pytest.raises(PaiguError, match="too complex"):
        facsimile.draw_page(pdf, 1)


async def test_a_page_is_drawn_once_until_others_push_it_out(client, monkeypatch):
    drawn = []

    def draw(_, number):
        drawn.append(number)
        return facsimile.Facsimile(9, b"x", "a" * (facsimiles._CACHE_BYTES // facsimiles._BYTES_A_LETTER * 2 // 5))

    monkeypatch.setattr(facsimiles, "draw_page", draw)
    await asyncio.gather(*(client.get(f"{PAGES}/1") for _ in range(5)))
    for number in (2, 1, 3, 2):
        await client.get(f"{PAGES}/{number}")
    assert drawn == [1, 2, 3, 2]
