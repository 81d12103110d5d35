# Wrong: it ends a run at every negative number.
class Solution:
    def maxSubArray(self, nums: List[int]) -> int:
        best = ending_here = nums[0]
        for index in range(1, len(nums)):
            ending_here = max(ending_here, 0) + nums[index] if nums[index] >= 0 else nums[index]
            best = max(best, ending_here)
        return best
