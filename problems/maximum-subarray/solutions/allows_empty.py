# Wrong: it allows the empty subarray.
class Solution:
    def maxSubArray(self, nums: List[int]) -> int:
        best = ending_here = nums[0]
        for index in range(1, len(nums)):
            ending_here = max(ending_here + nums[index], nums[index])
            best = max(best, ending_here)
        return max(best, 0)
