# Each new value is written just after the values kept so far.
class Solution:
    def removeDuplicates(self, nums: List[int]) -> int:
        kept = 1
        for index in range(1, len(nums)):
            if nums[index] != nums[kept - 1]:
                nums[kept] = nums[index]
                kept += 1
        return kept
