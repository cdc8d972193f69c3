"""What each HTML element means for the prose around it, in HTML and in Markdown."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


INLINE = _names("a abbr b bdi bdo big cite del dfn em font i ins mark q rb ruby s small span strike strong time u wbr")
"""A sentence is read straight through these. Any element that is in no set stands in the sentence like a word."""
BLOCKS = _names(
    "address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 head header hr html label legend li main nav ol option p section select "
    "summary table tbody td tfoot th thead title tr ul"
)
CODE_BLOCKS = _names("pre script style textarea")
CODE = CODE_BLOCKS | _names("code kbd math samp tt var")
GLOSSES = _names("rp rt")
