# Right but exponential: plays out the game in every way.
def neighbours_of(root):
    neighbours = {root.val: []}
    waiting = [root]
    for node in waiting:
        for child in filter(None, [node.left, node.right]):
            neighbours[node.val].append(child.val)
            neighbours[child.val] = [node.val]
            waiting.append(child)
    return neighbours


class Solution:
    def btreeGameWinningMove(self, root: TreeNode, n: int, x: int) -> bool:
        neighbours = neighbours_of(root)

        def moves(own, other):
            return sorted({near for node in own for near in neighbours[node]} - own - other)

        def mover_wins(own, other):
            if options := moves(own, other):
                return any(not mover_wins(other, own | {node}) for node in options)
            if moves(other, own):
                return not mover_wins(other, own)
            return len(own) > len(other)

        return any(not mover_wins({x}, {y}) for y in neighbours if y != x)
