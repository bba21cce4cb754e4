"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import DuplicateBlockKeyBlock, DuplicateFieldKeyBlock, Entry, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from extraction.literature.fields import LONGEST_FIELD, meaning_of, paper_of
from extraction.literature.records import Paper, Skipped

_MACROS = get_default_latex_context_db()
# It would drop these with their words.
_MACROS.add_context_category(
    "kept",
    macros=[
        *(
            MacroTextSpec(name, discard=False)
            for name in ("mbox", "hbox", "texttt", "textsf", "textup", "textmd", "textnormal")
        ),
        MacroTextSpec("textsuperscript", "^"),
    ],
    prepend=True,
)
_LATEX = LatexNodes2Text(_MACROS)
_BARE = re.compile(r"(?<!\\)[%&]")  # exports leave them unescaped, and LaTeX would drop the rest of the line

for _library in ("bibtexparser", "pylatexenc"):  # a bad entry is reported once, as skipped
    logging.getLogger(_library).setLevel(logging.CRITICAL)


def read(text: str) -> Iterator[Paper | Skipped]:
    for block in parse_string(text).blocks:
        place = f"line {(block.start_line or 0) + 1}"
        # Exports often give two papers one key.
        entry = (
            block.ignore_error_block if isinstance(block, DuplicateBlockKeyBlock | DuplicateFieldKeyBlock) else block
        )
        if isinstance(entry, Entry):
            named = ((meaning_of(field.key), str(field.value)) for field in entry.fields)
            values = {meaning: _texts(value, meaning[0]) for meaning, value in named if meaning}
            yield paper_of(values, place, authors_apart=True)
        elif isinstance(entry, ParsingFailedBlock):
            yield Skipped(f"{place}, as it is not a whole BibTeX entry; check its braces and commas")


def _texts(value: str, field: str) -> list[str]:
    value = " ".join(value.split())
    if value[:1] + value[-1:] == '""':
        value = value[1:-1]
    parts = split_multiple_persons_names(value) if field == "authors" else [value]
    return [_plain(part, field) for part in parts]


def _plain(value: str, field: str) -> str:
    if "\\" not in value or field in ("doi", "url") or len(value) > LONGEST_FIELD:
        return re.sub(r"[{}\\]", "", value)
    try:
        return str(_LATEX.latex_to_text(_BARE.sub(r"\\\g<0>", value)))
    except Exception:  # it fails in many ways on broken LaTeX, which still reads well enough as it is
        return value
