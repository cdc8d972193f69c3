"""Whether each reading makes words."""

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.lexicon import Lexicon
from spellgcn.text.han import simplified


def of(candidate: Candidate, text: str, mended: str, lexicon: Lexicon) -> dict[str, float]:
    """`mended` is `text` with the first pass's likely edits. Both are in simplified script."""
    old, new = simplified(candidate.original), simplified(candidate.replacement)
    before = lexicon.fit(text, candidate.start, candidate.end, old)
    after = lexicon.fit(mended, candidate.start, candidate.end, new)
    return {
        "word_gain": after.likelihood - before.likelihood,
        "typed_word_level": before.level,
        "typed_word_length": before.length,
        "typed_is_word": before.level > 0,
        "new_word_level": after.level,
        "new_word_length": after.length,
        "new_is_word": after.level > 0,
        "typed_level": lexicon.level(old),
        "new_level": lexicon.level(new),
    }
