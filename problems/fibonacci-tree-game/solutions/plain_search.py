# Right but exponential: plays out the game in every way.
def order(n):
    """A tree is None or a pair of trees. Equal subtrees are shared, so this takes O(n) memory."""
    smaller, tree = None, None
    for _ in range(n):
        smaller, tree = tree, (smaller, tree)
    return tree


def moves(tree):
    """Every tree that is left by removing a node other than the root."""
    left, right = tree
    if left:
        yield None, right
        yield from ((rest, right) for rest in moves(left))
    if right:
        yield left, None
        yield from ((left, rest) for rest in moves(right))


def mover_wins(tree):
    return any(not mover_wins(rest) for rest in moves(tree))


class Solution:
    def findGameWinner(self, n: int) -> bool:
        return mover_wins(order(n))
