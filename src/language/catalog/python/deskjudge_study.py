"""Works out at build time all that the driver of a function needs to know."""

from __future__ import annotations

import _ast as ast

from deskjudge_sharing import needs_if_contained
from deskjudge_steps import split
from deskjudge_tree import parse, walk
from deskjudge_values import parse as parse_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any


def study(text: str, code: CodeType, signature: str, has_helpers: bool) -> tuple[dict[str, Any], Any, Any]:
    """The plan with its definitions compiled, the file's steps, and what the file uses if it keeps to itself."""
    plan, tree = parse_json(signature), parse(text, code.co_filename)
    needs = None if has_helpers else needs_if_contained(tree)
    definitions = parse(plan["definitions"], "<string>")
    if needs and not plan["supplied"]:
        # Each case makes these classes anew, and such a file can reach one only by its name.
        wanted = names_in(tree) | {record["name"] for record in plan["records"]}
        definitions.body = [it for it in definitions.body if not isinstance(it, ast.ClassDef) or it.name in wanted]
    plan["definitions"] = compile(definitions, "<string>", "exec", dont_inherit=True)
    return plan, split(tree, code), needs


def names_in(tree: ast.Module) -> set[str]:
    return {node.id for node in walk(tree) if isinstance(node, ast.Name)}
