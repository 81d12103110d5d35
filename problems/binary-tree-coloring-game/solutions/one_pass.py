# x cuts the tree into three regions. Blue takes a whole one by starting next to x.
class Solution:
    def btreeGameWinningMove(self, root: TreeNode, n: int, x: int) -> bool:
        regions = []

        def size(node):
            if node is None:
                return 0
            left, right = size(node.left), size(node.right)
            if node.val == x:
                regions.extend([left, right, n - left - right - 1])
            return left + right + 1

        size(root)
        return max(regions) > n // 2
