# Wrong: it returns indices into the sorted array.
class Solution:
    def twoSum(self, nums: List[int], target: int) -> List[int]:
        order = sorted(range(len(nums)), key=lambda index: nums[index])
        low, high = 0, len(nums) - 1
        while low < high:
            total = nums[order[low]] + nums[order[high]]
            if total == target:
                return [low, high]
            if total < target:
                low += 1
            else:
                high -= 1
        return []
