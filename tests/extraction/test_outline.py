from hypothesis import given
from hypothesis import strategies as st

from extraction.folding import squeeze
from extraction.outline import cut, size
from extraction.readers.blocks import Heading, Paragraph, Row, Table
from extraction.records import Location
from kb.search.excerpts import lines_of


def at(line, page=None):
    return Location(line, line, page=page)


def test_a_passage_carries_its_headings_and_its_tables_header():
    rows = [("Bolt", "Torque"), *((f"Cover bolt of station {n}", f"{n} N·m") for n in range(30))]
    table = Table(tuple(Row(cells, at(3 + n)) for n, cells in enumerate(rows)))
    passages = cut([Heading("Service", 1, at(1)), Heading("Torques", 2, at(2)), table])
    assert len(passages) > 1
    assert {(each.headings, each.header) for each in passages} == {(("Service", "Torques"), "Bolt | Torque")}
    assert passages[-1].text.endswith("Cover bolt of station 29 | 29 N·m")


def test_an_empty_cell_keeps_its_column_and_a_merged_one_is_repeated():
    rows = (Row(("Part", "Min", "Max"), at(1)), Row(("Seal", "", "4"), at(2)), Row(("", "1", "2"), at(3), (0,)))
    assert cut([Table(rows)])[0].text.split("\n")[1:] == ["Seal |  | 4", "Seal | 1 | 2"]


def test_a_passage_ends_with_its_page_and_with_its_fault():
    blocks = [Paragraph(text, at(n, page)) for n, (text, page) in enumerate(zip("abcd", (1, 1, 1, 2), strict=True), 1)]
    passages = cut(blocks, [Location(2, 3)])
    assert [(each.text, each.reading) for each in passages] == [("a", None), ("b\nc", 0), ("d", None)]


def test_contents_are_dropped_but_values_after_leaders_are_not():
    contents = [f"Chapter on {name} ........ {page}" for page, name in enumerate("abcdef", 2)]
    values = [f"Setting {name} ........ {value}" for name, value in zip("abcdef", (9, 3, 40, 2, 8, 1), strict=True)]
    blocks = [Paragraph(text, at(n)) for n, text in enumerate([*contents, "Defaults", *values], 1)]
    assert lines_of(cut(blocks)) == ["Defaults", *(text.replace("........", "…") for text in values)]


@given(st.lists(st.tuples(st.text("ab 12.,。油泵-", min_size=1), st.integers(1, 90)), min_size=1, max_size=6))
def test_no_word_is_lost_and_no_passage_is_long(pieces):
    texts = [f"x{text * times}" for text, times in pieces]
    passages = cut([Paragraph(text, at(n)) for n, text in enumerate(texts, 1)])
    assert [*map(squeeze, lines_of(passages))] == [*map(squeeze, texts)]
    assert max(size(each.text) for each in passages) <= 600
