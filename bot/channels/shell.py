"""The terminal: a reply in colour, and a conversation with history and numbered choices."""

import sys
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.text import Text

from actions.reply import Button, Style
from bot.channels.highlights import runs
from bot.client import Chat
from bot.messages import ChatError, ChatRequest, ChatResponse
from extraction.folding import fold

_COLOURS = {
    Style.TITLE: "bold cyan",
    Style.LABEL: "bold",
    Style.WARNING: "bold yellow",
    Style.SOURCE: "green",
    Style.NOTE: "dim",
}
_LEAVE = {"exit", "quit", "退出"}


def render(console: Console, response: ChatResponse) -> None:
    for line in response.lines:
        pieces = ((text, "bold reverse" if is_marked else "") for text, is_marked in runs(line))
        bar = ("│ " * (line.style == Style.QUOTE and console.is_terminal), "dim")
        console.print(Text.assemble(bar, *pieces, style=_COLOURS.get(line.style, "")), soft_wrap=True)


def converse(console: Console, chat: Chat, history: Path) -> None:
    conversation = None
    buttons: list[Button] = []
    for text in _typed_lines(history):
        if fold(text) in _LEAVE:
            return
        pressed = {str(number): button.id for number, button in enumerate(buttons, 1)}.get(fold(text))
        try:
            response = chat(ChatRequest(None if pressed else text, pressed, conversation))
        except ChatError as error:
            conversation = None if error.http_status == 404 else conversation
            console.print(Text(str(error), "red"))
            continue
        conversation, buttons = response.conversation, response.buttons
        render(console, response)
        for number, button in enumerate(buttons, 1):
            console.print(Text.assemble((f"[{number}] ", "magenta"), button.title), soft_wrap=True)
        console.print()


def _typed_lines(history: Path) -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from filter(None, map(str.strip, sys.stdin))
        return
    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import FileHistory

    session: PromptSession[str] = PromptSession("排故> ", history=FileHistory(history))
    while True:
        try:
            if text := session.prompt().strip():
                yield text
        except (EOFError, KeyboardInterrupt):
            return
