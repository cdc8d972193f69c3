"""Messages that other code words, listed so that they stay in the catalogue."""

from spellgcn.messages import tr_later

ARGPARSE = (
    tr_later("usage: "),
    tr_later("positional arguments"),
    tr_later("options"),
    tr_later("show this help message and exit"),
    tr_later("%(prog)s: error: %(message)s\n"),
    tr_later("argument %(argument_name)s: %(message)s"),
    tr_later("the following arguments are required: %s"),
    tr_later("unrecognized arguments: %s"),
    tr_later("ambiguous option: %(option)s could match %(matches)s"),
    tr_later("not allowed with argument %s"),
    tr_later("ignored explicit argument %r"),
    tr_later("expected one argument"),
    tr_later("expected at least one argument"),
    tr_later("invalid %(type)s value: %(value)r"),
    tr_later("invalid choice: %(value)r (choose from %(choices)s)"),
)
SYSTEM = (
    tr_later("No such file or directory"),
    tr_later("Permission denied"),
    tr_later("Operation not permitted"),
    tr_later("Is a directory"),
    tr_later("Not a directory"),
    tr_later("File exists"),
    tr_later("File name too long"),
    tr_later("File too large"),
    tr_later("Invalid argument"),
    tr_later("Too many levels of symbolic links"),
    tr_later("Read-only file system"),
    tr_later("No space left on device"),
    tr_later("Disk quota exceeded"),
    tr_later("Input/output error"),
    tr_later("Address already in use"),
)
"""The C library's, for the errors that a writer is likely to meet."""
SIMILAR = (
    tr_later("sound"),
    tr_later("same syllable and tone"),
    tr_later("same syllable"),
    tr_later("shared reading"),
    tr_later("fuzzy sound"),
    tr_later("one letter apart"),
    tr_later("shape"),
    tr_later("same phonetic component"),
    tr_later("similar outline"),
    tr_later("similar parts"),
)
"""The names that model folders store for the graphs and their relations, which `spellgcn similar` shows."""
