# Wrong: it never keeps the last value.
class Solution:
    def removeDuplicates(self, nums: List[int]) -> int:
        kept = 0
        for index in range(len(nums) - 1):
            if nums[index] != nums[index + 1]:
                nums[kept] = nums[index]
                kept += 1
        return max(kept, 1)
