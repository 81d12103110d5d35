class Solution:
    def maxSubArray(self, nums: List[int]) -> int:
        best = nums[0]
        here = 0
        for x in nums:
            here = max(here, 0) + x
            best = max(best, here)
        return best
