"""Examples for the role classifiers, out of the practice documents. No classifier has a say in their labels."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from extraction.faults.labels import LAYOUT_CUES, Role, listed_roles
from extraction.faults.lists import split_items, without_number
from extraction.faults.titles import has_code, parse_title
from extraction.folding import fold, squeeze
from extraction.readers import read_blocks
from extraction.readers.blocks import Block, Heading, Table
from extraction.roles import Kind

MANUALS = Path(__file__).with_name("manuals")
LEARNT_FROM = (
    "campus",
    "depot",
    "electronics",
    "harbour",
    "mill",
    "railway",
    "utilities",
    "warehouse",
)  # the other plants are kept aside
_OF_ROLE = {Role.NAME: Kind.TROUBLE, Role.SYMPTOM: Kind.TROUBLE, Role.CAUSE: Kind.CAUSE, Role.REMEDY: Kind.ACTION}
_OF_ROLE |= {Role.CHECK: Kind.CHECK, Role.EFFECT: Kind.EFFECT, Role.WARNING: Kind.WARNING, Role.PART: Kind.THING}
_CHECKS = re.compile(
    r"请?(?:检查|测量|确认|核对|查看|观察)|(?:check|inspect|verify|measure|test|examine|make sure|ensure)\b"
)
_SENTENCE_END = re.compile(r"。|(?<=[a-z)])\. ")


class Example(NamedTuple):
    text: str
    label: str
    family: str  # examples of one family are held out together


def practice_examples() -> Iterator[Example]:
    """Kinds of text; and, as `Role.IGNORED`, the headers of tables that are not about faults."""
    for path in sorted(MANUALS.parent.glob("practice/*/kb/*")):
        for block in read_blocks(path):
            if isinstance(block, Table):
                yield from (Example(text, kind, path.name) for text, kind in _filed(block))
    for path in sorted(MANUALS.glob("*/*.questions.jsonl")):
        if path.parent.name not in LEARNT_FROM:
            continue
        rows = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line]
        asked = [row for row in rows if row["kind"] in ("symptom", "code")]
        yield from (Example(row["turns"][0], Kind.TROUBLE, path.name) for row in asked if row["kind"] == "symptom")
        answers = [squeeze(words) for row in asked for words in row["expect"]]
        for chapter in _chapters(read_blocks(path.with_name("files") / rows[0]["file"])):
            words = squeeze(" ".join(_text(block) for block in chapter))
            is_faulty = LAYOUT_CUES["about_faults"].search(fold(_text(chapter[0]))) or any(x in words for x in answers)
            examples = (each for block in chapter for each in (_filed if is_faulty else _ordinary)(block))
            yield from (Example(text, kind, path.name) for text, kind in examples if squeeze(text))


def _chapters(blocks: Sequence[Block]) -> Iterator[Sequence[Block]]:
    """Each heading with what follows it; a title with a code stays with the heading above."""
    starts = [at for at, block in enumerate(blocks) if isinstance(block, Heading) and not has_code(block.text)]
    return (blocks[start:end] for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False))


def _text(block: Block) -> str:
    return " ".join(cell for row in block.rows for cell in row.cells) if isinstance(block, Table) else block.text


def _filed(block: Block) -> Iterator[tuple[str, str]]:
    """What stands under a listed label, and the names after codes."""
    if isinstance(block, Table):
        at = next((at for at, row in enumerate(block.rows[:3]) if sum(map(bool, row.cells)) > 1), 0)
        pairs = [pair for row in block.rows[at + 1 :] for pair in zip(block.rows[at].cells, row.cells, strict=False)]
    elif isinstance(block, Heading):
        pairs = [("name", parse_title(block.text).name)] * has_code(block.text)
    else:
        pairs = [(label, text) for label, text in re.findall(r"^(.{2,20}?)[:：](.+)", without_number(block.text))]
    for label, text in pairs:
        roles = listed_roles(label)
        for item in _sentences(text) if len(roles) == 1 and roles[0] in _OF_ROLE else ():
            yield item, Kind.CHECK if roles[0] == Role.REMEDY and _CHECKS.match(fold(item)) else _OF_ROLE[roles[0]]


def _ordinary(block: Block) -> Iterator[tuple[str, str]]:
    if isinstance(block, Heading):
        yield without_number(block.text), Kind.THING
        return
    if isinstance(block, Table):
        yield from ((cell, Role.IGNORED) for cell in block.rows[0].cells if not listed_roles(cell))
    if warnings := [each for each in _filed(block) if each[1] == Kind.WARNING]:
        yield from warnings
        return
    texts = [cell for row in block.rows[1:] for cell in row.cells] if isinstance(block, Table) else [block.text]
    for sentence in (sentence for text in texts for sentence in _sentences(text)):
        folded = fold(sentence)
        is_brief = len(sentence.encode()) < 36
        if _CHECKS.match(folded) or LAYOUT_CUES["instruction"].match(folded):
            yield from [] if is_brief else [(sentence, Kind.CHECK if _CHECKS.match(folded) else Kind.ACTION)]
        elif not is_brief:
            yield from [] if _is_mixed(folded) else [(sentence, Kind.PROSE)]
        elif isinstance(block, Table) and not has_code(sentence):
            yield sentence, Kind.VALUE if folded[0].isdigit() else Kind.THING


def _is_mixed(folded: str) -> bool:
    clauses = re.split(r"[,;:] ?", folded)
    return any(LAYOUT_CUES[cue].search(folded) for cue in ("reason", "caution", "about_faults")) or any(
        map(LAYOUT_CUES["instruction"].match, clauses)
    )


def _sentences(text: str) -> list[str]:
    return [
        sentence.strip() for item in split_items(text) for sentence in _SENTENCE_END.split(item) if sentence.strip()
    ]
