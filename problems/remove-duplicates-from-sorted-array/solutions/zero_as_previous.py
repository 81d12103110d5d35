# Wrong: it starts with 0 as the previous value.
class Solution:
    def removeDuplicates(self, nums: List[int]) -> int:
        kept = previous = 0
        for number in nums:
            if number != previous:
                nums[kept] = previous = number
                kept += 1
        return kept
