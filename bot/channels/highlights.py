"""A line as plain text, cut where its answering words begin and end."""

from itertools import groupby

from actions.reply import Line, plain

ANSWER = "answer"  # the label of such a span


def runs(line: Line) -> list[tuple[str, bool]]:
    """Each piece, and whether it is highlighted."""
    text = plain(line)
    shift = len(text) - len(line.text)
    marked = {shift + at for span in line.spans if span.label == ANSWER for at in range(span.start, span.end)}
    pieces = groupby(enumerate(text), lambda placed: placed[0] in marked)
    return [("".join(character for _, character in piece), is_marked) for is_marked, piece in pieces]
