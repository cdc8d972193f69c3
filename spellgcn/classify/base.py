"""The scikit-learn interface that the text classifiers share."""

import hashlib
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from spellgcn.classify import saving
from spellgcn.classify.features import EncoderLink
from spellgcn.classify.fitting import Epoch, Indices, InputError, encode_labels, require_fitted
from spellgcn.classify.saving import Saved

Status = Literal["ok", "empty", "unknown words"]
TEXTS_AT_ONCE = 2048


class TextClassifier(ClassifierMixin, BaseEstimator, ABC):
    """A text with no known word keeps its row, and gets the classes' shares of the training set as probabilities."""

    classes_: NDArray[Any]
    class_shares_: NDArray[np.float64]
    history_: list[Epoch]
    encoder_: EncoderLink | None = None
    training_digest_: str
    """The same for classifiers that were fitted on the same texts and labels."""

    def fit(self, texts: Iterable[str], labels: Iterable[Any]) -> Self:
        documents, targets = self._start_fit(texts, labels)
        self.history_ = self._fit(documents, targets)
        return self

    def predict(self, texts: Iterable[str]) -> NDArray[Any]:
        best = self.predict_proba(texts).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, texts: Iterable[str]) -> NDArray[np.float64]:
        """[n_texts, n_classes], in the order of `classes_`."""
        return self.predict_with_status(texts)[0]

    def predict_with_status(self, texts: Iterable[str]) -> tuple[NDArray[np.float64], list[Status]]:
        """The probabilities, and for each text whether they rest on any of its words."""
        self._require_fitted()
        remaining, parts = iter(check_texts(texts)), [np.empty((0, len(self.classes_)))]
        statuses: list[Status] = []
        while batch := list(islice(remaining, TEXTS_AT_ONCE)):
            scores, known = self._score(batch)
            parts.append(np.where(known[:, None], softmax(scores.astype(np.float64), axis=1), self.class_shares_))
            for text, is_known in zip(batch, known, strict=True):
                statuses.append("ok" if is_known else "unknown words" if text.strip() else "empty")
        return np.concatenate(parts), statuses

    def was_trained_on(self, texts: Iterable[str]) -> NDArray[np.bool_]:
        self._require_fitted()
        return np.isin(_keys(check_texts(texts)), self._training_keys)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write a folder that `load` opens. A classifier that is already there is replaced."""
        self._require_fitted()
        own = self._to_saved()
        record = {
            "class_shares": self.class_shares_.tolist(),
            "encoder": self.encoder_,
            "training_digest": self.training_digest_,
        }
        saving.write(folder, self, Saved(record | own.record, own.arrays | {"training_keys": self._training_keys}))

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> Self:
        with saving.opened(folder, cls) as (model, saved):
            record = saved.record
            model.class_shares_, model.training_digest_ = np.array(record["class_shares"]), record["training_digest"]
            model.encoder_ = record["encoder"] and EncoderLink(*record["encoder"])
            model._training_keys = saved.arrays.pop("training_keys")
            model._from_saved(saved)
        return model

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "history_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _start_fit(self, texts: Iterable[str], labels: Iterable[Any]) -> tuple[list[str], Indices]:
        self.__dict__.pop("history_", None)  # A fit that fails must not leave half of the one before.
        documents, (self.classes_, targets) = check_texts(texts), encode_labels(labels)
        if len(documents) != len(targets):
            raise InputError(f"There are {len(documents)} texts but {len(targets)} labels. Give one for each text.")
        self.class_shares_ = np.bincount(targets) / len(targets)
        self.training_digest_ = hashlib.sha256(ascii((documents, self.classes_[targets].tolist())).encode()).hexdigest()
        self._training_keys = _keys(documents)
        return documents, targets

    def _require_fitted(self) -> None:
        require_fitted(self)

    def _or_readable(self, known: NDArray[np.bool_], texts: list[str]) -> NDArray[np.bool_]:
        """An encoder knows words that the training texts lacked."""
        if not self.encoder_ or known.all():
            return known
        encoder = self.encoder_.open(self.get_params()["encoder"])
        return np.array([is_known or encoder.can_read(text) for is_known, text in zip(known, texts, strict=True)])

    @abstractmethod
    def _fit(self, texts: list[str], targets: Indices) -> list[Epoch]: ...

    @abstractmethod
    def _score(self, texts: list[str]) -> tuple[NDArray[np.floating], NDArray[np.bool_]]:
        """Each class's logit, and whether each text has a known word."""

    @abstractmethod
    def _to_saved(self) -> Saved: ...

    @abstractmethod
    def _from_saved(self, saved: Saved) -> None: ...


def _keys(texts: list[str]) -> NDArray[np.int64]:
    return np.frombuffer(b"".join(hashlib.sha256(ascii(text).encode()).digest()[:8] for text in texts), "<i8")


def check_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes | Mapping) or getattr(texts, "ndim", 1) != 1 or not isinstance(texts, Iterable):
        raise InputError(f"Expected a list or one column of texts, not a {type(texts).__name__}. For one, pass [text].")
    listed = list(texts)
    for index, text in enumerate(listed):
        if not isinstance(text, str):
            raise InputError(f'Text {index} is {text!r:.40}, not a string. Pass "" for a missing one.')
    return [str(text) for text in listed]
