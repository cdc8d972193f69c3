"""A word that stands twice is mostly a slip. But 一点一点 is meant, and so is a heading that runs into its text."""

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.lexicon import FUNCTION_WORD, LONGEST_WORD, Lexicon
from spellgcn.text.han import is_han, simplified
from spellgcn.text.reduplication import may_stand_twice


def of(candidate: Candidate, text: str, lexicon: Lexicon) -> dict[str, float]:
    """`text` is in simplified script. The candidate drops the last copy."""
    if not candidate.evidence.get("doubled") or len(candidate.original) < 2:
        return {}
    piece = simplified(candidate.original)
    first = max(candidate.start - len(piece), 0)
    is_tripled = text.endswith(piece, 0, first)
    is_insisted = is_tripled or text.startswith(f"再{piece}", candidate.end)
    longer = (text[candidate.start : end] for end in range(candidate.end + 1, candidate.start + LONGEST_WORD + 1))
    starts_a_word = any(word != piece and lexicon.level(word) for word in longer)  # As in 劳工保险保险人.
    return {
        "doubled_word": 1,
        "doubled_known_word": lexicon.level(piece) > 0,
        "doubled_function_word": lexicon.level(piece[0]) >= FUNCTION_WORD,
        "doubled_at_clause_start": not is_han(text[first - 1 : first]),
        "doubled_at_clause_end": not is_han(text[candidate.end : candidate.end + 1]),
        "tripled": is_tripled,
        "doubled_on_purpose": may_stand_twice(piece) or is_insisted or starts_a_word,
    }
