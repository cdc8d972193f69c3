"""The exception for problems that the user can fix."""


class SpellGCNError(Exception):
    """Bad input or a missing resource. The message names the place, the cause and the way out."""


def missing_extra(purpose: str, package: str, extra: str = "train") -> SpellGCNError:
    return SpellGCNError(
        f'{purpose} needs {package}, from the {extra} extra: run pip install ".[{extra}]" in a clone of SpellGCN.'
    )
