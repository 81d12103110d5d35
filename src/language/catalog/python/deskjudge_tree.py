"""Walks syntax trees. The `ast` module does too, but importing it takes longer than all the rest of a build."""

from __future__ import annotations

from _ast import AST, PyCF_ONLY_AST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _ast import Module


def parse(text: str, name: str) -> Module:
    return compile(text, name, "exec", PyCF_ONLY_AST, dont_inherit=True)  # type: ignore[return-value]


def children(node: AST) -> list[AST]:
    found = []
    for field in node._fields:
        value = getattr(node, field, None)
        if isinstance(value, AST):
            found.append(value)
        elif isinstance(value, list):
            found += [item for item in value if isinstance(item, AST)]
    return found


def walk(*roots: AST) -> list[AST]:
    """These nodes and all below them."""
    nodes = list(roots)
    # The list grows while it is walked.
    for node in nodes:
        nodes += children(node)
    return nodes
