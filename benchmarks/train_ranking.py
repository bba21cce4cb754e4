"""Fit kb/search/ranking.json on the practice plants that the encoders have not seen.

    python -m benchmarks.train_ranking SCRATCH

Each plant is first searched with stages that were fitted without it. The thresholds are chosen on those searches,
and their figures are printed. SCRATCH keeps vectors and reranker scores for the next run.
"""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import msgspec
import numpy as np

from actions import showing
from actions.reply import plain
from actions.turn import Context, Turn
from benchmarks.fitting import fit_order, fit_probability
from benchmarks.practice_plants import Row, files_of, knowledge_of, plants, read_rows
from benchmarks.practice_sets import off_topic_rows
from bot.home import open_encoders
from bot.settings import load_settings
from extraction.encoders import signature
from extraction.encoders.catalogue import RERANKER
from kb.graph.model import digest
from kb.knowledge import Knowledge
from kb.search import MOST_RESULTS, Retrieved, Verdict, worth_reranking
from kb.search.candidates import Candidate
from kb.search.fault_ranker import Linear, Ranked
from kb.search.names import Features
from kb.search.profile import Profile
from kb.search.question import Message
from kb.search.ranking import (
    MODEL_FILE,
    Ranking,
    Stage,
    Thresholds,
    confidence_features,
    ordered,
    reranked,
    results,
)
from kb.search.verdict import verdict_on

_FOLDS = 3
_FOREIGN, _SMALL = "foreign", "small"
_SMALL_LINES = (4, 10, 30, 60)
_UNNAMED_LINES = 60
_OTHERS_IN_SMALL = 10
_READ_BYTES = 2000  # of a reply
_PENALTIES = {"first": 0.015, "second": 0.001, "confidence": 0.005}
# With every feature, these models do worse on a plant that they were not fitted on.
_FOR_SECOND_ORDER = ("reranker", "first_belief", "fault_right")
_FOR_CONFIDENCE = """
    belief lead entropy reranker best_reranker first_belief code cosine identifier_missing parts_missing
    parts_unseen fault_right faults_cover body_atoms body_related body_pairs contrary number_differs other_language
    name_atoms_asked is_fault is_row machine_differs make_unstated question_rarest_unmet_pairs question_unmet_atoms
    question_unmet_concepts question_length question_unlisted question_scoped
    question_absent_atoms question_foreign_symptoms foreign_machine machine_unstated question_foreign_parts""".split()  # noqa: SIM905
_MOST_WRONG = 0.04  # of all questions
_MOST_DENIED = 0.055  # of answerable ones


class Example(NamedTuple):
    plant: str
    fold: int
    row: Row
    retrieved: Retrieved
    right: frozenset[str]  # the ids of the candidates whose reply would answer it


class Searched(NamedTuple):
    example: Example
    entries: list[Ranked]
    ranked: list[Ranked]
    right: float
    covered: float

    @property
    def hits(self) -> list[bool]:
        return [result.profile.id in self.example.right for result in self.ranked[:3]]


def examples_of(plant: str, fold: int, knowledge: Knowledge, rows: Sequence[Row]) -> Iterator[Example]:
    search = knowledge.search()

    @cache
    def reply(own: str, fault: str) -> str:
        turn = Turn(knowledge, "", Message(""), Context(places={fault: own} if fault not in ("", own) else {}))
        lines = showing.shown(turn, turn.results([fault or own])[0]).lines
        return "\n".join(map(plain, lines)).encode()[:_READ_BYTES].decode(errors="ignore")

    def answers(row: Row, profile: Profile) -> bool:
        return profile.order[0] == row.file and row.is_answered_by(row.file, reply(profile.id, profile.fault))

    for row in rows:
        retrieved = search.retrieve(row.read(search))
        right = frozenset(each.profile.id for each in retrieved.candidates if row.expect and answers(row, each.profile))
        yield Example(plant, fold, row, retrieved, right)


def foreign_rows(plant: Path) -> list[Row]:
    """A plant's own unanswerable questions are all near misses. Users also ask about what it does not have at all."""
    chooser = random.Random(plant.name)
    troubles = [row.turns for other in plants(for_tuning=True) for row in read_rows(other) if row.kind != "followup"]
    chat = [row.turns for row in off_topic_rows()]
    return [Row("", _FOREIGN, turns, []) for turns in (*chooser.sample(troubles, 40), *chooser.sample(chat, 15))]


def small_plants(plant: Path, scratch: Path) -> Iterator[tuple[Path, list[Row]]]:
    """A page or so of one manual, as a new user has: rarity and rivals look different there."""
    chooser, rows = random.Random(plant.name), read_rows(plant)
    for number, path in enumerate(files_of(plant)):
        lines = path.read_text("utf-8").splitlines()
        start = chooser.randrange(len(lines) // 4, len(lines) // 2)
        (folder := scratch / f"{plant.name}-{number}").mkdir(exist_ok=True)
        # Many files do not say what they are about, though their readers name the machine.
        named = path.name, lines[:1], chooser.choice(_SMALL_LINES)
        for name, title, length in (named, (f"notes{path.suffix}", lines[: path.suffix == ".csv"], _UNNAMED_LINES)):
            (home := folder / Path(name).stem).mkdir(exist_ok=True)
            (home / name).write_text(text := "\n".join([*title, *lines[start : start + length]]), "utf-8")
            answerable = [row for row in rows if row.is_answered_by(path.name, text)]
            others = chooser.sample([row for row in rows if row not in answerable], _OTHERS_IN_SMALL)
            own = [Row(name, row.kind, row.turns, row.expect) for row in answerable]
            yield home / name, [*own, *(Row("", _FOREIGN, row.turns, []) for row in others)]


def fit_stage(
    examples: Sequence[Example], lists: Sequence[Sequence[Candidate]], penalty: float, names: Sequence[str] = ()
) -> tuple[Stage, list[Searched]]:
    """The stage that is fitted on all the plants, and each question as a stage fitted on the other plants finds it."""
    rows = [[_only(names, each.features) if names else each.features for each in own] for own in lists]
    labels = [[each.profile.id in e.right for each in own] for e, own in zip(examples, lists, strict=True)]

    def by_fold(fit: Callable[[list[int]], Linear]) -> dict[int | None, Linear]:
        left_out = [*range(_FOLDS), None]
        return {fold: fit([at for at, each in enumerate(examples) if each.fold != fold]) for fold in left_out}

    orders = by_fold(lambda chosen: fit_order([(rows[at], labels[at]) for at in chosen], penalty))
    entries = [ordered(own, orders[e.fold])[:MOST_RESULTS] for e, own in zip(examples, lists, strict=True)]
    found = [*map(results, entries)]
    inputs = [confidence_features(e.retrieved.of_question, own) for e, own in zip(examples, found, strict=True)]

    def confidence(truth: list[bool]) -> dict[int | None, Linear]:
        return by_fold(
            lambda chosen: fit_probability(
                [_only(_FOR_CONFIDENCE, inputs[at]) for at in chosen],
                [truth[at] for at in chosen],
                _PENALTIES["confidence"],
            )
        )

    rights = confidence([own[0].profile.id in e.right for e, own in zip(examples, found, strict=True)])
    covereds = confidence([bool(each.row.expect) for each in examples])
    searched = []
    for example, own, ranked, features in zip(examples, entries, found, inputs, strict=True):
        right = rights[example.fold].probability(features)
        searched.append(Searched(example, own, ranked, right, max(right, covereds[example.fold].probability(features))))
    return Stage(orders[None], rights[None], covereds[None]), searched


def _only(names: Sequence[str], features: Features) -> Features:
    return {name: features[name] for name in names if name in features}


def reranker_scores(searched: Sequence[Searched], kept: Path) -> Iterator[list[float]]:
    known: dict[str, float] = json.loads(kept.read_bytes()) if kept.is_file() else {}
    encoders = open_encoders(load_settings())
    for each in searched:
        question = each.example.retrieved.question.text
        texts = {digest((question, entry.profile.text)): entry.profile.text for entry in worth_reranking(each.entries)}
        missing = [key for key in texts if key not in known]
        known |= zip(missing, encoders.rerank(question, [texts[key] for key in missing]).tolist(), strict=True)
        yield [known[digest((question, entry.profile.text))] for entry in worth_reranking(each.entries)]
    kept.write_text(json.dumps(known), "utf-8")


def settled(first: Sequence[Searched], second: Sequence[Searched], by: Thresholds) -> list[Searched]:
    return [quick if quick.covered < by.hopeless_below else slow for quick, slow in zip(first, second, strict=True)]


def choose_thresholds(first: Sequence[Searched], second: Sequence[Searched]) -> Thresholds:
    steps = [step / 100 for step in range(1, 100)]
    hopeless = float(np.quantile([each.covered for each in first if each.example.row.expect], 0.003))
    by = Thresholds(0, 0, round(hopeless, 2))
    final = settled(first, second, by)

    tried = (msgspec.structs.replace(by, offer_from=at) for at in reversed(steps))
    by = next(each for each in tried if figures(final, each)["denied"] <= _MOST_DENIED)
    tried = (msgspec.structs.replace(by, answer_from=at) for at in steps)
    return next(each for each in tried if figures(final, each)["confidently_wrong"] <= _MOST_WRONG)


def figures(searched: Sequence[Searched], by: Thresholds, lost: Sequence[Example] = ()) -> dict[str, float]:
    """Of the search alone, without Rasa. `lost` are the questions that found no candidate."""
    marks: defaultdict[str, list[bool]] = defaultdict(list)
    judged = [
        (e.example.row, e.hits, verdict_on(e.example.retrieved.question, e.ranked, e.right, e.covered, by))
        for e in searched
    ]
    for row, hits, verdict in [*judged, *((each.row, [False], Verdict.NOT_COVERED) for each in lost)]:
        is_offered = verdict in (Verdict.SURE, Verdict.UNSURE)
        if row.expect:
            marks["ranked_first"].append(hits[0])
            marks["first"].append(hits[0] and is_offered)
            marks["one_tap"].append(any(hits) and is_offered)
            marks["direct"].append(hits[0] and verdict == Verdict.SURE)
            marks["denied"].append(not is_offered)
            marks[f"kind.{row.kind}"].append(hits[0] and is_offered)
        else:
            marks["declined_foreign" if row.kind == _FOREIGN else "declined"].append(not is_offered)
        if row.kind != _FOREIGN:
            marks["confidently_wrong"].append(verdict == Verdict.SURE and not hits[0])
    return {name: round(sum(values) / len(values), 3) for name, values in sorted(marks.items())}


def main(scratch: Path) -> None:
    everything: list[Example] = []
    for number, plant in enumerate(plants(for_tuning=False)):
        with knowledge_of(files_of(plant), scratch / plant.name) as knowledge:
            everything += examples_of(plant.name, number % _FOLDS, knowledge, read_rows(plant) + foreign_rows(plant))
        for file, rows in small_plants(plant, scratch):
            with knowledge_of([file], file.parent) as knowledge:
                everything += examples_of(_SMALL, number % _FOLDS, knowledge, rows)
    examples = [each for each in everything if each.retrieved.candidates]
    lost = [each for each in everything if not each.retrieved.candidates]
    print(
        json.dumps({"questions": len(everything), "retrieved": mean(bool(e.right) for e in everything if e.row.expect)})
    )
    first_stage, first = fit_stage(examples, [each.retrieved.candidates for each in examples], _PENALTIES["first"])
    scores = [*reranker_scores(first, scratch / f"{signature(RERANKER)}.json")]
    lists = [reranked(each.entries, own) for each, own in zip(first, scores, strict=True)]
    second_stage, second = fit_stage(examples, lists, _PENALTIES["second"], _FOR_SECOND_ORDER)
    first, second = ([each for each in found if each.example.plant != _SMALL] for found in (first, second))
    lost, scores = (
        [e for e in lost if e.plant != _SMALL],
        [own for e, own in zip(examples, scores, strict=True) if e.plant != _SMALL],
    )
    by = choose_thresholds(first, second)
    final = settled(first, second, by)
    texts = [len(own) * (each is slow) for each, slow, own in zip(final, second, scores, strict=True)]
    print(by, f"texts reranked a question: median {np.median(texts)}, mean {mean(texts):.1f}")
    for name, searched in (("without the reranker", first), ("always reranked", second), ("as shipped", final)):
        print(name, json.dumps(figures(searched, by, lost)))
    for name in sorted({each.plant for each in examples} - {_SMALL}):
        own = [each for each in final if each.example.plant == name]
        print(name, json.dumps(figures(own, by, [each for each in lost if each.plant == name])))
    Path(str(MODEL_FILE)).write_bytes(msgspec.json.encode(Ranking(first_stage, second_stage, by)) + b"\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
