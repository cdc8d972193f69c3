"""What every entry point does around its command."""

import io
import logging
import os
import sys
from collections.abc import Callable

from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr

FAILURE = 2
INTERRUPTED = 130
BROKEN_PIPE = 141


def run_command(command: Callable[[], int | None]) -> int:
    """Run `command` with UTF-8 output and notices on standard error, and turn a user's problem into one line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    log, handler = logging.getLogger("spellgcn"), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        status = command()
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as head, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except (SpellGCNError, OSError) as error:
        print(tr("error: {error}", error=_worded(error)), file=sys.stderr)
        return FAILURE
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        log.removeHandler(handler)
    return status or 0


def _worded(error: SpellGCNError | OSError) -> str:
    if isinstance(error, SpellGCNError):
        return str(error)
    return f"{error.filename}: {cause_of(error)}" if error.filename else cause_of(error)
