"""Turns LeetCode notation into a function's arguments, and its result back. Nothing recurses over nodes."""

from __future__ import annotations

import marshal
from collections.abc import Iterable, Mapping
from itertools import chain
from numbers import Integral, Number, Real
from typing import Any

# An array of no more items than this is quicker to convert than to examine.
FEW = 8


class Invalid(Exception):
    """A result that cannot be written as the type that it should have."""


class TreeNode:
    def __init__(self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val, self.left, self.right = val, left, right


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val, self.next = val, next


NODES: dict[str, Any] = {"TreeNode": TreeNode, "ListNode": ListNode}


def node_classes(names: dict[str, Any]) -> dict[str, Any]:
    """The submission's own node classes where they work like LeetCode's, so that `isinstance` holds."""
    classes = dict(NODES)
    for name, supplied in NODES.items():
        own = names.get(name, supplied)
        try:
            if own is not supplied and own.__hash__ and vars(supplied(1)).items() <= vars(own(1)).items():
                classes[name] = own
        except (AttributeError, TypeError):
            continue
    return classes


def decode(value: Any, kind: str, nodes: dict[str, Any]) -> Any:
    if "Node" not in kind:
        return value
    if kind.endswith("[]"):
        return [decode(item, kind[:-2], nodes) for item in value]
    make = nodes[kind]
    made = [None if label is None else make(label) for label in value]
    if kind == "ListNode":
        for node, following in zip(made, made[1:]):
            node.next = following  # type: ignore[union-attr]
    else:
        children = iter(made[1:])
        for node in made:
            if node is not None:
                node.left, node.right = next(children, None), next(children, None)
    return made[0] if made else None


def is_plain(value: Any, kind: str) -> bool:
    """Whether `json` can write an array as it stands. It is told level by level, without a step of Python per item."""
    items = [value]
    for _ in range(kind.count("[]")):
        if not {list, tuple}.issuperset(map(type, items)):
            return False
        items = list(chain.from_iterable(items))
    allowed = {bool} if kind.startswith("bool") else {int, float, str, type(None)}
    return "Node" not in kind and allowed.issuperset(map(type, items))


def encode(value: Any, kind: str, copy: bool = False) -> Any:
    """A value for `json`. One of the wrong type passes through, for the judge to name."""
    if value is None or type(value) is int and kind == "int":
        return value
    if type(value) is list and len(value) > FEW and kind.endswith("[]") and is_plain(value, kind):
        return marshal.loads(marshal.dumps(value)) if copy else value
    if kind.endswith("[]") and isinstance(value, Iterable) and not isinstance(value, (str, Mapping)):
        inner = kind[:-2]
        return [encode(item, inner, copy) for item in value]
    if kind in ("TreeNode", "ListNode"):
        try:
            return encode_tree(value) if kind == "TreeNode" else encode_list(value)
        except AttributeError:
            if isinstance(value, list) and not value:
                return value
            raise Invalid(f"the result is not a {kind}, or holds something that is not") from None
    if kind == "bool" and (type(value).__name__.startswith("bool") or isinstance(value, int) and value in (0, 1)):
        return bool(value)
    if isinstance(value, (str, float)):
        return value
    if isinstance(value, (int, Integral)):
        return int(value)
    if isinstance(value, Real):
        return float(value)
    if kind == "double" and isinstance(value, Number) and not isinstance(value, complex):
        return float(value)  # type: ignore[arg-type]
    raise Invalid(f"the result holds a {type(value).__name__} where it should have the type {kind}")


def encode_list(node: Any) -> list[Any]:
    labels, seen = [], {}
    while node is not None:
        if id(node) in seen:
            raise Invalid(f"the returned list has a cycle: it comes back to the node with value {node.val}")
        seen[id(node)] = node
        labels.append(encode(node.val, "int"))
        node = node.next
    return labels


def encode_tree(root: Any) -> list[Any]:
    refuse_cycle(root)
    level_order = [root]
    for node in level_order:
        if node is not None:
            level_order += (node.left, node.right)
    return [None if node is None else encode(node.val, "int") for node in level_order]


def refuse_cycle(root: Any) -> None:
    """A subtree may be shared, but no node may lie below itself."""
    on_path: dict[int, bool] = {}
    pending = [(root, True)]
    while pending:
        node, entering = pending.pop()
        if not entering:
            on_path[id(node)] = False
        elif on_path.get(id(node)):
            raise Invalid(f"the returned tree has a cycle: it comes back to the node with value {node.val}")
        elif node is not None and id(node) not in on_path:
            on_path[id(node)] = True
            pending += ((node, False), (node.left, True), (node.right, True))
