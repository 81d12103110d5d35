# Finds the smallest element, and then searches the run that could hold the target.
class Solution:
    def search(self, nums: List[int], target: int) -> int:
        turn, high = 0, len(nums) - 1
        while turn < high:
            middle = (turn + high) // 2
            if nums[middle] > nums[-1]:
                turn = middle + 1
            else:
                high = middle
        start, end = (turn, len(nums)) if target <= nums[-1] else (0, turn)
        index = bisect_left(nums, target, start, end)
        return index if index < end and nums[index] == target else -1
