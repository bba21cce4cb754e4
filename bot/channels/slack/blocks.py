"""A page as Block Kit. Text from a document goes as plain or rich text, in which * _ ~ and :word: mean nothing."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import msgspec

from actions.reply import Line, Style, plain
from bot.channels.apps.pages import Page, PageLimit
from bot.channels.apps.relay import Press
from bot.channels.highlights import runs

Block = dict[str, Any]

_LONGEST_HEADER, _LONGEST_LABEL, _MOST_BUTTONS = 150, 75, 25
_MARKUP = re.compile(r"[*_~`\n]|:\S+:")


def _escape(text: str) -> str:
    return html.escape(text, quote=False)


def _size(text: str) -> int:
    return len(_escape(text).encode("utf-16-le")) // 2


# At most 45 lines, so under the 50 blocks of a message, and under the 3,000 characters of a section.
LIMIT = PageLimit(_size, each_line=64, total=2900)


def message(page: Page, owner: str) -> dict[str, Any]:
    """The arguments of chat.postMessage that hold the page."""
    buttons = [
        {
            "type": "button",
            "action_id": f"choice-{number}",
            "text": _plain_text(_fit(button.title.strip() or "…", _LONGEST_LABEL)),
            "value": msgspec.json.encode(Press(button.id, owner, page.language)).decode(),
        }
        for number, button in enumerate(page.buttons)
    ]
    actions = [
        {"type": "actions", "elements": buttons[start : start + _MOST_BUTTONS]}
        for start in range(0, len(buttons), _MOST_BUTTONS)
    ]
    lines = [line for line in page.lines if line.text.strip()]
    return {
        "text": _escape("\n".join(map(plain, lines))),  # for notifications and screen readers
        "blocks": [*_blocks(lines), *actions],
        "mrkdwn": False,
        "parse": "none",
    }


def _blocks(lines: list[Line]) -> Iterator[Block]:
    for kind, group in groupby(lines, _kind):
        run = list(group)
        texts = list(map(plain, run))
        match kind:
            case "rich_text_quote" | "rich_text_section":
                yield _rich_text(kind, run)
            case Style.TITLE:
                yield from ({"type": "header", "text": _plain_text(text)} for text in texts)
            case Style.LABEL:
                bold = "\n".join(f"*{_escape(text.strip())}*" for text in texts)
                yield {"type": "section", "text": {"type": "mrkdwn", "text": bold, "verbatim": True}}
            case Style.NOTE:
                yield {"type": "context", "elements": [_plain_text("\n".join(texts))]}
            case _:
                yield {"type": "section", "text": _plain_text("\n".join(texts)), "expand": True}


def _kind(line: Line) -> str:
    match line.style:
        case Style.TITLE if _size(line.text) <= _LONGEST_HEADER:
            return Style.TITLE
        case Style.TITLE | Style.LABEL if not _MARKUP.search(line.text):  # mrkdwn has no way to escape these
            return Style.LABEL
        case Style.SOURCE | Style.NOTE:
            return Style.NOTE
    if _escape(line.text) != line.text:  # rich text has no escapes, and nothing may ever be read as a mention
        return Style.TEXT
    if line.style == Style.QUOTE:
        return "rich_text_quote"
    return "rich_text_section" if any(is_marked for _, is_marked in runs(line)) else Style.TEXT


def _rich_text(kind: str, lines: list[Line]) -> Block:
    pieces = [piece for line in lines for piece in (("\n", False), *runs(line))][1:]
    elements = [
        {"type": "text", "text": "".join(text for text, _ in same)} | ({"style": {"bold": True}} if is_marked else {})
        for is_marked, same in groupby(pieces, lambda piece: piece[1])
    ]
    return {"type": "rich_text", "elements": [{"type": kind, "elements": elements}]}


def _plain_text(text: str) -> Block:
    return {"type": "plain_text", "text": _escape(text), "emoji": False}


def _fit(text: str, size: int) -> str:
    if _size(text) <= size:
        return text
    return next(text[:end] + "…" for end in range(size, 0, -1) if _size(text[:end]) < size)
