# Wrong: it counts the values but leaves the array as it was.
class Solution:
    def removeDuplicates(self, nums: List[int]) -> int:
        nums = sorted(set(nums))
        return len(nums)
