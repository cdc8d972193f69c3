"""The plain classifier that a graph has to beat."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from spellgcn.classify.base import TextClassifier
from spellgcn.classify.features import EncoderSetting, link_encoder
from spellgcn.classify.fitting import Epoch, Indices, InputError
from spellgcn.classify.saving import Saved
from spellgcn.text.han import HAN


class LinearBaseline(TextClassifier):
    """A linear SVM on sublinear TF-IDF: of words, or of characters and their pairs if a tenth of the text is Chinese.

    With an `encoder`, its features stand beside those. Its probabilities are a softmax of the margins, and are not
    calibrated.
    """

    def __init__(self, *, encoder: EncoderSetting = None) -> None:
        self.encoder = encoder

    def margins(self, texts: list[str]) -> NDArray[np.floating]:
        """[n_texts, n_classes]"""
        return self._score(texts)[0]

    def _fit(self, texts: list[str], targets: Indices) -> list[Epoch]:
        self._by_character = 10 * sum(len(HAN.findall(text)) for text in texts) > sum(map(len, texts))
        self._vectoriser = self._new_vectoriser(None)
        try:
            features = self._vectoriser.fit_transform(texts)
        except ValueError as error:
            raise InputError("The texts hold no word of two or more letters. Check the text column.") from error
        self.encoder_ = link_encoder(self.encoder, texts)
        cost = 0.3 if self.encoder_ and not self._by_character else 1.0  # Chosen on validation rows.
        machine = LinearSVC(C=cost, random_state=0).fit(self._joined(features, texts), targets)
        self._weights, self._bias = machine.coef_.T.astype(np.float32), machine.intercept_
        return []

    def _score(self, texts: list[str]) -> tuple[NDArray[np.floating], NDArray[np.bool_]]:
        features = self._vectoriser.transform(texts)
        known = self._or_readable(np.diff(features.indptr) > 0, texts)
        margins = self._joined(features, texts) @ self._weights + self._bias
        return (np.hstack([-margins, margins]) if margins.shape[1] == 1 else margins), known

    def _joined(self, features: sparse.csr_array, texts: list[str]) -> sparse.csr_array:
        if not self.encoder_:
            return features
        return sparse.hstack([features, self.encoder_.open(self.encoder).encode(texts)], format="csr")

    def _to_saved(self) -> Saved:
        record = {"terms": self._vectoriser.get_feature_names_out().tolist(), "by_character": self._by_character}
        return Saved(record, {"idf": self._vectoriser.idf_, "weights": self._weights, "bias": self._bias})

    def _from_saved(self, saved: Saved) -> None:
        self._by_character = saved.record["by_character"]
        self._vectoriser = self._new_vectoriser(saved.record["terms"])
        self._vectoriser.idf_, self._weights, self._bias = (saved.arrays[name] for name in ("idf", "weights", "bias"))

    def _new_vectoriser(self, terms: list[str] | None) -> TfidfVectorizer:
        analyser, lengths = ("char", (1, 2)) if self._by_character else ("word", (1, 1))
        return TfidfVectorizer(sublinear_tf=True, analyzer=analyser, ngram_range=lengths, vocabulary=terms)
