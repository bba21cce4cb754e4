"""Making the profiles of faults and passages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from extraction.codes import CodeKey, code_key, find_codes
from extraction.equipment import find_equipment, find_units
from extraction.faults.labels import Role
from extraction.faults.lines import split_labels
from extraction.faults.narrative import without_introduction
from extraction.folding import fold, squeeze, unwrap
from extraction.identifiers import mnemonic_key, name_keys, opening_keys, printed_keys
from extraction.outline.passages import CELL_BREAK, Passage
from extraction.records import FaultRecord
from kb.corrections.model import is_edited, sources_of, written_by_owner
from kb.graph.model import Document, Fault, Node, digest, passage_id
from kb.search.profile import Profile, Text
from kb.search.scope import subject_of
from kb.vocabulary import Vocabulary
from kb.vocabulary.text import find_positions, normalise

_LONGEST_FIELD = 3000  # characters
_LONGEST_TEXT = 700  # characters, more than the models read
_LONGEST_TITLE = 100
_FEWEST_UNDER_TITLE = 10
_LONGEST_ROW = 300
_CHAPTER = re.compile(r"^\d{1,2} ")
_LEAD = re.compile(r".{0,60}?(?: \| |[:：。]|\. |$)|.{60}")


def meaning_of(node: Node, vocabulary: Vocabulary) -> str:
    return f"{node.kind}-{digest(vocabulary.canonical(node.text))}"


def row_gist(fault: Fault) -> str:
    """A log's rows differ in their dates and order numbers, and still say the same. Empty for other than a row."""
    record = fault.record
    if "\n" in record.passage or len(record.passage) > _LONGEST_ROW:
        return ""
    said = (*record.equipment, *record.parts, *record.codes, record.name, *record.symptoms, *record.effects)
    return digest((fault.document.id, [squeeze(text) for text in (*said, *(cause.text for cause in record.causes))]))


def for_models(text: str) -> str:
    """Capitals and the spaces of wrapped Chinese would be cut into many more tokens."""
    return " ".join(unwrap(fold(text[: 2 * _LONGEST_TEXT])).split())[:_LONGEST_TEXT]


def profile_of(fault: Fault, vocabulary: Vocabulary) -> Profile:
    def rewritten(texts: Iterable[str]) -> str:
        return _rewritten(texts, vocabulary)

    record, subject = fault.record, subject_of(fault.document.names)
    name = rewritten([*record.parts[-1:], record.name])
    seen = rewritten([*record.parts, record.name, *_as_described(record), *record.effects])
    equipment = rewritten(record.equipment)
    story = [*written_by_owner(fault), *(source.record.passage for source in sources_of(fault))]
    body = rewritten([*record.equipment, *record.parts, record.name, record.section, *story])
    named = [*find_equipment(equipment, any_model=True), *(n for n in find_equipment(name) if n.kind != "machine")]
    keys = {kind: frozenset(n.key for n in named if n.kind == kind) for kind in ("make", "model", "machine")}
    is_foreign = bool(keys["make"] - subject.makes)
    told = _facts(record) if is_edited(fault) else record.passage
    text = _titled([*record.parts[-2:], record.name], told)
    own_codes = (mnemonic_key(code) for code in record.codes if code.isalnum())
    return Profile(
        id=fault.id,
        document=fault.document.id,
        order=fault.place,
        name=_analysed(name, vocabulary),
        seen=_analysed(seen, vocabulary),
        causes=_analysed(rewritten(cause.text for cause in record.causes), vocabulary),
        body=_analysed(body, vocabulary),
        part=_analysed(rewritten(record.parts[-1:]), vocabulary).concepts,
        makes=keys["make"] or subject.makes,
        models=keys["model"] if is_foreign else keys["model"] or subject.models,
        machines=keys["machine"] if is_foreign else keys["machine"] or subject.machines,
        units=frozenset(unit for unit, _, _ in find_units(f"{equipment};{seen}")),
        positions=frozenset(position for position, _, _ in find_positions(seen)),
        codes=frozenset(map(code_key, record.codes)),
        mentioned_codes=_mentioned(body),
        identifiers=frozenset(printed_keys("\n".join(story))),
        opening=frozenset() if is_edited(fault) else frozenset(opening_keys(record.passage.partition("\n")[0])),
        named=frozenset(own_codes).union(*map(name_keys, record.codes)) or frozenset(opening_keys(record.name)),
        text=text,
        key=_key(text),
        gist=row_gist(fault) or digest(body),
        fault=fault.id,
        is_row=bool(row_gist(fault)),
        has_advice=bool(record.causes or record.remedies),
    )


def passage_profiles(
    document: Document, passages: Sequence[Passage], faults: Sequence[Fault], vocabulary: Vocabulary
) -> Iterator[Profile]:
    """A fault stands in for its first passage. The document's first is always given, so that no portion is empty."""
    owner: Profile | None = None
    # A heading above nearly everything is the document's title, and tells no passage from another.
    [(widest, count)] = Counter(passage.headings[:1] for passage in passages).most_common(1)
    title = widest if count > max(0.8 * len(passages), _FEWEST_UNDER_TITLE) else ()
    for position, passage in enumerate(passages):
        fault = None if passage.reading is None else faults[passage.reading]
        opens_fault = fault and (not position or passages[position - 1].reading != passage.reading)
        if fault and opens_fault and position and _holds(fault.record, passage):
            continue
        if not (owner and fault and owner.id == fault.id):
            owner = profile_of(fault, vocabulary) if fault else None
        titles = (
            [*fault.record.parts[-1:], fault.record.name]
            if fault
            else [each for each in passage.headings[-2:] if each not in title]
        )
        if passage.runs_on and passage.is_table and not fault:
            titles.append(_row_label(passages, position))
        yield _passage_profile(document, passage, position, titles, owner, vocabulary)


def _passage_profile(
    document: Document,
    passage: Passage,
    position: int,
    titles: list[str],
    fault: Profile | None,
    vocabulary: Vocabulary,
) -> Profile:
    subject, lines = subject_of(document.names), passage.text.split("\n")
    name = _rewritten(titles[-1:], vocabulary)
    seen = _rewritten([*titles, *(lead[0] for line in lines if (lead := _LEAD.match(line)))], vocabulary)
    body = _rewritten([*passage.headings[-3:], *titles, passage.header, passage.text], vocabulary)
    text = _titled([*titles, passage.header], passage.text)
    return Profile(
        id=passage_id(document, position),
        document=document.id,
        order=(document.name, passage.location.line),
        name=_analysed(name, vocabulary),
        seen=_analysed(seen, vocabulary),
        causes=Text("", frozenset()),
        body=_analysed(body, vocabulary),
        part=frozenset(),
        makes=fault.makes if fault else subject.makes,
        models=fault.models if fault else subject.models,
        machines=fault.machines if fault else subject.machines,
        units=fault.units if fault else frozenset(),
        positions=fault.positions if fault else frozenset(),
        codes=fault.codes if fault else frozenset(),
        mentioned_codes=_mentioned(body),
        identifiers=frozenset(printed_keys(passage.text)),
        opening=frozenset().union(*map(opening_keys, _unnumbered(lines[passage.runs_on :], passage))),
        named=fault.named if fault else frozenset().union(*map(name_keys, _unnumbered(titles[-1:], passage))),
        text=text,
        key=_key(text),
        gist=fault.gist if fault and fault.is_row else digest(body),
        fault=fault.id if fault else "",
        position=position,
        section=passage.section,
        is_row=passage.is_table,
        has_advice=bool(fault and fault.has_advice),
    )


def _unnumbered(lines: Sequence[str], passage: Passage) -> list[str]:
    """A chapter's number is no code."""
    return [_CHAPTER.sub("", line) if line in passage.headings else line for line in lines]


def _holds(record: FaultRecord, passage: Passage) -> bool:
    told = squeeze(record.passage[:_LONGEST_FIELD])
    own = (line for line in passage.text.split("\n") if line != passage.header and line not in passage.headings)
    return all(squeeze(cell) in told for line in own for cell in line.split(CELL_BREAK))


def _row_label(passages: Sequence[Passage], position: int) -> str:
    first = next((passages[before] for before in range(position, 0, -1) if not passages[before].runs_on), passages[0])
    return first.text.rpartition("\n")[2][: _LONGEST_TITLE // 2]


def _titled(titles: Iterable[str], text: str) -> str:
    opening = squeeze(text[:_LONGEST_ROW])
    added = dict.fromkeys(title[:_LONGEST_TITLE] for title in titles if squeeze(title[:_LONGEST_TITLE]) not in opening)
    return for_models(" / ".join([*added, text]))


def _facts(record: FaultRecord) -> str:
    return "; ".join([*record.symptoms, *(cause.text for cause in record.causes), *record.all_remedies])


def _key(text: str) -> int:
    return int(digest(text)[:15], 16)


def _rewritten(texts: Iterable[str], vocabulary: Vocabulary) -> str:
    return vocabulary.rewrite(";".join(dict.fromkeys(texts))[:_LONGEST_FIELD])


def _analysed(folded: str, vocabulary: Vocabulary) -> Text:
    normalised = normalise(folded)
    return Text(normalised, frozenset(concept.head for concept in vocabulary.concepts(normalised) if concept.head))


def _mentioned(body: str) -> frozenset[CodeKey]:
    keys = (code_key(body[start:end]) for start, end in find_codes(body))
    return frozenset(key for key in keys if key.prefix or len(key.number) > 1)  # a lone digit is an item's number


def _as_described(record: FaultRecord) -> list[str]:
    """A story's symptoms are short quotations; the whole description also says when they show, as askers do."""
    if not any(symptom in record.passage for symptom in record.symptoms):  # the owner rewrote them
        return list(record.symptoms)
    lines, role = [], None
    for line in record.passage[:_LONGEST_FIELD].split("\n"):
        for piece in split_labels(line):
            if (role := piece.role or role) in (Role.SYMPTOM, Role.SIMILAR):
                lines.append(without_introduction(piece.text))
    return [*lines, *(symptom for symptom in record.symptoms if not any(symptom in line for line in lines))]
