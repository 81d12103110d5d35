# Binary search jumps from each value to the next larger one.
class Solution:
    def removeDuplicates(self, nums: List[int]) -> int:
        kept = start = 0
        while start < len(nums):
            nums[kept] = nums[start]
            start = bisect_right(nums, nums[start], start)
            kept += 1
        return kept
