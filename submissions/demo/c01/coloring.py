# Sample submission: a function, as typed on LeetCode.
class Solution:
    def btreeGameWinningMove(self, root: Optional[TreeNode], n: int, x: int) -> bool:
        regions = []

        def count(node):
            if not node:
                return 0
            left, right = count(node.left), count(node.right)
            if node.val == x:
                regions.extend([left, right, n - left - right - 1])
            return left + right + 1

        count(root)
        return max(regions) > n // 2
