"""Keeping the index in step with the graph."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
import tantivy

from extraction.errors import PaiguError
from kb.corrections.store import CorrectedStore
from kb.graph.model import Fault, Kind, edges_of
from kb.graph.store import document_faults
from kb.search.index import SCHEMA, DamagedIndexError, Field, Progress, Snapshot, concept_term, is_damage
from kb.search.portions import Portions
from kb.search.profile import Profile, Text
from kb.search.profiling import meaning_of, passage_profiles, profile_of
from kb.vocabulary import Vocabulary
from kb.vocabulary.text import grams, sounds

FORMAT = 7  # raise it whenever profiles or terms are made differently
_BATCH = 500
_ALIASED = (Kind.SYMPTOM, Kind.CAUSE, Kind.REMEDY, Kind.EFFECT, Kind.PART)
_LONGEST_ALIAS = 60  # characters; a longer wording is a sentence, which no two writers share
_WRITER_BYTES = 60_000_000


def update_index(
    folder: Path, store: CorrectedStore, vocabulary: Vocabulary, progress: Progress | None, *, afresh: bool
) -> Snapshot:
    """Only one process at a time may do this: the caller holds a lock. A damaged index is made again."""
    if not afresh:
        try:
            return _update(folder, store, vocabulary, progress)
        except BaseException as error:
            if not (is_damage(error) or isinstance(error, DamagedIndexError)):
                raise
    shutil.rmtree(folder, ignore_errors=True)
    try:
        return _update(folder, store, vocabulary, progress)
    except (ValueError, OSError) as error:
        raise PaiguError(f"the index in {folder} cannot be written ({error}); check the disk") from error


def _update(folder: Path, store: CorrectedStore, vocabulary: Vocabulary, progress: Progress | None) -> Snapshot:
    folder.mkdir(parents=True, exist_ok=True)
    index = tantivy.Index(SCHEMA, str(folder))
    index.config_reader("Manual")
    held = set(Snapshot(index.searcher()).terms("version"))
    portions = Portions(store)
    if held != portions.versions:
        writer = index.writer(_WRITER_BYTES, 1)
        for version in held - portions.versions:
            writer.delete_documents_by_term("version", version)
        missing, unread = dict(portions.missing_from(held)), portions.passages_missing_from(held)
        ids, done = list(missing), 0
        total = len(ids) + sum(document.passages for document, _ in unread)
        for start in range(0, len(ids), _BATCH):
            for fault in store.faults(ids[start : start + _BATCH]):
                writer.add_document(
                    _entry(profile_of(fault, vocabulary), missing[fault.id], _wordings(fault, vocabulary))
                )
            if progress:
                progress(done := min(start + _BATCH, len(ids)), total)
        for document, version in unread:
            passages, faults = store.extracted.passages(document.id), [*document_faults(store.extracted, document.id)]
            if (len(passages), len(faults)) == (document.passages, document.faults):  # or it was replaced meanwhile
                for profile in passage_profiles(document, passages, faults, vocabulary):
                    writer.add_document(_entry(profile, version))
            if progress:
                progress(done := done + document.passages, total)
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
    return Snapshot(index.searcher())


def _wordings(fault: Fault, vocabulary: Vocabulary) -> set[str]:
    nodes = (edge.target for edge in edges_of(fault.record))
    facts = [node for node in nodes if node.kind in _ALIASED and len(node.text) <= _LONGEST_ALIAS]
    return {f"{meaning_of(node, vocabulary)}:{node.text}" for node in facts}


def _entry(profile: Profile, version: str, wordings: Iterable[str] = ()) -> tantivy.Document:
    entry = tantivy.Document()
    entry.add_text("version", version)
    entry.add_bytes("profile", msgspec.msgpack.encode(profile))
    for field, text in ((Field.SEEN, profile.seen), (Field.CAUSES, profile.causes), (Field.BODY, profile.body)):
        entry.add_text(field, " ".join(_terms(text)))
    entry.add_text(Field.SOUND, " ".join(grams(sounds(profile.seen.normalised))[1]))
    numbers = {code.number for code in profile.codes | profile.mentioned_codes}
    keyed: dict[Field, Iterable[str]] = {
        Field.MAKE: profile.makes,
        Field.MODEL: profile.models | profile.units,
        Field.MACHINE: profile.machines,
        Field.CODE: numbers,
        Field.WORDING: wordings,
        Field.DOCUMENT: [profile.document],
        Field.KIND: ["fault" if profile.is_fault else "passage"],
        Field.KEY: [str(profile.key)],
        Field.GIST: [profile.gist],
        Field.IDENTIFIER: profile.identifiers | profile.opening | profile.named,
        Field.FAULT_CODE: profile.named if profile.codes else (),
        Field.OPENS: profile.opening | profile.named,
    }
    for field, keys in keyed.items():
        for key in keys:
            entry.add_text(field, key)
    return entry


def _terms(text: Text) -> Iterator[str]:
    for terms in grams(text.normalised):
        yield from terms
    yield from map(concept_term, text.concepts)
