"""One wrong character."""

from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate, Kind
from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.passage import Reading
from spellgcn.correction.proposers.reach import Reach


def propose(reading: Reading, reach: Reach, lexicon: Lexicon) -> Iterator[Candidate]:
    """Wherever the best option is within reach, those near it are proposed too, as one masked check serves them all."""
    for offset, options in reading.options.items():
        if (best := reading.gain(offset, options[0])) > reach.character:
            near = (option for option in options if reading.gain(offset, option) > best + reach.option)
            yield from (Candidate(offset, reading.text[offset], option, "character") for option in near)


def substitution(reading: Reading, start: int, replacement: str) -> Candidate:
    """The candidate that writes `replacement` over as many characters, less the ends that stay as they are."""
    changed = [place for place, char in enumerate(replacement) if char != reading.text[start + place]]
    first, last = changed[0], changed[-1] + 1
    kind: Kind = "character" if len(changed) == 1 else "word"
    return Candidate(start + first, reading.text[start + first : start + last], replacement[first:last], kind)
