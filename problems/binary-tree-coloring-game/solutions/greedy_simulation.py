# Wrong: Blue starts on the neighbour of x that offers most moves at once, which need not lead to most nodes.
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
        if n == 1:
            return False
        y = max(neighbours[x], key=lambda node: len(neighbours[node]))
        red, blue, taken = [x], [y], {x, y}
        choices = [(near for node in own for near in neighbours[node] if near not in taken) for own in (red, blue)]
        while len(taken) < n:
            for own, free in zip((red, blue), choices):
                if node := next(free, None):
                    own.append(node)
                    taken.add(node)
        return len(blue) > len(red)
