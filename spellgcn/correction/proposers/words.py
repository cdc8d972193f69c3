"""A word with several wrong characters, or a long one whose wrong character the network hardly doubts."""

from collections.abc import Iterator
from itertools import product

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.lexicon import LONGEST_WORD, Lexicon
from spellgcn.correction.passage import Reading
from spellgcn.correction.proposers.characters import substitution
from spellgcn.correction.proposers.reach import Reach
from spellgcn.text.han import simplified

LONG_WORD = 3
WORDS_AT_A_PLACE = 2


def propose_neighbours(reading: Reading, reach: Reach, lexicon: Lexicon) -> Iterator[Candidate]:
    """Likely changes that stand side by side. Each looks better with the others made, so they are judged as one."""
    for start in reading.likely:
        end = next(offset for offset in range(start, len(reading.text) + 1) if offset not in reading.likely)
        if start - 1 not in reading.likely and 1 < end - start <= LONGEST_WORD:
            yield substitution(reading, start, reading.mended[start:end])


def propose_known_words(reading: Reading, reach: Reach, lexicon: Lexicon) -> Iterator[Candidate]:
    """Dictionary words that can be spelt from the options at each place, such as 字符串 for 自负串."""
    text, choices = reading.text, {}
    for offset, options in reading.options.items():
        if near := [(gain, char) for char in options if (gain := reading.gain(offset, char)) > reach.word]:
            choices[offset] = [(0.0, text[offset]), *near]
    spans = {
        (at - back, at - back + size) for at in choices for size in range(2, LONGEST_WORD + 1) for back in range(size)
    }
    for start, end in sorted(spans):
        if start < 0 or end > len(text):
            continue
        least_changes = 1 if end - start >= LONG_WORD and not lexicon.level(simplified(text[start:end])) else 2
        found = []
        for spelling in product(*(choices.get(offset, [(0.0, text[offset])]) for offset in range(start, end))):
            word = "".join(char for _, char in spelling)
            if lexicon.level(simplified(word)) and sum(map(str.__ne__, word, text[start:end])) >= least_changes:
                found.append((sum(gain for gain, _ in spelling), word))
        for gain, word in sorted(found, reverse=True)[:WORDS_AT_A_PLACE]:
            candidate = substitution(reading, start, word)
            if gain > reach.word and candidate.category != "order":
                yield candidate
