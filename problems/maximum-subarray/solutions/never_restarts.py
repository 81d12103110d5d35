# Wrong: it considers only subarrays from the first element.
class Solution:
    def maxSubArray(self, nums: List[int]) -> int:
        return max(accumulate(nums))
