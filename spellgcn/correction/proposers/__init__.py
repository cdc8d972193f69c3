"""Each of the network's proposers finds candidates of one sort in the first pass's reading. The ranker decides."""

from collections.abc import Container

from spellgcn.correction.candidate import Candidate, Kind
from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.passage import Reading
from spellgcn.correction.proposers import characters, customary, slips, words
from spellgcn.correction.proposers.reach import Reach

PROPOSERS = (
    characters.propose,
    words.propose_neighbours,
    words.propose_known_words,
    customary.propose,
    slips.propose_deletions,
    slips.propose_gaps,
    slips.propose_swaps,
)


def propose(reading: Reading, reach: Reach, lexicon: Lexicon, kinds: Container[Kind]) -> list[Candidate]:
    """In text order. What several proposers suggest is one candidate, with the evidence of all."""
    found: dict[tuple[int, str, str], Candidate] = {}
    for proposer in PROPOSERS:
        for candidate in proposer(reading, reach, lexicon):
            if candidate.kind in kinds and reading.passage.allows(candidate.start, candidate.end):
                key = candidate.start, candidate.original, candidate.replacement
                found.setdefault(key, candidate).evidence.update(candidate.evidence)
    return sorted(found.values(), key=lambda candidate: candidate.start)
