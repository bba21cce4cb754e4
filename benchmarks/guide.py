"""A simulated technician who knows the true cause: checks to a fix, guided and in the manual's order.

python -m benchmarks.guide

Each practice question whose fault has causes is put several times. A plant has its usual culprits, so each fault's
true cause is drawn from odds of its own, which the guide is not told and can only learn from reported fixes.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean

from actions.answers import plausible
from benchmarks.load import report
from benchmarks.practice_sets import Row, knowledge_of, read_rows, worlds
from kb.aliases import Aliases
from kb.diagnosis.outcomes import record_outcome
from kb.diagnosis.steps import plan
from kb.graph.model import Fault, Kind, Node
from kb.knowledge import Knowledge
from kb.search.question import Message

_ROUNDS = 4


def _cases(knowledge: Knowledge, rows: list[Row]) -> Iterator[tuple[Fault, dict[str, float]]]:
    """The true fault, and the faults offered with their shares, wherever the one is among the other."""
    for row in rows:
        finding = knowledge.search().find([*map(Message, row.turns)])
        if row.kind != "reverse" and finding.is_offered:
            offered = [ranked for ranked in finding.ranked if ranked.id in plausible(finding)]
            true = knowledge.store.faults([ranked.id for ranked in offered if row.accepts(ranked.profile)])
            if true and true[0].record.causes:
                yield true[0], {ranked.id: ranked.share for ranked in offered}


def main() -> None:
    chooser = random.Random(0)
    checks: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
    for world in worlds():
        with knowledge_of(world) as knowledge:
            store, aliases = knowledge.store, Aliases(knowledge.store, knowledge.search())
            cases = list(_cases(knowledge, read_rows(world)))
            odds = {fault.id: [chooser.expovariate(1) for _ in fault.record.causes] for fault, _ in cases}
            for round_number in range(_ROUNDS):
                fixes = []
                for fault, shares in cases:
                    [culprit] = chooser.choices(fault.record.causes, odds[fault.id])
                    offered = store.faults(list(shares))
                    orders = {
                        "guided": [step.cause for step in plan(store, aliases, shares)],
                        "best_match_first": [cause for each in offered for cause in each.record.causes],
                        "manual_order": [
                            cause for each in sorted(offered, key=lambda f: f.place) for cause in each.record.causes
                        ],
                    }
                    for name, causes in orders.items():
                        keys = dict.fromkeys(aliases.key(Node(Kind.CAUSE, cause.text)) for cause in causes)
                        found = list(keys).index(aliases.key(Node(Kind.CAUSE, culprit.text)))
                        checks[round_number, name].append(found + 1)
                    fixes.append((fault, culprit.text))
                for number, (fault, cause) in enumerate(fixes):
                    record_outcome(store, f"{round_number}-{number}", fault, cause)
    for round_number in range(_ROUNDS):
        means = {name: mean(counts) for (at, name), counts in checks.items() if at == round_number}
        report("guide", rounds_reported=round_number, repairs=len(checks[round_number, "guided"]), **means)


if __name__ == "__main__":
    main()
