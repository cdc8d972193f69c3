"""How far proposers look. A ranker stores the reach that it was fitted with."""

from typing import NamedTuple


class Reach(NamedTuple):
    """Each is a least gain in the first pass, in nats: the log-odds of the change against the text as it stands.

    The defaults propose only what the network itself prefers. Every step down costs more masked checks.
    """

    character: float = 0.0
    option: float = -99.0
    """Of the other characters for the same place, against the best of them."""
    word: float = 99.0
    """Of a dictionary word, summed over the characters that change."""
    customary: float = 99.0
    gap: float = 0.0
    slip: float = 0.0
    """Of dropping or swapping characters."""
    plain_slip: float = 0.0
    """Of dropping a doubling, or of a swap that makes a word."""
    look_width: int = 25
    """No gain, but the number of tokens that a masked look reads."""
    least_doubt: float = 0.12
    most_doubt: float = 0.85
    """No gains either. A reading gets a look only if its probability without one lies between these."""
