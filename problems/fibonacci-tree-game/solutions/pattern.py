# For n up to 100, the Grundy values of the two subtrees are equal at every sixth order.
class Solution:
    def findGameWinner(self, n: int) -> bool:
        return n % 6 != 1
