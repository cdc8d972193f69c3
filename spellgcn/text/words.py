"""Chinese words, from jieba's dictionary."""

import logging
import warnings
from functools import cache, lru_cache
from typing import Any, NamedTuple

from spellgcn.text.han import HAN


class Word(NamedTuple):
    frequency: int
    tag: str
    """The part of speech: n for a noun, v for a verb, a for an adjective, and so on, with letters for subclasses."""

    @property
    def is_name(self) -> bool:
        return self.tag.startswith("nr")


@cache
def dictionary() -> dict[str, Word]:
    """The simplified words that are made of Han characters."""
    with _jieba().get_dict_file() as file:
        rows = [line.split() for line in file.read().decode("utf-8").splitlines()]
    return {text: Word(int(count), tag) for text, count, tag in rows if not HAN.sub("", text)}


@lru_cache(maxsize=1)  # Training asks twice for each passage.
def segment(text: str) -> tuple[tuple[str, int], ...]:
    """The words of simplified `text`, each with its offset. Unknown ones, mostly names, come out whole."""
    return tuple((word, start) for word, start, _ in _tokenizer().tokenize(text))


@cache
def _jieba() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It imports pkg_resources, and its patterns have stray escapes.
        import jieba

    jieba.setLogLevel(logging.WARNING)
    return jieba


@cache
def _tokenizer() -> Any:
    # Left to itself, jieba would unmarshal a cache file from the shared temporary folder.
    tokenizer = _jieba().Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer
