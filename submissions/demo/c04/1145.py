# Sample submission: it crashes when x has fewer than two children.
class Solution:
    def btreeGameWinningMove(self, root, n, x):
        def size(node):
            return 1 + size(node.left) + size(node.right) if node else 0

        def find(node):
            return node and (node if node.val == x else find(node.left) or find(node.right))

        red = find(root)
        print("children of x:", red.left.val, red.right.val)
        left, right = size(red.left), size(red.right)
        return max(left, right, n - left - right - 1) > n // 2
