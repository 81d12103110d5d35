# A sum is the difference of two prefix sums, so subtract the lowest earlier one.
class Solution:
    def maxSubArray(self, nums: List[int]) -> int:
        lowest, best = 0, -inf
        for prefix in accumulate(nums):
            best = max(best, prefix - lowest)
            lowest = min(lowest, prefix)
        return best
