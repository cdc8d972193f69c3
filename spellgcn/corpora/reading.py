"""Read pairs or prose from a file, in whichever format it is."""

import re
from pathlib import Path

from spellgcn.corpora.paired_columns import parse_table
from spellgcn.corpora.pairs import Corpus
from spellgcn.corpora.records import TARGET_NAMES, Names, is_json, parse_json
from spellgcn.corpora.sgml import read_sgml
from spellgcn.corpora.sighan import INPUT_LINE, TRUTH_LINE, parse_sighan
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import LINE_END, numbered_lines, read_bytes, read_text
from spellgcn.text.han import HAN

_SGML = re.compile(rb"(\xef\xbb\xbf)?\s*(<[^<>]*>\s*){0,3}<(ESSAY|DOC)\b", re.IGNORECASE)


def read_pairs(path: Path) -> Corpus:
    """Read a SIGHAN input file with its truth file, the organisers' SGML, JSON, JSON Lines, TSV or CSV."""
    corpus = read_sgml(path) if _SGML.match(read_bytes(path)) else parse_pairs(path, read_text(path))
    if not corpus.pairs:
        notices = "".join(f" {notice}." for notice in corpus.skip_notices())
        raise SpellGCNError(f"{path} holds no sentence pairs. Give a source and its target on each line.{notices}")
    return corpus


def parse_pairs(path: Path, text: str, target_names: Names = TARGET_NAMES) -> Corpus:
    if INPUT_LINE.match(first_line(text)):
        return parse_sighan(path, text)
    if is_json(path, text):
        return parse_json(path, text, target_names)
    if is_truth(text):
        raise SpellGCNError(f"{path} is a SIGHAN truth file, which holds no sentences. Name its input file instead.")
    return parse_table(path, text, target_names)


def read_prose(path: Path) -> list[str]:
    """The lines of a plain text file that hold Chinese."""
    lines = [line.strip() for _, line in numbered_lines(read_text(path)) if HAN.search(line)]
    if not lines:
        raise SpellGCNError(f"{path} holds no Chinese text. Give plain text, with one passage on each line.")
    return lines


def is_truth(text: str) -> bool:
    """Whether the text starts like a SIGHAN truth file, in which no field is longer than a number or a character."""
    match = TRUTH_LINE.fullmatch(first_line(text))
    return match is not None and not re.search(f"{HAN.pattern}{{2}}", match[3])


def is_truth_file(path: Path) -> bool:
    return not _SGML.match(read_bytes(path)) and is_truth(read_text(path))


def first_line(text: str) -> str:
    return LINE_END.split(text.lstrip(), maxsplit=1)[0]
