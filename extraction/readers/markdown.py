"""Markdown, with tables and a title in its front matter."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from extraction.folding import tidy
from extraction.readers.blocks import Block, Heading, Paragraph, Row, Table, Yielded
from extraction.readers.decoding import decode
from extraction.readers.limits import check_lines
from extraction.readers.runs import LeftOut, Run, has_struck, written
from extraction.records import Location

if TYPE_CHECKING:
    from lxml.html import HtmlElement

# Indented text in a manual is a continued sentence, not program code.
_PARSER = (
    MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "html_block"]).use(front_matter_plugin)
)
_TITLE = re.compile(r"^title: *['\"]?(.+?)['\"]? *$", re.MULTILINE | re.IGNORECASE)
_HTML_TABLE = re.compile(r"<table[\s>](?:(?!<table).)*?</table>", re.IGNORECASE | re.DOTALL)
_LINE_BREAK = re.compile(r"</?(?:br|p|li)\s*/?>", re.IGNORECASE)
_MARKUP = re.compile(r"<!--|</?(?:a|b|i|u|em|strong|span|font|div|img|ul|ol|center|code|ins|mark)\b", re.IGNORECASE)
_LOOK = re.compile(r"<(/?)(sup|sub|s|del|strike)(?: [^<>]*)?>", re.IGNORECASE)
_OPERANDS = re.compile(r"[\w)）%°″\"'].")
_DIGITS = re.compile(r"\d\d")
# Bold that CommonMark leaves unparsed beside Chinese punctuation: **原因：**电压过低
_UNPARSED_BOLD = re.compile(r"(?<![0-9A-Za-z*])\*\*([^*\n]+)\*\*")


def read(data: bytes) -> Iterator[Yielded]:
    text, left_out = decode(data), LeftOut()
    check_lines(text.count("\n"))
    without_tables = _HTML_TABLE.sub(lambda table: "\n" * table[0].count("\n"), text)
    yield from sorted([*_blocks(without_tables, left_out), *_html_tables(text, left_out)], key=_first_line)
    yield from left_out.omissions()


def _first_line(block: Block) -> int:
    return (block.rows[0] if isinstance(block, Table) else block).location.line


def _html_tables(text: str, left_out: LeftOut) -> Iterator[Table]:
    lines_above = offset = 0
    for found in _HTML_TABLE.finditer(text):
        lines_above += text.count("\n", offset, found.start())
        offset = found.start()
        if (table := _html_table(found[0], lines_above, left_out)).rows:
            yield table


def _html_table(markup: str, lines_above: int, left_out: LeftOut) -> Table:
    from extraction.readers import html

    def locate(row: "HtmlElement", _: int) -> Location:
        first, last = (lines_above + (element.sourceline or 1) for element in (row, [*row.iter()][-1]))
        return Location(first, last)

    return html.table(html.parse(markup, left_out, lines_above).xpath("//table")[0], locate)


def _blocks(text: str, left_out: LeftOut) -> Iterator[Block]:
    parsed = _PARSER.parse(text)
    for token in parsed:
        if token.map and token.children and has_struck(_runs(token, " ")):
            left_out.add(LeftOut.STRUCK, f"line {token.map[0] + 1}")
    tokens = iter(parsed)
    marker = ""
    for token in tokens:
        line = token.map[0] + 1 if token.map else 0
        if token.type == "front_matter" and (title := _TITLE.search(token.content)):
            yield Heading(tidy(title[1]), 0, Location(line, line))
        elif token.type == "heading_open":
            if words := tidy(_plain(next(tokens))):
                yield Heading(words, int(token.tag[1]), Location(line, line))
        elif token.type == "table_open":
            yield _table(tokens)
        elif token.type == "list_item_open":
            marker = f"{token.info}. " if token.info else "- "
        elif token.type == "inline":
            words = _plain(token, line_break=" ")
            yield from _paragraphs(words and marker + words, line)
            marker = ""
        elif token.type == "fence":
            yield from _paragraphs(token.content, line + 1)


def _paragraphs(text: str, first_line: int) -> Iterator[Paragraph]:
    for number, line in enumerate(map(tidy, text.split("\n")), first_line):
        if line:
            yield Paragraph(line, Location(number, number))


def _table(tokens: Iterator[Token]) -> Table:
    rows: list[tuple[int, list[str]]] = []
    withdrawn = set()
    for token in tokens:
        if token.type == "table_close":
            break
        if token.type == "tr_open" and token.map:
            rows.append((token.map[0] + 1, []))
        elif token.type == "inline":
            line, cells = rows[-1]
            cells.append(_plain(token))
            if len(rows) > 1 and not "".join(cells).strip() and has_struck(_runs(token, " ")):
                withdrawn.add(line)  # with its name
    return Table(tuple(Row(tuple(cells), Location(line, line)) for line, cells in rows if line not in withdrawn))


def _plain(inline: Token, line_break: str = "\n") -> str:
    return _UNPARSED_BOLD.sub(r"\1", written(_runs(inline, line_break)))


def _runs(inline: Token, line_break: str) -> Iterator[Run]:
    children = inline.children or []
    signs, look = _signs(children), Run("")
    contents = {child.content for child in children}
    for at, child in enumerate(children):
        tag = _LOOK.fullmatch(child.content) if child.type == "html_inline" else None
        if at in signs:
            yield look._replace(text=child.markup)
        elif child.tag == "s":
            look = look._replace(struck=child.nesting > 0)
        elif tag and (tag[1] or f"</{tag[2]}>" in contents):  # <DEL> alone is a key
            rise = {"sup": 1, "sub": -1}.get(tag[2].lower())
            look = look._replace(rise=0 if tag[1] else rise) if rise else look._replace(struck=not tag[1])
        elif child.type in ("softbreak", "hardbreak"):
            yield Run("\n")
        elif child.type == "html_inline" and _LINE_BREAK.match(child.content):
            yield Run(line_break)
        elif child.type != "html_inline" or not _MARKUP.match(child.content):  # <RESET> is a key, not markup
            yield look._replace(text=child.content)


def _signs(children: list[Token]) -> set[int]:
    """Marks that CommonMark pairs, but that are times signs or ranges: 3*2.5+1*1.5, 长*宽*高, 2**8, 10~~20."""

    def around(at: int) -> str:
        before, after = children[max(at - 1, 0) : at], children[at + 1 : at + 2]
        return "".join([*(each.content[-1:] for each in before), *(each.content[:1] for each in after)])

    signs, opened = set(), []
    for at, child in enumerate(children):
        if child.nesting > 0:
            opened.append(at)
        elif child.nesting < 0 and opened:
            start = opened.pop()
            is_product = child.markup == "*" and (_OPERANDS.fullmatch(around(start)) or _DIGITS.fullmatch(around(at)))
            if is_product or (child.markup in ("**", "~~") and _DIGITS.fullmatch(around(start))):
                signs |= {start, at}
    return signs
