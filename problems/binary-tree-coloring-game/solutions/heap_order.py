# Wrong: never looks at the tree, and takes the children of v to be 2v and 2v + 1.
class Solution:
    def btreeGameWinningMove(self, root: TreeNode, n: int, x: int) -> bool:
        def size(value):
            return 0 if value > n else size(2 * value) + size(2 * value + 1) + 1

        left, right = size(2 * x), size(2 * x + 1)
        return max(left, right, n - left - right - 1) > n // 2
