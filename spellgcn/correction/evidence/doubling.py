"""A word that stands twice is mostly a slip. But 一点一点 is meant, and so is a heading that runs into its text."""

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.lexicon import FUNCTION_WORD, Lexicon
from spellgcn.text.han import is_han, simplified


def of(candidate: Candidate, text: str, lexicon: Lexicon) -> dict[str, float]:
    """`text` is in simplified script. The candidate drops the last copy."""
    if not candidate.evidence.get("doubled") or len(candidate.original) < 2:
        return {}
    piece = simplified(candidate.original)
    first = max(candidate.start - len(piece), 0)
    return {
        "doubled_word": 1,
        "doubled_known_word": lexicon.level(piece) > 0,
        "doubled_function_word": lexicon.level(piece[0]) >= FUNCTION_WORD,
        "doubled_at_clause_start": not is_han(text[first - 1 : first]),
        "doubled_at_clause_end": not is_han(text[candidate.end : candidate.end + 1]),
        "tripled": text.endswith(piece, 0, first),
    }
