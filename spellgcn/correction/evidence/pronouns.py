"""他, 她 and 它 sound the same, and only a cue in the text tells which is meant."""

import re

from spellgcn.correction.candidate import Candidate
from spellgcn.text.han import PRONOUNS

_CUES = {
    "她": re.compile("[她妈姐妹女姑姨奶婆妻嫂娘母]|太太"),
    "他": re.compile("(?<!其)他|[爸哥弟男叔伯爷父兄]|先生|儿子|丈夫|老公"),
    "它": re.compile("(?<!其)它"),
    "牠": re.compile("牠"),
}


def of(candidate: Candidate, text: str) -> dict[str, float]:
    """A change is blind if the rest of `text`, in simplified script, does not point to the new pronoun alone."""
    for offset, old, new in candidate.substitutions:
        if {old, new} <= PRONOUNS:
            rest = text[:offset] + " " + text[offset + 1 :]
            if not _CUES[new].search(rest) or _CUES[old].search(rest):
                return {"blind_pronoun": 1}
    return {}
