"""A page as an Adaptive Card. Every word goes in a TextRun, which, unlike a TextBlock, is not Markdown."""

import json
import re
from typing import Any

import msgspec

from actions.reply import Line, Style
from bot.channels.apps.pages import Page, PageLimit
from bot.channels.apps.relay import Press
from bot.channels.highlights import runs

_MOST_ACTIONS = 5  # in a set; a client may hide further ones
_INSIDE_FUNCTION_MARK = re.compile(r"(?<=\{)(?=\{(?:DATE|TIME)\()")  # a TextRun would still evaluate {{DATE(…)}}
_BRACE_COST = 150  # the markup of the further run that it may begin
_LOOKS: dict[Style, dict[str, object]] = {
    Style.TITLE: {"weight": "Bolder", "size": "Medium"},
    Style.LABEL: {"weight": "Bolder"},
    Style.DETAIL: {"isSubtle": True},
    Style.WARNING: {"weight": "Bolder", "color": "Attention"},
    Style.SOURCE: {"isSubtle": True, "size": "Small"},
    Style.NOTE: {"isSubtle": True, "size": "Small"},
}
_HIGHLIGHT = {"weight": "Bolder", "highlight": True}
_SPACING = {Style.QUOTE: "Small", Style.ITEM: "Small", Style.DETAIL: "None", Style.NOTE: "Small"}

# In characters of JSON. Teams takes 100 KB, counted as UTF-16; this leaves a third for the buttons and the envelope.
LIMIT = PageLimit(
    lambda text: len(json.dumps(text)) - 2 + _BRACE_COST * text.count("{"), each_line=160, total=32_000, each_span=250
)


def card(page: Page, owner: str) -> dict[str, Any]:
    actions = [
        {
            "type": "Action.Submit",
            "title": button.title,
            "tooltip": button.title,
            "data": msgspec.to_builtins(Press(button.id, owner, page.language)),
        }
        for button in page.buttons
    ]
    sets = [
        {"type": "ActionSet", "actions": actions[start : start + _MOST_ACTIONS]}
        for start in range(0, len(actions), _MOST_ACTIONS)
    ]
    return {
        "type": "AdaptiveCard",
        "version": "1.5",
        "lang": page.language,
        "msteams": {"width": "Full"},
        "body": [*(_paragraph(line) for line in page.lines if line.text.strip()), *sets],
    }


def _paragraph(line: Line) -> dict[str, Any]:
    look = _LOOKS.get(line.style, {})
    return {
        "type": "RichTextBlock",
        "spacing": _SPACING.get(line.style, "Default"),
        "inlines": [
            {"type": "TextRun", "text": text, **look, **(_HIGHLIGHT if is_marked else {})}
            for piece, is_marked in runs(line)
            for text in _INSIDE_FUNCTION_MARK.split(piece)
        ],
    }
