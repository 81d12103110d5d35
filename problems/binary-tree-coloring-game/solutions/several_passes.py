# Finds x, then counts its subtrees in further passes: still O(n).
def find(node, x):
    if node is None or node.val == x:
        return node
    return find(node.left, x) or find(node.right, x)


def size(node):
    return 0 if node is None else size(node.left) + size(node.right) + 1


class Solution:
    def btreeGameWinningMove(self, root: TreeNode, n: int, x: int) -> bool:
        red = find(root, x)
        left, right = size(red.left), size(red.right)
        return max(left, right, n - left - right - 1) > n // 2
