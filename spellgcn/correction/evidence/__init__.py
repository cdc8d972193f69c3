"""Each file gives one sort of evidence about a candidate, as numbers by name.

Rankers store their weights by these names. New evidence needs no new format, but a name must keep its meaning.
"""

LOWEST_SCORE = -16.0
"""Log-probabilities are cut off here, where their differences stop meaning anything."""
