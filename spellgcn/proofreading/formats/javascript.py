"""The comments and strings of JavaScript and TypeScript.

A lexer won't do: only a parser can tell a regular expression from a division, or the text of JSX from code.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from spellgcn.proofreading.document import OPAQUE, Piece, Span
from spellgcn.proofreading.formats import tags
from spellgcn.proofreading.formats.html import decoded
from spellgcn.proofreading.formats.strings import unbackslashed

if TYPE_CHECKING:
    from tree_sitter import Language, Node

GRAMMARS = {
    "javascript": ("javascript", "tsx"),
    "jsx": ("javascript", "tsx"),
    "typescript": ("typescript", "tsx"),
    "tsx": ("tsx",),
}
"""By language, those that are tried. The second is for Flow's types, or for JSX in a Vue component."""
_NAMING = ("import_statement", "export_statement", "literal_type", "subscript_expression", "switch_case")
"""A string directly in one of these names something."""


class SourceParts(NamedTuple):
    comments: Sequence[Span]
    literals: Sequence[Span]
    strings: Iterable[Iterable[Piece]]
    """The content of the literals that may be prose."""
    is_parsed: bool = True
    """If the syntax has a fault, what looks like a comment may be none."""


def javascript_parts(text: str, language: str) -> SourceParts:
    from tree_sitter import Parser

    source = text.encode("utf-8", "replace")
    for name in GRAMMARS[language]:
        if not (root := Parser(_grammar(name)).parse(source).root_node).has_error:
            break
    comments, literals, parents = [], [], []
    waiting = [(root, root)]
    while waiting:  # A query, or asking a node for its parent, takes quadratic time in a deep tree.
        node, parent = waiting.pop()
        if node.type == "comment":
            comments.append(node)
        elif node.type in ("string", "template_string", "jsx_text"):
            literals.append(node)
            parents.append(parent)
        waiting += ((child, node) for child in reversed(node.named_children))
    holes = (child for node in literals if node.type == "template_string" for child in node.children)
    offsets = _offsets(source, (*comments, *literals, *holes))

    def span(node: "Node") -> Span:
        return offsets[node.start_byte], offsets[node.end_byte]

    def content(node: "Node") -> Iterator[Piece]:
        start, end = span(node)
        if node.type == "jsx_text":
            yield from decoded(Piece(text[start:end], start))
            return
        start += 1
        for first, last in (span(child) for child in node.children if child.type == "template_substitution"):
            yield from (*unbackslashed(text, start, first), Piece(OPAQUE))
            start = last
        yield from unbackslashed(text, start, end - 1)

    strings = (content(node) for node, parent in zip(literals, parents, strict=True) if not _is_name(node, parent))
    examples = [span(node) for node in literals]
    return SourceParts([span(node) for node in comments], examples, strings, not root.has_error)


def _is_name(literal: "Node", parent: "Node") -> bool:
    """Whether the program depends on the text, as on a key, or shows it as code."""
    if parent.type in _NAMING or literal == parent.child_by_field_name("key"):
        return True
    if literal.type == "template_string":  # A tag makes it CSS, SQL or the like.
        return parent.type == "call_expression"
    if literal.type == "jsx_text" and (tag := parent.child_by_field_name("open_tag")):
        name = (tag.text or b"").decode().strip("<>").split(maxsplit=1)[:1]
        return not tags.CODE.isdisjoint(name) or (name == ["option"] and b"value=" not in (tag.text or b""))
    operator = parent.child_by_field_name("operator")
    return operator is not None and operator.type in ("==", "===", "!=", "!==", "in")


def _offsets(source: bytes, nodes: Iterable["Node"]) -> dict[int, int]:
    """The offset in characters of each byte at which a node starts or ends."""
    offsets, done, length = {}, 0, 0
    for edge in sorted({edge for node in nodes for edge in node.byte_range}):
        length += len(source[done:edge].decode())
        offsets[edge], done = length, edge
    return offsets


@cache
def _grammar(name: str) -> "Language":
    import tree_sitter_javascript
    import tree_sitter_typescript
    from tree_sitter import Language

    loaders = {
        "javascript": tree_sitter_javascript.language,
        "typescript": tree_sitter_typescript.language_typescript,
        "tsx": tree_sitter_typescript.language_tsx,
    }
    return Language(loaders[name]())
