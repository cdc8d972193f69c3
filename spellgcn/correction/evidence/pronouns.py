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
_DESCRIPTION = re.compile("们?[也就还才都只正]?(?:是|成为|成了)[^，。；！？,;!?]*")
"""What follows a pronoun and says who that is."""


def of(candidate: Candidate, text: str) -> dict[str, float]:
    """A change is blind if the rest of `text`, in simplified script, does not point to the new pronoun alone.

    A person who is named after the pronoun is mostly someone else, as in 他太太 and 他扶着外婆.
    """
    for offset, old, new in candidate.substitutions:
        if {old, new} <= PRONOUNS:
            before, after = text[:offset], text[offset + 1 :]
            description = found[0] if (found := _DESCRIPTION.match(after)) else ""
            is_blind = not _CUES[new].search(f"{before} {description}") or _CUES[old].search(f"{before} {after}")
            changes_sex = {old, new} == {"他", "她"}
            return {
                "blind_pronoun": bool(is_blind),
                "pronoun_changes_sex": changes_sex,
                "pronoun_for_thing": new == "它",
                "plural_pronoun": after.startswith("们"),
            }
    return {}
