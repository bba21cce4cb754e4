"""Lists that only name faults: an index of codes that sends the reader to tasks, or the replies of a protocol."""

from collections import defaultdict

from rapidfuzz.fuzz import token_set_ratio

from extraction.faults.drafts import Draft, Field
from extraction.faults.labels import LAYOUT_CUES, Role
from extraction.folding import fold, squeeze
from extraction.procedures import references_in

_MANY_TASKS = 20  # in a manual of fault isolation tasks, a list with no remedies is their index
_CLEARLY = 10  # of 100: how much better one title must fit than another with the same number


def link_index(listed: list[Draft], entries: list[Draft]) -> list[Draft]:
    """Give each entry the codes and words of the rows that point at it. Takes out of `listed`, and returns, the rows
    that say nothing themselves: where they point at no one entry, or stand far from the faults that are explained."""
    by_code = defaultdict(list)
    for entry in entries:
        for code in entry.texts(Role.CODE):
            by_code[squeeze(code)].append(entry)
    is_explained = any(draft.texts(Role.REMEDY) or draft.has(Role.PROCEDURE) for draft in (*listed, *entries))
    is_of_tasks = sum(entry.has(Role.PROCEDURE) for entry in entries) >= _MANY_TASKS
    kept, held = [], []
    for row in listed:
        pointers = references_in(" ".join(row.passage)) if row.is_bare or row.is_index else []
        targets = [entry for code in pointers[:1] for entry in by_code.get(squeeze(code), ())]
        chapters = fold(" ".join(row.section.split(" / ")[:2]))
        if target := _best(row, targets):
            target.fields += [Field(Role.CODE, code) for code in row.texts(Role.CODE)]
        elif (
            targets
            or (row.is_index and entries)
            or (is_of_tasks and not row.has(Role.REMEDY, Role.PROCEDURE))
            or (is_explained and row.is_bare and chapters and not LAYOUT_CUES["about_faults"].search(chapters))
        ):
            held.append(row)
        else:
            kept.append(row)
    listed[:] = kept
    return held


def _best(row: Draft, targets: list[Draft]) -> Draft | None:
    """Tasks are numbered afresh in each chapter."""

    def fit(target: Draft) -> float:
        return token_set_ratio(fold(" ".join(row.passage)), fold(" ".join(target.texts(Role.NAME))))

    ranked = sorted(targets, key=fit, reverse=True)
    return ranked[0] if ranked and (len(ranked) == 1 or fit(ranked[0]) >= fit(ranked[1]) + _CLEARLY) else None
