"""The evidence that one fault or passage is what a question describes, as numbers for the ranker."""

import math
from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.search.index import Field, Snapshot, Weighted, concept_term
from kb.search.names import Features, name_features
from kb.search.profile import Profile, Text
from kb.search.question import Question
from kb.vocabulary import NEGATED, Vocabulary
from kb.vocabulary.text import grams, sounds

Numbers = NDArray[Any]
Columns = dict[str, Numbers]  # a number for each fault
_FIELDS = ("name", "seen", "causes", "body")
_CONCEPT_KINDS = ("parts", "symptoms", "circumstances")
_SMOOTHING = 0.2  # so that all of one common word is less than all of several rare ones


class Terms(NamedTuple):
    texts: list[str]
    weights: Numbers

    def found_in(self, holders: Sequence[Container[str]]) -> Numbers:
        """A row for each holder, and a column for each term."""
        found = bytes([text in holder for holder in holders for text in self.texts])
        return np.frombuffer(found, np.uint8).reshape(len(holders), len(self.texts))

    def share(self, found: Numbers) -> Numbers:
        return np.asarray(found @ self.weights / (self.weights.sum() + _SMOOTHING))


class Evidence:
    """What is worked out once for a question, and then held against each candidate."""

    def __init__(self, question: Question, vocabulary: Vocabulary, index: Snapshot) -> None:
        def weighted(terms: Iterable[str]) -> Terms:
            texts = sorted(set(terms))
            return Terms(texts, np.array([index.rarity(Field.BODY, text) for text in texts]))

        self.question = question
        self._kind, self._index = vocabulary.kind, index
        atoms, pairs = grams(question.words)
        self._atoms, self._pairs, self._unlisted = weighted(atoms), weighted(pairs), weighted(question.unlisted)
        self._sounds = Terms([*map(sounds, self._pairs.texts)], self._pairs.weights)
        heads = sorted(question.concepts)
        self._concepts = Terms(heads, np.array([index.rarity(Field.BODY, concept_term(head)) for head in heads]))
        self._neighbours = {head: vocabulary.neighbours(head) for head in heads}
        self._near_each = [{head, *others} for head, others in self._neighbours.items()]
        self._near = question.concepts.union(*self._near_each)
        self._contraries = {head: vocabulary.contraries(head) - question.concepts for head in heads}
        self._machines = question.machines.union(*(vocabulary.related.get(kind, ()) for kind in question.machines))

    def search_terms(self) -> list[Weighted]:
        question = self.question
        shares = {Field.CAUSES if question.from_cause else Field.SEEN: 1.0, Field.BODY: 0.5}
        words = dict.fromkeys(self._atoms.texts, 0.6) | dict.fromkeys(self._pairs.texts, 1.0)
        words |= {concept_term(head): 2.5 if head in question.concepts else 0.7 for head in sorted(self._near)}
        terms = [(field, word, weight * share) for word, weight in words.items() for field, share in shares.items()]
        return terms + [(Field.SOUND, sound, 0.4) for sound in self._sounds.texts] + self.equipment_terms()

    def identifier_terms(self) -> list[Weighted]:
        """When a code was given, only those of codes: no other number may crowd it out."""
        question = self.question
        typed = question.typed_codes or [each for each in question.identifiers if each.digits > 2 or len(each.keys) > 1]
        terms = [(Field.CODE, key.number, 1.0) for key in question.codes or question.numbers]
        if not question.codes:  # "it beeps 8 times"
            terms += [(Field.OPENS, key, 0.5) for each in question.identifiers for key in sorted(each.keys)]
        for field, weight in ((Field.FAULT_CODE, 4.0), (Field.OPENS, 4.0), (Field.IDENTIFIER, 1.0)):
            terms += [(field, key, weight) for each in typed for key in sorted(each.keys)]
            terms += [(field, key, weight / 2) for each in typed for key in sorted(each.loose)]
        return terms

    def equipment_terms(self) -> list[Weighted]:
        question = self.question
        models = {known for model in question.models for known in self._index.starting_with(Field.MODEL, model)}
        keyed = {Field.MAKE: question.makes, Field.MODEL: models | question.units, Field.MACHINE: self._machines}
        return [(field, key, 3.0) for field, keys in keyed.items() for key in sorted(keys)]

    def of_question(self) -> Features:
        """How much of the question the documents know at all."""
        question, index = self.question, self._index
        absent = [head for head in question.concepts if not self._is_in_documents(head)]
        foreign = [head for head in absent if not any(map(self._is_in_documents, self._neighbours[head]))]
        atoms, unlisted = self._atoms.texts, self._unlisted.texts
        return {
            "length": math.log1p(len(atoms)),
            "concepts": math.log1p(len(question.concepts)),
            "has_code": float(bool(question.codes)),
            "not_a_fault": float(question.is_about_no_fault),
            "english": sum(atom.isascii() for atom in atoms) / (len(atoms) or 1),
            "from_cause": float(question.from_cause),
            "unlisted": len(unlisted) / (len(atoms) + 1),
            "absent_atoms": sum(not index.has(Field.BODY, atom) for atom in unlisted) / (len(atoms) + 1),
            "absent_make": float(any(not index.has(Field.MAKE, make) for make in question.makes)),
            "absent_machine": float(bool(self._machines) and not any(map(self._is_in_documents, self._machines))),
            **self._kinds_among("names", question.concepts),
            **self._kinds_among("absent", absent),
            **self._kinds_among("foreign", foreign),
        }

    def unmet_by(self, found: Sequence[Profile]) -> Features:
        """How much of the question none of its candidates has, though a rare word would have brought its own."""
        words, concepts = [each.body.normalised for each in found], [each.body.concepts for each in found]
        features = {"scoped": float(bool(self.question.scope.documents))}
        met = {
            "atoms": (self._unlisted, self._unlisted.found_in(words)),
            "pairs": (self._pairs, self._pairs.found_in(words)),
            "concepts": (self._concepts, self._met_in(concepts).reshape(len(found), len(self._concepts.texts))),
        }
        for name, (terms, holders) in met.items():
            unmet = np.asarray(holders.sum(axis=0) == 0)
            features |= {
                f"unmet_{name}": float(terms.share(unmet)),
                f"rarest_unmet_{name}": float((terms.weights * unmet).max(initial=0)),
            }
        return features

    def _kinds_among(self, name: str, heads: Iterable[str]) -> Features:
        kinds = set(map(self._kind, heads))
        return {f"{name}_{kind}": float(kind in kinds) for kind in _CONCEPT_KINDS}

    def of_faults(self, faults: Sequence[Profile]) -> list[Features]:
        """Worked out a feature at a time over all the faults, which is several times quicker than a fault at a time."""
        if not faults:
            return []
        columns = self._shared_words(faults) | self._shared_concepts(faults) | self._of_wording(faults)
        columns |= self._of_documents(faults)
        for what in ("seen_atoms", "seen_concepts", "causes_atoms", "causes_concepts"):
            columns[f"from_cause_{what}"] = columns[what] * self.question.from_cause
        rows = np.column_stack(list(columns.values())).tolist()
        return [
            dict(zip(columns, row, strict=True)) | name_features(self.question, self._machines, fault)
            for fault, row in zip(faults, rows, strict=True)
        ]

    def _shared_words(self, faults: Sequence[Profile]) -> Columns:
        columns: Columns = {}
        for field in _FIELDS:
            texts: list[Text] = [getattr(fault, field) for fault in faults]
            words, concepts = [text.normalised for text in texts], [text.concepts for text in texts]
            pairs, same = self._pairs.found_in(words), self._concepts.found_in(concepts)
            columns |= {
                f"{field}_atoms": self._atoms.share(self._atoms.found_in(words)),
                f"{field}_unlisted": self._unlisted.share(self._unlisted.found_in(words)),
                f"{field}_pairs": self._pairs.share(pairs),
                f"{field}_concepts": self._concepts.share(same),
                f"{field}_related": self._concepts.share(self._met_in(concepts)),
                f"{field}_weight": np.log1p(pairs @ self._pairs.weights + 2 * same @ self._concepts.weights),
            }
        heard = [fault.seen.heard for fault in faults]
        return columns | {"seen_sounds": self._sounds.share(self._sounds.found_in(heard))}

    def _of_documents(self, faults: Sequence[Profile]) -> Columns:
        """How much of the question each one's whole document has, as far as the candidates show it."""
        documents = np.array([fault.document for fault in faults])
        same, words = documents[:, None] == documents, [fault.body.normalised for fault in faults]
        found = {
            "document_words": self._unlisted.share(np.einsum("ij,jk", same, self._unlisted.found_in(words) > 0)),
            "document_concepts": self._concepts.share(
                np.einsum("ij,jk", same, self._concepts.found_in([f.body.concepts for f in faults]) > 0)
            ),
        }
        return {name: shares - shares.max() for name, shares in found.items()}

    def _shared_concepts(self, faults: Sequence[Profile]) -> Columns:
        """Parts, symptoms and circumstances, each apart: a fault that lacks the part is wrong in another way."""
        told = [fault.seen.concepts | fault.causes.concepts for fault in faults]
        seen, exact = self._met_in([fault.seen.concepts for fault in faults]), self._concepts.found_in(told)
        unseen, missing = 1 - self._met_in(told), 1 - self._met_in([fault.body.concepts for fault in faults])
        unasked = [[self._kind(head) for head in fault.name.concepts - self._near] for fault in faults]
        subject = np.array([head == self.question.subject for head in self._concepts.texts], float)
        columns = {"subject_unseen": unseen @ subject, "subject_missing": missing @ subject}
        for kind in _CONCEPT_KINDS:
            weights = self._concepts.weights * [self._kind(head) == kind for head in self._concepts.texts]
            columns |= {
                f"{kind}_seen": seen @ weights / (weights.sum() + _SMOOTHING),
                f"{kind}_none_seen": (seen @ weights == 0) & weights.any(),
                f"{kind}_unseen": unseen @ weights,
                f"{kind}_missing": missing @ weights,
                f"{kind}_rarest_seen": (exact * weights).max(axis=1, initial=0),
                f"{kind}_rarest_unseen": (unseen * weights).max(axis=1, initial=0),
                f"{kind}_unasked": np.log1p([kinds.count(kind) for kinds in unasked]),
            }
        contrary = [
            any(others & fault.seen.concepts and head not in own for head, others in self._contraries.items())
            for fault, own in zip(faults, told, strict=True)
        ]
        both = columns["parts_seen"] * columns["symptoms_seen"]
        return columns | {"part_and_symptom": both, "contrary": np.array(contrary)}

    def _of_wording(self, faults: Sequence[Profile]) -> Columns:
        """How much of each fault's own wording the question covers."""
        asked, atoms = self.question.concepts, set(self._atoms.texts)
        name_atoms = [fault.name.atoms for fault in faults]
        name_concepts = [fault.name.concepts for fault in faults]
        return {
            "name_atoms_asked": np.array([len(own & atoms) / (len(own) + 1) for own in name_atoms]),
            "name_concepts_asked": np.array([len(own & asked) / (len(own) + 1) for own in name_concepts]),
            "part_asked": np.array([len(fault.part & asked) / (len(fault.part) or 1) for fault in faults]),
            "denied": np.array([bool(self.question.denied & fault.name.concepts) for fault in faults]),
            "seen_length": np.log1p([fault.seen.length for fault in faults]) / 4,
            "body_length": np.log1p([fault.body.length for fault in faults]) / 4,
        }

    def _met_in(self, concepts: Sequence[frozenset[str]]) -> Numbers:
        """Like `found_in`, but a related concept will do."""
        return np.array([[not near.isdisjoint(own) for near in self._near_each] for own in concepts], np.uint8)

    def _is_in_documents(self, head: str) -> bool:
        plain = head.removeprefix(NEGATED)
        return any(self._index.has(Field.BODY, concept_term(form)) for form in (plain, NEGATED + plain))
