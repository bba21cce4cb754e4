"""The rows of a log that say the same."""

from kb.graph.model import Fault
from kb.search import Search
from kb.search.index import FAULTS, Field
from kb.search.profiling import row_gist

_SAMPLE = 30


def twins_of(search: Search, fault: Fault) -> tuple[list[str], int]:
    """Some of their ids, and how many they are, itself included."""
    if not (gist := row_gist(fault)):
        return [], 1
    profiles, count = search.index.with_all([[(Field.GIST, gist, 1.0)], FAULTS], _SAMPLE)
    return [profile.id for profile in sorted(profiles, key=lambda profile: profile.order)], count
