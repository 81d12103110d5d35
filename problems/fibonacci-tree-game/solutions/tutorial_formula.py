# Wrong on 50 of the 100 inputs, n = 1 among them. See the statement.
class Solution:
    def findGameWinner(self, n: int) -> bool:
        return n % 3 != 0
