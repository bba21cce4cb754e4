"""Tables are read back whole, however they are ruled."""

import random

import pytest
from reportlab.platypus import Spacer

from extraction.readers import read_bytes
from extraction.readers.blocks import Table
from tests.extraction.printing import RULED, Press, outline, print_pdf, table, text

ENGLISH = ["Trouble", "Likely reason", "What to do"], "the belt is slack so that drum slips when loaded with wet sand"
CHINESE = ["现象", "原因", "处理"], "皮带 松弛 滚筒 打滑 湿砂 过多 张紧 清理"
EVERYWHERE = (0, 0), (-1, -1)
STYLES = {
    "grid": RULED,
    "level rules": [("LINEBELOW", *EVERYWHERE, 0.5, "black")],
    "upright rules": [
        ("BOX", *EVERYWHERE, 0.5, "black"),
        ("LINEAFTER", *EVERYWHERE, 0.5, "black"),
        ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black"),
    ],
    "shaded": [("ROWBACKGROUNDS", *EVERYWHERE, ["white", "lightgrey"])],
    "no rules": [],
    "centred, level rules": [("VALIGN", *EVERYWHERE, "MIDDLE"), ("LINEBELOW", *EVERYWHERE, 0.5, "black")],
}


def chart(seed, language, count):
    chance, (header, words) = random.Random(seed), language
    columns, space = chance.choice((2, 3)), " " * words.isascii()

    def cell(longest):
        return space.join(chance.choices(words.split(), k=chance.randint(2, longest))).capitalize()

    return [header[:columns], *([cell(longest) for longest in (8, 14, 18)[:columns]] for _ in range(count))]


def flat(rows):
    return [[cell.replace("\n", " " * cell.isascii()) for cell in row] for row in rows]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("language", [ENGLISH, CHINESE], ids=["en", "zh"])
@pytest.mark.parametrize("seed", range(3))
def test_a_chart_across_pages(tmp_path, style, language, seed):
    rows = chart(seed, language, 45)
    before, after = "Look for the trouble in the first column, and try each remedy in turn.", "Then call the maker."
    story = (
        text(before),
        Spacer(1, 12),
        table(rows, STYLES[style], (120, 150, 170), repeatRows=seed % 2),
        Spacer(1, 14),
        text(after),
    )
    found = outline(read_bytes(print_pdf(tmp_path / "a.pdf", *story).read_bytes(), "pdf"))
    assert [part if isinstance(part, str) else flat(part) for part in found] == [before, rows, after]


def test_causes_under_one_trouble_and_a_frame_around_the_page():
    press = Press()
    press.canvas.rect(40, 40, 515, 760)
    rows = [
        ["Trouble", "Reason", "Remedy"],
        ["The drum stands still under load", "a. Belt slack", "Move the motor back until the belt is tight"],
        ["", "b. Key sheared", "Fit a new key"],
        ["Mix is lumpy", "a. Blades worn", "Renew all three blades together"],
    ]
    for n, row in enumerate(rows):
        for left, cell in zip((50, 200, 350), row, strict=True):
            press.wrap(left, 200 + 40 * n, cell, 120)
        press.rule(40 if row[0] else 195, 186 + 40 * n, 555, 186 + 40 * n)
    [found] = (item for item in press.read() if isinstance(item, Table))
    assert outline([found]) == [rows]
    assert [row.merged for row in found.rows] == [(), (), (0,), ()]


def test_ratings_with_no_rules_and_no_room_between_rows():
    press = Press()
    rows = [
        ["Mass", "410 kg"],
        ["Drum volume when filled to the mark", "350 litres, or 260 of mixed concrete"],
        ["Speed", "27 rpm"],
    ]
    for n, (name, value) in enumerate(rows):
        press.put(50, 200 + 12 * n, name)
        press.put(250, 200 + 12 * n, value)
    assert outline(press.read()) == [rows]


def test_a_typed_table():
    press = Press()
    lines = [
        "+------+------------+",
        "| Lamp | Meaning    |",
        "+------+------------+",
        "| H1   | Door is    |",
        "|      | open       |",
    ]
    for n, line in enumerate([*lines, lines[0], "| H2   | Oil low    |", lines[0]]):
        press.put(50, 200 + 12 * n, line, "Courier")
    assert outline(press.read()) == [[["Lamp", "Meaning"], ["H1", "Door is open"], ["H2", "Oil low"]]]
