"""Tune a model on the practice manuals: python -m benchmarks.tune_encoders encoder|reranker SCRATCH OUT

OUT is its new adapter, to be copied into extraction/encoders/adapters/. Then fit the ranking again.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.practice_plants import Row, files_of, knowledge_of, plants, read_rows
from extraction.encoders.tuning import Example, tune_encoder, tune_reranker
from kb.search import Search
from kb.search.candidates import Candidate
from kb.search.profile import Profile
from kb.search.ranking import is_one_result

_ASKS_FOR_A_FAULT = ("symptom", "code")


def examples_of(search: Search, rows: list[Row]) -> Iterator[Example]:
    everything = [profile for version in search.index.terms("version") for profile in search.index.of_version(version)]
    for row in rows:
        question, _, candidates = search.retrieve(row.read(search))
        if not question.describes:
            continue
        holders = [each for each in everything if row.is_answered_by(each.order[0], each.text)]
        # The remedy may come passages after the symptom that was asked about.
        openings = [each for each in everything if each.is_fault and each.id in {holder.fault for holder in holders}]
        right = openings if openings and row.kind in _ASKS_FOR_A_FAULT else holders
        if row.expect and not right:
            continue
        ranked = [each.profile for each in sorted(candidates, key=_likeness, reverse=True)]
        harmless = {each.text for each in everything if _is_beside(each, holders)}
        answer = next((each.text for each in [*ranked, *right] if each in right), None)
        # With its names taken out, a question may be answered by a like machine's manual as well.
        others = [
            each.text for each in ranked if each.text not in harmless and not row.is_answered_by(row.file, each.text)
        ]
        yield Example(question.text, answer, [*dict.fromkeys(others)][:8], frozenset(harmless), row.file)


def _likeness(candidate: Candidate) -> float:
    features = candidate.features
    return features["cosine"] + features["body_atoms"] + features["body_related"] - features["machine_differs"]


def _is_beside(profile: Profile, holders: list[Profile]) -> bool:
    """Another row of a table is a fair negative; the next lines of a procedure are not."""
    return any(
        profile == each or (is_one_result(profile, each) and (each.fault or not each.is_row)) for each in holders
    )


def main(role: str, scratch: str, out: str) -> None:
    examples: list[Example] = []
    for plant in plants(for_tuning=True):
        with knowledge_of(files_of(plant), Path(scratch, plant.name)) as knowledge:
            examples += examples_of(knowledge.search(), read_rows(plant))
    print(f"{len(examples)} questions", flush=True)
    tune = {"encoder": tune_encoder, "reranker": tune_reranker}[role]
    tune(examples, Path(out), lambda step, steps, loss: print(f"{step}/{steps} {loss:.3f}", flush=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
