# Round k holds the amounts that can be left after k coins, and after no fewer.
class Solution:
    def coinChange(self, coins: List[int], amount: int) -> int:
        seen, left, used = {amount}, {amount}, 0
        while left and 0 not in left:
            left = {rest - coin for rest in left for coin in coins if coin <= rest} - seen
            seen |= left
            used += 1
        return used if left else -1
