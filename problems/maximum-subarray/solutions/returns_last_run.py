# Wrong: it returns the run that ends last.
class Solution:
    def maxSubArray(self, nums: List[int]) -> int:
        ending_here = 0
        for number in nums:
            ending_here = max(ending_here + number, number)
        return ending_here
