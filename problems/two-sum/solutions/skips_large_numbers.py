# Wrong: it skips numbers above the target.
class Solution:
    def twoSum(self, nums: List[int], target: int) -> List[int]:
        index_of = {}
        for index, number in enumerate(nums):
            if number > target:
                continue
            if target - number in index_of:
                return [index_of[target - number], index]
            index_of[number] = index
        return []
