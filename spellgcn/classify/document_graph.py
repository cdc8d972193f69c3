"""The graph of one document's content words, for the hybrid network."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from textblob.en.taggers import PatternTagger

from spellgcn.gcn.pooling import Graphs
from spellgcn.text.han import HAN
from spellgcn.text.words import dictionary

# The first letters of Penn's tags and of jieba's. Its i, l and j are idioms, set phrases and abbreviations.
_CONTENT_TAGS = ("NN", "VB", "JJ", "FW", "n", "v", "a", "i", "l", "j")
_ADVERB_TAGS = ("RB", "d")
_TURNS = frozenset(("n't", "no", "but", "without", "没有", "但", "但是"))


class DocumentGraph(NamedTuple):
    nodes: list[str]
    """Distinct words, in the order of their first use."""
    edges: NDArray[np.int32]
    """[2, n_edges], in both directions."""


def document_graph(
    words: Sequence[str], is_known: Callable[[str], bool], *, window: int, max_nodes: int, adverbs: bool
) -> DocumentGraph:
    """Join the content words that share a window, which slides over those words alone."""
    index: dict[str, int] = {}
    sequence = []
    for word in words:
        if word in index or (len(index) < max_nodes and _is_content(word, adverbs) and is_known(word)):
            sequence.append(index.setdefault(word, len(index)))
    joined = np.zeros((len(index), len(index)), bool)
    for distance in range(1, min(window, len(sequence))):
        joined[sequence[:-distance], sequence[distance:]] = True
    np.fill_diagonal(joined, False)
    return DocumentGraph(list(index), np.array((joined | joined.T).nonzero(), np.int32))


def join(documents: Sequence[DocumentGraph]) -> Graphs:
    sizes = np.array([len(document.nodes) for document in documents])
    starts = np.cumsum(sizes) - sizes
    rows, columns = np.hstack([document.edges + start for document, start in zip(documents, starts, strict=True)])
    return Graphs(sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(sizes.sum(),) * 2), sizes)


@lru_cache(maxsize=100_000)
def _is_content(word: str, adverbs: bool) -> bool:
    """A noun, verb or adjective, by the word's usual part of speech. An unknown word is taken for a noun."""
    if word in _TURNS:
        return adverbs
    if HAN.match(word):
        tag = dictionary()[word].tag if word in dictionary() else "n"
    else:
        tag = PatternTagger().tag(word, tokenize=False)[0][1]
    return tag.startswith(_CONTENT_TAGS) or (adverbs and tag.startswith(_ADVERB_TAGS))
