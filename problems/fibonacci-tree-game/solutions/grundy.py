# Green Hackenbush: a subtree is worth the xor of its two subtrees, plus one.
# The root cannot be taken, so Alice wins when its two subtrees differ in value.
class Solution:
    def findGameWinner(self, n: int) -> bool:
        left, right = 0, 0
        for _ in range(n - 1):
            left, right = right, (left ^ right) + 1
        return left != right
