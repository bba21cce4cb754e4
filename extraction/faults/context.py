"""Equipment and symptoms that a fault does not state itself, because its document or the case before it does."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from extraction.equipment import equipment_names, find_equipment, lexicon
from extraction.faults.labels import LAYOUT_CUES
from extraction.faults.narrative import CUES
from extraction.folding import fold
from extraction.records import FaultRecord

_FEWEST_MENTIONS = 3
_DOMINANT_SHARE = 0.8
_SAMPLE = 2000  # faults


class Titles(NamedTuple):
    """What may name the equipment of faults that do not name their own."""

    of_document: Sequence[str]
    of_table: Mapping[int, tuple[str, ...]]  # by the line of each of its faults
    folder: str
    given: str  # by the user; it overrules the document's titles


def with_context(records: list[FaultRecord], titles: Titles) -> Iterator[FaultRecord]:
    of_document = () if titles.given else _in_titles(tuple(titles.of_document))
    if not titles.given and not any(_kinds(name) - {"machine"} for name in of_document):
        of_document += tuple(name for name in equipment_names(titles.folder) if "make" in _kinds(name))
    usual_machine = [] if titles.given else _usual_machine(records)
    previous, first_chapter = None, _chapter(records[0])
    # The opening heading has faults of its own, so it is one chapter's title, and not the whole document's.
    is_compilation = not titles.given and first_chapter in titles.of_document[:-1]
    for record in records:
        described = fold(" ".join(record.symptoms))
        if previous and CUES["same_symptom"].search(described):
            record = replace(
                record, symptoms=(*previous.symptoms, *record.symptoms), codes=record.codes or previous.codes
            )
        refers_back = previous and CUES["same_equipment"].search(fold(record.passage.partition("。")[0]))
        earlier = previous.equipment if previous and refers_back else ()
        of_table = _in_titles(titles.of_table.get(record.location.line, ()))
        equipment = (*record.equipment, titles.given) if titles.given else record.equipment
        around = [of_document, usual_machine]
        if is_compilation and _chapter(record) not in (first_chapter, "") and _in_section(_chapter(record)):
            around = [_in_titles((_chapter(record),))]
        for names in (earlier, of_table, _in_section(record.section), *around):
            stated = {kind for name in equipment for kind in _kinds(name)}
            # A fault's own make rules out the document's make, and its models too.
            added = (name for name in names if not _kinds(name) & stated and not _is_foreign_model(name, equipment))
            equipment = tuple({fold(name): name for name in (*equipment, *added)}.values())
        previous = replace(record, equipment=equipment)
        yield previous


def _chapter(record: FaultRecord) -> str:
    return record.section.partition(" / ")[0]


def _is_foreign_model(name: str, equipment: Sequence[str]) -> bool:
    return "model" in _kinds(name) and any("make" in _kinds(own) for own in equipment)


@lru_cache(maxsize=4096)
def _kinds(name: str) -> frozenset[str]:
    return frozenset(named.kind for named in find_equipment(name, any_model=True))


@lru_cache(maxsize=256)
def _in_titles(titles: tuple[str, ...]) -> tuple[str, ...]:
    names = (name for title in titles for name in equipment_names(title, any_model=True))
    return tuple(name for name in names if not LAYOUT_CUES["no_model"].fullmatch(fold(name)))


@lru_cache(maxsize=256)
def _in_section(section: str) -> tuple[str, ...]:
    return tuple(equipment_names(section))


def _usual_machine(records: list[FaultRecord]) -> list[str]:
    """The one kind of machine that a document keeps mentioning, if there is one."""
    text = "\n".join(record.passage for record in records[:_SAMPLE])
    mentions = lexicon("machines").find(fold(text))
    for head, count in Counter(mention.head for mention in mentions).most_common(1):
        if count >= max(_FEWEST_MENTIONS, _DOMINANT_SHARE * len(mentions), min(len(records), _SAMPLE) / 4):
            return [next(text[start:end] for start, end, other in mentions if other == head)]
    return []
