import random
import textwrap

import pytest

from extraction.readers import text
from extraction.readers.blocks import Furniture, Heading, Paragraph, Table

PROSE = "valve seat spring nozzle drains slowly when the pilot line is cold and its filter has 0.25 bar across"
WORDS = PROSE.split()


def read(document, kind):
    return [block for block in text.read(textwrap.dedent(document).lstrip("\n").encode()) if isinstance(block, kind)]


def paragraphs(document):
    return [block.text for block in read(document, Paragraph)]


def headings(document):
    return [(block.level, block.text) for block in read(document, Heading)]


def rows(document):
    return [row.cells for table in read(document, Table) for row in table.rows]


@pytest.mark.parametrize("seed", range(30))
def test_wrapped_and_paged_prose_is_read_back_as_written(seed):
    chance = random.Random(seed)
    written = [
        " ".join(chance.choices(WORDS[:10], k=1) + chance.choices(WORDS, k=chance.randint(3, 60))) for _ in range(40)
    ]
    written = [f"{words.capitalize()}." for words in written]
    margin, height = chance.randint(60, 100), chance.randint(20, 40)
    foot = chance.choice(["- {} -", "{}", "Page {} of 9", "VX-7 Handbook      {}", "第 {} 页", "3-{}"])
    lines = [line for words in written for line in [*textwrap.wrap(words, margin), ""]]
    pages = ["\n".join(lines[start : start + height]) for start in range(0, len(lines), height)]
    document = "".join(f"{page}\n\n{foot.format(at)}\nTolvane Valves\n\n" for at, page in enumerate(pages, 1))
    assert paragraphs(document) == written
    assert "Tolvane Valves" in [block.text for block in read(document, Furniture)]


def test_a_page_number_that_only_a_space_sets_apart():
    body = [
        f"{word} {other} is shut." for word in ("Gate", "Door", "Lid", "Tap") for other in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    ]
    feet = [f"DOC77 05/2024 {page}" if page % 2 else f"{page} DOC77 05/2024" for page in range(1, 9)]
    pages = ("\n".join([*body[13 * at : 13 * at + 13], foot]) for at, foot in enumerate(feet))
    assert paragraphs("\n".join(pages)) == body


def test_a_paragraph_keeps_its_first_and_last_line():
    document = """
        Cause: Air in the line.
        Remedy: Open the bleed screw at the highest point and keep the pump running until no more
        bubbles are seen in the hose.
        Reset: Press the green key.
    """
    assert [(each.location.line, each.location.last_line) for each in read(document, Paragraph)] == [
        (1, 1),
        (2, 3),
        (4, 4),
    ]


def test_chinese_is_joined_without_a_space():
    document = (
        "故障原因：滤芯堵塞。\n处理方法：关闭进气阀并排空罐内余气，更换滤芯后缓慢升压，试验压力不\n得超过0.8MPa。\n"
    )
    assert paragraphs(document)[1].endswith("试验压力不得超过0.8MPa。")


def test_a_hyphen_goes_only_from_a_word_that_is_known_without_it():
    document = """
        The compressor must be switched off at the wall before any cover of the com-
        pressor is lifted, and the tank must be emptied through the little quarter-
        turn valve under it.
    """
    assert "of the compressor is" in paragraphs(document)[0]
    assert "quarter-turn" in paragraphs(document)[0]


@pytest.mark.parametrize(
    "lines",
    [
        ["2026-03-01 boiler feed pump tripped twice, reset the overload and ran it", "2026-03-02 all quiet."],
        ["- Check that the guard is closed and that both hinges are free to swing", "- Press the green key."],
        ["Cause: The belt has stretched so far that the tensioner is at its end", "Remedy: Fit a new belt."],
        [
            "conveyor two stopped again, cleaned the photocell and restarted",
            "mixer lid would not shut, bent the hook back",
            "oven fan loud",
        ],
        ["1、检查液压站油位是否低于下限并确认吸油过滤器没有被杂物堵塞", "2、更换滤芯。"],
    ],
)
def test_lines_that_stand_alone_are_not_joined(lines):
    assert paragraphs("\n".join(lines)) == lines


def test_entries_are_headed_by_their_code_and_whole_title():
    document = """
        5010 Hopper empty
        Meaning: The level probe is dry. See also
        5030 and 5040, which follow it.
        Action: Fill the hopper.
        5020 Gate %1 did not open in the time that is allowed for it by the recipe and 
        by setting 12
        Meaning: The gate is stuck.
        Example 1:
        Wet sand
        Action: Free the gate.
        5030 Scale drifts
        Meaning: The cell is damp.
        Action: Dry it.
    """  # noqa: W291
    assert [title for _, title in headings(document)] == [
        "5010 Hopper empty",
        "5020 Gate %1 did not open in the time that is allowed for it by the recipe and by setting 12",
        "5030 Scale drifts",
    ]


def test_entries_without_labels_or_gaps():
    document = "".join(
        f"A{code} 油温{kind}\n    检查冷却器。\n" for code, kind in ((11, "高"), (12, "低"), (13, "无信号"))
    )
    assert [title for _, title in headings(document)] == ["A11 油温高", "A12 油温低", "A13 油温无信号"]


def test_numbers_that_open_long_entries_are_no_page_numbers():
    entry = "{0}\nCause: Relay K{0} is open.\n" + "Look at the wiring.\n" * 14
    assert {"1", "2", "3", "4"} <= set(paragraphs("".join(map(entry.format, range(1, 5)))))


def test_headings_by_number_underline_and_capitals_but_not_contents_steps_or_notices():
    document = """
        Kiln Handbook
        =============

        1 Lighting
        2 Care
        2.1 Burner ........ 4

        1 Lighting

        1.1 Before lighting
        1. Open the damper
        2. Purge the flue

        WARNING
        Gas may collect.

        2 Care

        2.1 Burner
        Brush it weekly.

        SPARE PARTS
        Ask the dealer.

        WARRANTY
        One year.
    """
    assert headings(document) == [
        (2, "Kiln Handbook"),
        (2, "1 Lighting"),
        (3, "1.1 Before lighting"),
        (2, "2 Care"),
        (3, "2.1 Burner"),
        (6, "SPARE PARTS"),
        (6, "WARRANTY"),
    ]


def test_a_title_at_the_start_of_a_numbered_paragraph():
    document = "4-2. DRAINING. Open both cocks."
    assert (headings(document), paragraphs(document)) == ([(6, "4-2. DRAINING.")], ["Open both cocks."])


def test_columns_lined_up_with_spaces_with_blank_and_wrapped_cells():
    document = """
        Trouble           Cause               Remedy
        -------------------------------------------------------
        Drum turns but    Belt is wet.        Dry the belt.
        does not spin.    Lid switch open.    Bend the striker
                                              until it clicks.

        Water stays in.   Pump is blocked.    Clear the trap.

        Call the dealer if none of these helps.
    """
    assert rows(document) == [
        ("Trouble", "Cause", "Remedy"),
        ("Drum turns but does not spin.", "Belt is wet.", "Dry the belt."),
        ("", "Lid switch open.", "Bend the striker until it clicks."),
        ("Water stays in.", "Pump is blocked.", "Clear the trap."),
    ]
    assert paragraphs(document) == ["Call the dealer if none of these helps."]


@pytest.mark.parametrize("seed", range(60))
def test_no_word_is_lost_or_made_up(seed):
    chance = random.Random(seed)
    pieces = [*WORDS, "Cause:", "E10", "1.", "2.1", "轴承", "。", ".", "\n", "\n", "\n", "\n\n", "    ", "  ", "FAN"]
    document = " ".join(chance.choices(pieces, k=80))
    blocks = list(text.read(document.encode("utf-8-sig")))
    found = [cell for table in blocks if isinstance(table, Table) for row in table.rows for cell in row.cells]
    found += [block.text for block in blocks if not isinstance(block, Table)]
    assert sorted("".join("".join(found).split())) == sorted("".join(document.split()))
