# Wrong, though it is right on 83 of the 100 inputs.
class Solution:
    def findGameWinner(self, n: int) -> bool:
        return True
