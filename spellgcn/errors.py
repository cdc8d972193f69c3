"""The exception for problems that the user can fix."""

from collections.abc import Iterable
from importlib.util import find_spec


class SpellGCNError(Exception):
    """Bad input or a missing resource. The message names the place, the cause and the way out."""


def missing_extra(purpose: str, package: str, extra: str = "train") -> SpellGCNError:
    return SpellGCNError(
        f'{purpose} needs {package}, from the {extra} extra: run pip install ".[{extra}]" in a clone of SpellGCN.'
    )


def require_extra(purpose: str, packages: Iterable[str], extra: str = "train") -> None:
    """Fail at once if one of `packages` is not installed. None of them is imported."""
    if missing := next((name for name in packages if find_spec(name) is None), None):
        raise missing_extra(purpose, missing, extra)
