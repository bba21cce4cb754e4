"""Reading order, paragraphs, headings and what stays out of the body."""

import io
import random

import pypdfium2
import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from extraction.readers import read_bytes, read_file
from extraction.readers.blocks import Furniture, Paragraph
from tests.extraction.printing import Press, outline

BOLD = "Helvetica-Bold"
WORDS = "the pump seal valve must be checked before each shift and oil kept above its lower mark while cold".split()  # noqa: SIM905


def prose(seed, words=45):
    return " ".join(random.Random(seed).choices(WORDS, k=words)).capitalize() + "."


def furniture(items):
    return [item.text for item in items if isinstance(item, Furniture)]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("backwards", [False, True])
def test_columns_under_a_title(count, backwards):
    press, width = Press(), 500 / count
    press.put(50, 100, "Care of the hydraulic power unit in winter and summer", BOLD, 16)
    texts = [[prose(10 * column + n, 30 + 9 * column + 7 * n) for n in range(3)] for column in range(count)]
    for column in sorted(range(count), reverse=backwards):
        top = 130
        for words in texts[column]:
            top = press.wrap(50 + column * width, top, words, width - 18) + 9
    press.wrap(50, 700, prose(99), 490)
    title = "# Care of the hydraulic power unit in winter and summer"
    assert outline(press.read()) == [title, *(words for column in texts for words in column), prose(99)]


def test_items_keep_their_labels_and_their_ends():
    press, top = Press(), 100
    items = [
        ("1.", "Open the cover and look at the lamp; if it is dark when the key is turned then go to step"),
        ("a)", prose(1)),
    ]
    press.put(50, top, items[0][0])
    press.put(75, top, items[0][1])
    press.put(75, top + 12.5, "2.")
    press.put(75, top + 30, items[1][0])
    press.wrap(100, top + 30, items[1][1], 345)
    first, second = (item for item in press.read() if isinstance(item, Paragraph))
    assert (first.text, second.text) == (f"1. {items[0][1]} 2.", f"a) {prose(1)}")
    assert (first.indent, second.indent) == (0, 25)


def test_a_paragraph_has_the_page_on_which_it_starts():
    press = Press()
    press.wrap(50, 700, prose(1)[:-1], 490)
    press.turn()
    press.wrap(50, 100, prose(2).lower(), 490)
    [paragraph] = (item for item in press.read() if isinstance(item, Paragraph))
    assert (paragraph.text, paragraph.location.page) == (f"{prose(1)[:-1]} {prose(2).lower()}", 1)


@pytest.mark.parametrize("colon", [":", ""])
def test_labels_in_the_margin(colon):
    press, top, expected = Press(), 100, []
    for code in range(7010, 7014):
        press.put(50, top, str(code), BOLD)
        press.put(150, top, f"Feed axis {code % 10} is blocked", BOLD)
        expected.append(f"{code} Feed axis {code % 10} is blocked")
        top += 18
        for n, label in enumerate(("Meaning", "What to do")):
            press.put(50, top, label + colon)
            top = press.wrap(150, top, prose(code + n, 30), 380) + 5
            expected.append(f"{label}{colon} {prose(code + n, 30)}")
        top += 14
    found = outline(press.read())
    lines = [line for part in found for line in ([part] if isinstance(part, str) else map(" ".join, part))]
    assert lines == [f"# {line}" if line[0] == "7" else line for line in expected]


def test_levels_come_from_size_weight_and_numbering():
    press, top = Press(), 100
    titles = [
        ("2 Service", 16),
        ("2.1 Filters", 12),
        ("2.1.1 Suction side", 10),
        ("Tools needed", 10),
        ("2.2 Belts", 12),
    ]
    for n, (title, size) in enumerate(titles):
        press.put(50, top, title, BOLD, size)
        top = press.wrap(50, top + 18, prose(n), 490) + 16
    press.put(50, top, "WARNING", BOLD, 12)
    top = press.wrap(50, top + 16, prose(8), 490, BOLD)
    press.put(300, top + 40, "Outlet", BOLD)
    press.put(410, top + 70, "Inlet", BOLD)
    press.put(50, top + 110, "Figure 4 Filter housing", BOLD)
    press.wrap(50, top + 130, prose(9), 490)
    headings = [line for line in outline(press.read()) if line[0] == "#"]
    assert headings == ["# 2 Service", "## 2.1 Filters", "### 2.1.1 Suction side", "#### Tools needed", "## 2.2 Belts"]


def test_a_bookmark_makes_a_heading_of_plain_type():
    press = Press()
    for level, title in enumerate(("Cooling", "Draining the radiator")):
        press.put(50, 100 + 100 * level, title)
        press.canvas.bookmarkPage(title)
        press.canvas.addOutlineEntry(title, title, level)
        press.wrap(50, 125 + 100 * level, prose(level), 490)
    assert outline(press.read()) == ["# Cooling", prose(0), "## Draining the radiator", prose(1)]


def test_a_typewritten_manual():
    press, expected = Press(), []
    for page, part in enumerate(("boom", "winch", "slew ring", "outrigger", "hook block", "cab"), 1):
        press.put(200, 40, "CRANE K-40 WORKSHOP BOOK", "Courier")
        press.put(80, 100, f"JOB 31-{page}0-07", "Courier")
        press.put(80, 125, f"Noise from the {part}", "Courier")
        press.put(80, 150, "(1) Stop the engine.", "Courier")
        press.put(50, 175, "R", "Courier")
        press.wrap(80, 175, prose(page), 440, "Courier")
        press.put(480, 800, f"Sheet {page + 200}", "Courier")
        press.turn()
        expected += [f"# JOB 31-{page}0-07 Noise from the {part}", "(1) Stop the engine.", prose(page)]
    items = press.read()
    assert outline(items) == expected
    assert "CRANE K-40 WORKSHOP BOOK" in furniture(items)


def test_what_opens_every_page_of_a_template_is_no_running_head():
    press, expected = Press(), []
    press.canvas.setTitle("Press brake PB-3 alarms")
    for page in range(1, 13):
        press.put(50, 30, "PB-3 alarm book", size=8)
        press.put(50, 75, f"Alarm {page + 100}", BOLD, 14)
        press.put(50, 100, "Reason:")
        press.wrap(50, 120, prose(page), 490)
        press.put(290, 810, str(page))
        press.turn()
        expected += [f"# Alarm {page + 100}", "Reason:", prose(page)]
    items = press.read()
    assert outline(items) == expected
    assert furniture(items) == ["Press brake PB-3 alarms", "PB-3 alarm book"]


@pytest.mark.parametrize("angle", [0, 35])
def test_a_watermark_is_left_out(angle):
    press = Press()
    press.wrap(50, 300, prose(1, 120), 490)
    press.canvas.setFillGray(0.8)
    press.canvas.translate(150, 500)
    press.canvas.rotate(angle)
    press.put(0, press.height, "DRAFT COPY", size=48)
    assert outline(press.read()) == [prose(1, 120)]


def test_labels_of_a_drawing_stay_out_of_the_text_beside_it():
    press = Press()
    press.wrap(50, 100, prose(1, 90), 300)
    press.canvas.circle(450, press.height - 130, 40)
    press.put(430, 112.5, "Cap", size=8)
    press.put(470, 144, "Drain", size=8)
    assert outline(press.read()) == [prose(1, 90), "Cap", "Drain"]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("shown", [0, 90])
def test_turned_pages_and_text_outside_the_crop_box(turn, shown):
    press = Press((800, 800))
    press.canvas.translate(400, 400)
    press.canvas.rotate(turn)
    press.canvas.translate(-400, -400)
    press.put(150, 30, "Proof, not for print")
    press.wrap(150, press.wrap(150, 250, prose(1), 490) + 20, prose(2), 490)
    document, saved = pypdfium2.PdfDocument(press.data()), io.BytesIO()
    document[0].set_cropbox(100, 100, 700, 700)
    document[0].set_rotation(shown)
    document.save(saved)
    assert outline(read_bytes(saved.getvalue(), "pdf")) == [prose(1), prose(2)]


def test_a_long_file_keeps_the_order_of_its_pages(tmp_path):
    press = Press()
    for page in range(1, 162):
        press.wrap(50, 200, prose(page, 20), 490)
        press.turn()
    (tmp_path / "a.pdf").write_bytes(press.data())
    found = [(block.location.page, block.text) for block in read_file(tmp_path / "a.pdf").blocks]
    assert found == [(page, prose(page, 20)) for page in range(1, 162)]


@pytest.mark.parametrize("seed", range(40))
def test_no_word_is_lost_wherever_it_stands(seed):
    chance, press, printed = random.Random(seed), Press(), []
    for _ in range(2):
        for top in chance.sample(range(160, 680, 13), 25):
            for left in chance.sample(range(60, 500, 90), chance.randint(1, 4)):
                printed.append(f"w{len(printed)}x")
                press.put(
                    left + chance.choice((0, 0, 9)),
                    top,
                    printed[-1],
                    chance.choice((BOLD, "Courier")),
                    chance.choice((8, 10, 10, 12)),
                )
        for _ in range(chance.choice((0, 4, 12))):
            left, top = chance.randrange(55, 500, 90), chance.randrange(163, 680, 13)
            press.rule(chance.choice((55, left)), top, 560, top)
            press.rule(left, chance.choice((150, top)), left, 690)
        press.turn()
    found = str(outline(press.read()))
    assert [word for word in printed if found.count(word) != 1] == []


def test_a_column_of_text_beside_one_of_captions():
    press = Press()
    press.wrap(50, press.wrap(50, 150, prose(1, 70), 235) + 9, prose(2, 70), 235)
    press.put(310, 175, "Fig. 1 Seal")
    press.put(310, 271.5, "Fig. 2 Valve")
    assert outline(press.read()) == [prose(1, 70), prose(2, 70), "Fig. 1 Seal", "Fig. 2 Valve"]


def test_a_font_is_bold_by_its_strokes_whatever_its_name():
    press = Press()
    for name, file in (("F1", "Vera.ttf"), ("F2", "VeraBd.ttf")):
        font = TTFont(name, file)
        font.face.name = name.encode()
        pdfmetrics.registerFont(font)
    press.put(50, 200, "Changing the oil", "F2")
    press.wrap(50, 220, prose(1), 490, "F1")
    assert outline(press.read()) == ["# Changing the oil", prose(1)]


def test_chinese_text_in_a_narrow_box():
    press, words = Press(), "停机后先关闭进水阀门再放净泵体里的存水，" * 3 + "以免冻裂。"
    press.wrap(50, 200, words, 180)
    assert outline(press.read()) == [words]
