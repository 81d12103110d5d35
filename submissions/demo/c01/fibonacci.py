# Sample submission: a function, as typed on LeetCode.
class Solution:
    def findGameWinner(self, n: int) -> bool:
        before, value = 0, 1
        for _ in range(n - 1):
            before, value = value, (before ^ value) + 1
        return value != 1
