"""Builds nodes from the judge's tables, and writes back those that can be reached. Nothing recurses over nodes."""

from __future__ import annotations

from itertools import islice, repeat

from deskjudge_values import Invalid, encode, entries, is_sequence, map_kinds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LINKS = ("link", "links")


class NestedInteger:
    """An integer, or a list of its like."""

    def __init__(self, value: int | None = None) -> None:
        self._integer = value
        self._list: list[NestedInteger] = []

    def isInteger(self) -> bool:
        return self._integer is not None

    def getInteger(self) -> int | None:
        return self._integer

    def setInteger(self, value: int) -> None:
        self._integer, self._list = value, []

    def add(self, elem: NestedInteger) -> None:
        self._integer = None
        self._list.append(elem)

    def getList(self) -> list[NestedInteger]:
        return self._list

    def __repr__(self) -> str:
        return repr(self._integer if self.isInteger() else self._list)


class Table:
    """The nodes of one record that a request holds."""

    def __init__(self, record: dict[str, Any], columns: list[Any], supplied: Any) -> None:
        self.name, self.fields, self.is_nested = record["name"], record["fields"], record["nested"]
        self.is_plain, self.supplied = record["plain"], supplied
        self.columns = [resolve(column, f"{holds}[]", []) for (_, holds), column in zip(self.fields, columns)]
        self.origins: dict[int, int] = {}
        # It ends with None, which is what the link -1 leads to.
        self.nodes: list[Any] = self.build_nested() if self.is_nested else self.build(supplied, len(columns))

    def build_nested(self) -> list[Any]:
        nodes = [NestedInteger(value if is_integer else None) for is_integer, value, _ in zip(*self.columns)]
        for node, items in zip(nodes, self.columns[2]):
            node.getList().extend([nodes[item] for item in items])
        return [*nodes, None]

    def constructor_columns(self, count: int) -> list[Any]:
        """What a constructor with `count` parameters gets. Links are set afterwards."""
        return [
            repeat(None, len(column)) if holds in LINKS else column
            for (_, holds), column in zip(self.fields[:count], self.columns)
        ]

    def build(self, make: Any, count: int) -> list[Any]:
        if self.is_plain:
            names = [name for name, _ in self.fields]
            return [*(dict(zip(names, cells)) for cells in zip(*self.columns)), None]
        nodes = list(map(make, *self.constructor_columns(count))) if count else [make() for _ in self.columns[0]]
        nodes.append(None)
        for (name, holds), column in zip(self.fields, self.columns):
            if holds == "link":
                for node, link in zip(nodes, column):
                    setattr(node, name, nodes[link])
            elif holds == "links":
                for node, links in zip(nodes, column):
                    setattr(node, name, [nodes[link] for link in links])
            elif make is not self.supplied:
                for node, value in zip(nodes, column):
                    setattr(node, name, value)
        return nodes

    def adopt(self, own: Any) -> bool:
        """Builds the nodes anew from the file's own class if it works like LeetCode's, so that `isinstance` holds."""
        is_fixed = self.is_nested or self.is_plain or not self.columns[0]
        if own is self.supplied or is_fixed or not getattr(own, "__hash__", None):
            return False
        for count in (*range(1, len(self.fields) + 1), 0):
            try:
                sample = own(*[next(iter(column)) for column in self.constructor_columns(count)])
                for name, _ in self.fields:
                    setattr(sample, name, getattr(sample, name))
            except Exception:  # The class may have nothing but its name in common with LeetCode's.
                continue
            prints_plainly = isinstance(own, type) and all("__repr__" not in vars(it) for it in own.__mro__[:-1])
            if prints_plainly and "__repr__" in vars(self.supplied):
                own.__repr__ = self.supplied.__repr__
            self.release()
            self.nodes = self.build(own, count)
            return True
        return False

    def release(self) -> None:
        """Frees the nodes, though they link to each other, so that the next ones take no more memory."""
        for name, holds in self.fields:
            if holds in LINKS:
                for node in self.nodes[:-1]:
                    setattr(node, name, None)
        self.nodes = []

    def origins_of(self, nodes: list[Any]) -> list[int]:
        if not self.origins:
            self.origins = dict(zip(map(id, self.nodes), range(len(self.nodes))))
        return list(map(self.origins.get, map(id, nodes), repeat(-1)))


class Reached:
    """The nodes of one record that go into a parcel."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.nodes: list[Any] = []
        self.indices = {id(None): -1}

    def link(self, node: Any) -> int:
        index = self.indices.get(id(node))
        if index is None:
            index = self.indices[id(node)] = len(self.nodes)
            self.nodes.append(node)
        return index

    def links(self, nodes: Any, name: str) -> list[int]:
        if nodes is not None and not is_sequence(nodes):
            raise Invalid(f"the result has a {type(nodes).__name__} as `{name}`, where a list should be")
        links = [] if nodes is None else [self.link(node) for node in nodes]
        if -1 in links:
            raise Invalid(f"the result has None in a `{name}`")
        return links

    def written(self, with_origins: bool) -> list[Any]:
        """The origins, which are all -1 unless they are wanted, and the columns."""
        fields, nodes = self.table.fields, self.nodes
        columns: list[list[Any]] = [[] for _ in fields]
        if not nodes:
            return [[], *columns]
        read: Any = read_nested if self.table.is_nested else getattr
        if self.table.is_plain:
            nodes, read = [self.as_dictionary(node) for node in nodes], dict.get
        linking = [(name, holds == "link", column) for (name, holds), column in zip(fields, columns) if holds in LINKS]
        try:
            if linking and not self.follow_chain(linking):
                self.follow_links(linking, read)
            for index, (name, holds) in enumerate(fields):
                if holds not in LINKS:
                    columns[index] = encode(list(map(read, nodes, repeat(name))), f"{holds}[]", copy="[" in holds)
        except AttributeError:
            self.refuse_first_stranger(read)
            raise
        return [self.table.origins_of(self.nodes) if with_origins else [-1] * len(nodes), *columns]

    def follow_links(self, linking: list[tuple[str, bool, list[Any]]], read: Any) -> None:
        """Fills the column of each field that holds one link, or else several."""
        nodes, index_of, count = self.nodes, self.indices.setdefault, len(self.nodes)
        # The list grows while it is walked. To call `link` here would take twice the time.
        for node in nodes:
            for name, is_one, column in linking:
                cell = read(node, name)
                if not is_one:
                    column.append(self.links(cell, name))
                    count = len(nodes)
                    continue
                index = -1 if cell is None else index_of(id(cell), count)
                column.append(index)
                if index == count:
                    nodes.append(cell)
                    count += 1

    def follow_chain(self, linking: list[tuple[str, bool, list[Any]]]) -> bool:
        """Does the same for one list that ends. It needs no index of the nodes, which would be as large as they are."""
        nodes, (name, is_one, column) = self.nodes, linking[0]
        if len(nodes) > 1 or len(linking) > 1 or not is_one:
            return False
        following = map(getattr, nodes, repeat(name))
        # Each round is twice as long as the last, so one that is caught in a cycle comes back to its start.
        while True:
            start = nodes[-1]
            for node in islice(following, len(nodes)):
                if node is None:
                    column += range(1, len(nodes))
                    column.append(-1)
                    return True
                if node is start:
                    del nodes[1:]
                    return False
                nodes.append(node)

    def as_dictionary(self, node: Any) -> dict[str, Any]:
        """A record that should be a dictionary. An object with the same fields serves too."""
        names = [name for name, _ in self.table.fields]
        if not isinstance(node, dict):
            if not all(hasattr(node, name) for name in names):
                raise Invalid(f"the result has a {type(node).__name__} where a {self.table.name} should be")
            return {name: getattr(node, name) for name in names}
        for key in node:
            if key not in names:
                raise Invalid(f"the result has a {self.table.name} with the key {key!r}, which is none of its fields")
        return node

    def refuse_first_stranger(self, read: Any) -> None:
        for node in self.nodes:
            for name, _ in self.table.fields:
                try:
                    read(node, name)
                except AttributeError:
                    why = f"the result is not a {self.table.name}, or holds something that is not"
                    raise Invalid(f"{why}: a value of type {type(node).__name__} has no `{name}`") from None


def read_nested(node: Any, field: str) -> Any:
    """It is read through its methods, which a class of the candidate's own has too."""
    is_integer = bool(node.isInteger())
    if field == "value":
        return node.getInteger() if is_integer else 0
    if field == "list":
        return [] if is_integer else node.getList()
    return is_integer


class Tables:
    """All the nodes of a request. The kind of a node is `#` and the index of its table."""

    def __init__(
        self, records: list[dict[str, Any]], columns: list[Any], classes: dict[str, Any], has_origins: bool
    ) -> None:
        self.tables: list[Table] = []
        self.has_origins = has_origins
        for record in records:
            count = len(record["fields"])
            self.tables.append(Table(record, columns[:count], classes[record["name"]]))
            columns = columns[count:]

    def adopt(self, names: dict[str, Any]) -> bool:
        """Whether any nodes were built anew, from classes among the file's `names`."""
        adopted = [table.adopt(names.get(table.name, table.supplied)) for table in self.tables]
        return any(adopted)

    def parcel(self, values: list[tuple[Any, str]]) -> list[Any]:
        """The values, each of its kind, and then the tables of what they lead to."""
        for table in self.tables:
            # Nothing is built after a call, and the parcel needs the room.
            table.columns = []
        reached = [Reached(table) for table in self.tables]
        parcel = [link_up(value, kind, reached) if "#" in kind else encode(value, kind) for value, kind in values]
        for nodes in reached:
            parcel += nodes.written(self.has_origins)
        return parcel


def resolve(value: Any, kind: str, tables: list[Table]) -> Any:
    """What a request holds, with nodes in place of its links and with dictionaries for its maps."""
    if value is None or "#" not in kind and "<" not in kind:
        return value
    if kind[-1] == "]":
        return [resolve(item, kind[:-2], tables) for item in value]
    if kind[-1] == "?":
        return resolve(value, kind[:-1], tables)
    if kind[-1] == ">":
        return dict(zip(value[::2], resolve(value[1::2], f"{map_kinds(kind)[1]}[]", tables)))
    return tables[int(kind[1:])].nodes[value]


def link_up(value: Any, kind: str, reached: list[Reached]) -> Any:
    """`value` with links in place of its nodes."""
    if kind[-1].isdigit():
        nodes = reached[int(kind[1:])]
        # `[]` is how LeetCode shows no node, so people return it.
        return -1 if isinstance(value, list) and not value and not nodes.table.is_plain else nodes.link(value)
    if value is None:
        return None
    if kind[-1] == "?":
        return link_up(value, kind[:-1], reached)
    if kind[-1] == ">":
        return {key: link_up(item, map_kinds(kind)[1], reached) for key, item in entries(value, kind)}
    if not is_sequence(value):
        raise Invalid(f"the result has a {type(value).__name__} where a list of nodes should be")
    return [link_up(item, kind[:-2], reached) for item in value]
