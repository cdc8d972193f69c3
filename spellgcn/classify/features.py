"""A classifier's link to its encoder, which is small enough to save, pickle and copy with the classifier."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.classify import tokens
from spellgcn.classify.encoders import TextEncoder, open_encoder
from spellgcn.classify.fitting import InputError
from spellgcn.classify.pretrained import name_for_language
from spellgcn.errors import SpellGCNError

EncoderSetting = str | os.PathLike[str] | None
LENGTH = 2
"""Of a document's features, beside edges of length 1. It was chosen on validation rows."""


class EncoderLink(NamedTuple):
    setting: str
    """As the user gave it for training."""
    name: str
    """A Hub name, or the absolute path of a folder."""
    revision: str | None
    digest: str

    def open(self, setting: EncoderSetting) -> TextEncoder:
        """A `setting` that has changed since training says where the encoder is now."""
        moved = setting is not None and os.fspath(setting) not in (self.setting, "auto", self.name)
        encoder = open_encoder(os.fspath(setting or "")) if moved else open_encoder(self.name, self.revision)
        if encoder.digest != self.digest:
            raise SpellGCNError(
                f"{encoder.folder} holds other weights than those that this classifier was trained with. "
                f"Name a copy of {self.name}{f' at {self.revision}' if self.revision else ''} as the encoder."
            )
        return encoder


def link_encoder(setting: Any, texts: Sequence[str]) -> EncoderLink | None:
    if setting is None:
        return None
    if not isinstance(setting, str | os.PathLike) or not os.fspath(setting):
        raise InputError(f"The setting encoder must be a Hub name, a folder, 'auto' or None, not {setting!r:.40}.")
    name = given = os.fspath(setting)
    if setting == "auto":
        name = name_for_language([tokens.words(text) for text in texts[:: 1 + len(texts) // 1000]])
    encoder = open_encoder(name)
    if Path(name).expanduser().is_dir():
        return EncoderLink(given, str(encoder.folder), None, encoder.digest)
    return EncoderLink(given, name, encoder.folder.name, encoder.digest)


def standardiser(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Two rows, a centre and a scale, that give `vectors` a mean of 0 and a root mean square length of `LENGTH`.

    Encoders differ widely in how much of a vector all texts share, and this makes one set of rates suit them all.
    """
    centre = vectors.mean(axis=0)
    return np.stack([centre, np.full_like(centre, LENGTH / np.sqrt(vectors.var(axis=0).sum() + 1e-6))])
