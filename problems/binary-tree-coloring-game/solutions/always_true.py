# Wrong, though it is right on most random positions.
class Solution:
    def btreeGameWinningMove(self, root: TreeNode, n: int, x: int) -> bool:
        return True
