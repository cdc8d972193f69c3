"""The exception for problems that the user can fix."""

from collections.abc import Iterable
from contextvars import ContextVar
from importlib.util import find_spec

from spellgcn.messages import tr

is_for_page = ContextVar("is_for_page", default=False)
"""Whether messages go to the review page, whose reader has no command line."""


class SpellGCNError(Exception):
    """Bad input or a missing resource. The message names the place, the cause and the way out."""


def cause_of(error: OSError) -> str:
    """The system's own words for what went wrong, in the reader's language."""
    return tr(error.strerror or str(error))


def way_out(in_shell: str, on_page: str) -> str:
    """The advice that the message's reader can follow."""
    return on_page if is_for_page.get() else in_shell


def missing_extra(purpose: str, package: str, extra: str = "train") -> SpellGCNError:
    return SpellGCNError(
        way_out(
            tr(
                "{purpose} needs {package}, from the {extra} extra: "
                'run pip install ".[{extra}]" in a clone of SpellGCN.',
                purpose=purpose,
                package=package,
                extra=extra,
            ),
            tr(
                "{purpose} needs {package}, which this server lacks. Ask whoever runs it to add the {extra} extra.",
                purpose=purpose,
                package=package,
                extra=extra,
            ),
        )
    )


def require_extra(purpose: str, packages: Iterable[str], extra: str = "train") -> None:
    """Fail at once if one of `packages` is not installed. None of them is imported."""
    if missing := next((name for name in packages if find_spec(name) is None), None):
        raise missing_extra(purpose, missing, extra)
